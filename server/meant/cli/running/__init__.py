"""From files to findings, on all the cores."""
