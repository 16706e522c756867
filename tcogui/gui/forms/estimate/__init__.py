"""The dialog that estimates a speed."""
