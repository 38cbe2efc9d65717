"""From the store to what analytics takes."""
