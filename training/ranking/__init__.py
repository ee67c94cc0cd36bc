"""Fits the ranking: trees on real and planted errors, calibrated on whole projects."""
