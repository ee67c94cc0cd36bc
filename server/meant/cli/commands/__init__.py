"""One file a command, each with a `run` that takes the arguments and gives the exit status."""
