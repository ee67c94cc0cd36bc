"""What `meant model build` needs. The rest of training is not in the wheel."""
