"""Reading back an exported workbook."""
