"""/picks: what draft picks are worth."""
