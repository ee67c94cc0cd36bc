"""`meant review`: `session` decides and writes, and `screen` shows it and reads the keys."""
