"""Builds the lexicon, the n-grams and the slot network."""
