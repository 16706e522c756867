"""Any other supplier's bill."""
