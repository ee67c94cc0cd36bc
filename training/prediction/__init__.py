"""Fits the blend that ranks predictions."""
