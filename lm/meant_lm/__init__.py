"""Words and probabilities. Knows nothing of markup or editors."""
