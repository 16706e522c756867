"""The slides for the meeting, in PowerPoint."""
