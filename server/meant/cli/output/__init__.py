"""From findings to the lines of a report."""
