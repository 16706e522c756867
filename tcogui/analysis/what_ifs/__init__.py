"""Named cases, each costed in full."""
