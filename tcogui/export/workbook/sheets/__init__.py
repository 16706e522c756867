"""The sheets of the live workbook."""
