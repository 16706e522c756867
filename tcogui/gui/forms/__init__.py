"""Form fields, generated from the input declarations."""
