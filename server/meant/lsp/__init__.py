"""Findings become protocol. Nothing else imports pygls or knows of position encodings."""
