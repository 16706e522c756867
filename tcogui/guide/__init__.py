"""The guided start: from a few plain answers to a complete, fair comparison."""
