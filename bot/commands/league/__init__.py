"""/league: where the league is heading."""
