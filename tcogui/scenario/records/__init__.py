"""The records that a scenario is made of, with each input declared once."""
