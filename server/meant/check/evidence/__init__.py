"""What each model says of a candidate, by name."""
