"""The CFO's memo."""
