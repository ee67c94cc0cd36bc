"""The neural model's share of the evidence. It feeds the same ranking as the rest."""
