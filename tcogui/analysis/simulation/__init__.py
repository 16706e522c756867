"""How likely the answer is."""
