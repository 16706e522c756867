"""The budget: by period, for any case, and flat for a planning system."""
