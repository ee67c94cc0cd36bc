"""From findings to changed files and patches."""
