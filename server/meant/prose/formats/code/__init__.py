"""Source code, and the templates and data files that hold text for people."""
