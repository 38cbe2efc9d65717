"""The week ahead and the rest of the season."""
