"""Charts for a phone, in one look."""
