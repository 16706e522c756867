"""The report's tables. Each is built here once, and the outputs only draw it."""
