"""The guided start from files and answers together."""
