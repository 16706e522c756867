"""The best sizes and terms for an option."""
