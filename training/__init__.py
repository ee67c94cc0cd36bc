"""Builds every model file that Meant ships. Not part of the wheel."""
