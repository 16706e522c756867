"""Numbers, money, dates and inputs, to and from what people read and type."""
