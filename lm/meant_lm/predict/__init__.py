"""The next word: each source of evidence proposes some, and a fitted blend ranks them."""
