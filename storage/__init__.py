"""Everything that keeps or brings data."""
