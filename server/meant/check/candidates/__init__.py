"""What else might have been meant."""
