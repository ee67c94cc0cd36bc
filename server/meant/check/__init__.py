"""Passages become findings: candidates, evidence, error score."""
