"""An invented league, its invented players and a daily-fantasy slate."""
