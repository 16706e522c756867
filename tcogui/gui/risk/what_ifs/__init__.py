"""The What-ifs tab."""
