"""Files for other people: the workbook."""
