"""Several files as one bill, with nothing counted twice."""
