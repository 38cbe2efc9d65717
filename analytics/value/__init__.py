"""What a player is worth in one league: points over a free agent that reach a starting lineup.

state = with_opinions(state, opinions, out_until)      # .rest_of_season
values = values_of(state, opinions)                    # .values
values.of("4046").total
"""
