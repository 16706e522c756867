"""What is allowed, but worth checking."""
