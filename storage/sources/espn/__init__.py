"""ESPN leagues, under Sleeper's names for players, stats and slots."""
