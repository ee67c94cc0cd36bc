"""Evidence becomes odds, and the best odds become findings."""
