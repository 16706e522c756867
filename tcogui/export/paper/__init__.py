"""What the memo and the slides share: their look, the room that things take, and Office charts."""
