"""The cost model: named lines over the expression graph. docs/developers/model.md gives the arithmetic."""
