"""/player: one player, a choice between a few, and the rankings."""
