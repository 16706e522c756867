"""The inputs of a decision: declared once, checked, and kept in a file."""
