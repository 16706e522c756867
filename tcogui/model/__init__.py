"""The cost model: named lines over the expression graph. docs/model.md gives the arithmetic."""
