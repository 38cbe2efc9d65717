"""Players, odds, lineups and trades in season."""
