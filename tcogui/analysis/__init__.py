"""Questions put to the model beyond its plain results."""
