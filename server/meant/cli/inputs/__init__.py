"""From the paths on the command line to the files to read."""
