"""The one editor of budgets and price paths."""
