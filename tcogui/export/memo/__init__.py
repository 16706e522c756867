"""The memo for the CFO, as a PDF or for Word."""
