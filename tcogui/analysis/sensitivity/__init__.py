"""What would reverse the answer."""
