"""Many leagues and many askers."""
