"""Bills laid over the plan."""
