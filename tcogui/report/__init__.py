"""Every table, sentence and chart's data, once, for all outputs."""
