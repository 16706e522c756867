"""Rows of a scenario as a grid, with the details of the chosen one beneath."""
