"""/week: what to do this week."""
