"""Speeds that nobody has measured yet."""
