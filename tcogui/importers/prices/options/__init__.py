"""A quote's deals as an option of the scenario."""
