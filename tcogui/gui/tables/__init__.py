"""Tables of figures and of text."""
