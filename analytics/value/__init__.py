"""What a player is worth in one league: points over a free agent that reach a starting lineup.

`rest_of_season.with_opinions` prepares a state, and `values.values_of` values its players.
"""
