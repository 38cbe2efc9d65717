"""What a draft pick is worth."""
