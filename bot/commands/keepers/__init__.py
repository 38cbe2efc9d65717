"""/keepers: whom to keep, and under what rules."""
