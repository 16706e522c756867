"""What the memo and the slides say. export/ only lays it out."""
