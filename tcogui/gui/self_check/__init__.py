"""`tcogui --self-check`."""
