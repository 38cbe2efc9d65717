"""/dfs: daily-fantasy lineups."""
