"""What is chosen, by when, on what evidence, and what is still to be asked."""
