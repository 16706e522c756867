"""The Sourcing page."""
