"""Importing a file in the window."""
