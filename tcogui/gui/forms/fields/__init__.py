"""The fields of a form, one for each input."""
