"""What a request for quotation says and asks."""
