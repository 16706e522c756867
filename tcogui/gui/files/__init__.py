"""Opening, saving and exporting, and keeping unsaved work."""
