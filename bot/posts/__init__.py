"""The schedule, and what each post says."""
