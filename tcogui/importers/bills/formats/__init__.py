"""What the columns and rows of each supplier's bill mean."""
