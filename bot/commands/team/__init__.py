"""/team: which team is whose."""
