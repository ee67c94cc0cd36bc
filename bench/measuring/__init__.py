"""The measurements of `bench/accuracy.py`."""
