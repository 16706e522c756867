"""One module builds each installer, and one tries it."""
