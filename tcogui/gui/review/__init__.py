"""Versions, and workbooks that come back from review."""
