"""Outside data, returned as the types of analytics."""
