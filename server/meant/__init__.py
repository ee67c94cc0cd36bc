"""Meant marks the word that you did not mean."""
