"""Daily-fantasy lineups."""
