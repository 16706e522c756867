"""Rounds of offers, and scores for what has no price."""
