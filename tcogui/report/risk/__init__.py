"""The risk results, for all outputs."""
