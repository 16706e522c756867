"""The example scenarios and the catalog."""
