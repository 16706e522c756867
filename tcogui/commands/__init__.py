"""The commands of the command line. Each module adds its own with `register`."""
