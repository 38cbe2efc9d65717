"""Stan programs, one model a file."""
