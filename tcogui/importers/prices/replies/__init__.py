"""A request for quotation that has come back filled in."""
