"""The figures that ship with tcogui: chips, prices, other costs and speed estimates."""
