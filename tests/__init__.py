"""A regular package, or a stray `tests` that a peer installs would be found first."""
