"""Fit the error score. Run `python bench/fit.py`."""
