"""Workbooks. Each format's `read` takes the file's bytes, and gives the sheets on show."""
