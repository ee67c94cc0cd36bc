"""A stream of sentences becomes model files."""
