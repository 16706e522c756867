"""Snapshots of a scenario, and what changed between two."""
