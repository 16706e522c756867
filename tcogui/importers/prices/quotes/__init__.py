"""Suppliers' quotes and price sheets."""
