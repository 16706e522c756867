"""The charts of results, and what all charts share."""
