"""A team's lineups for the week, rated as the league's odds rate it."""

from dataclasses import replace

from analytics.season.lineup import LineupAdvice, advise_lineups, in_line_with
from bot.snapshot.odds import current_odds
from bot.snapshot.shared import once_per_revision
from bot.snapshot.view import Snapshot


@once_per_revision
def lineup_advice(snapshot: Snapshot, team: int) -> LineupAdvice:
    """Rate a team's lineup as it is set, and its best one with any empty slots filled."""
    # The draws take megabytes for each team.
    return replace(advice_with_draws(snapshot, team), draws={}, margins=None)


def advice_with_draws(snapshot: Snapshot, team: int) -> LineupAdvice:
    """Work out `lineup_advice` afresh, with the draws on which other lineups can be rated."""
    state, odds = current_odds(snapshot)
    return in_line_with(advise_lineups(state, [team])[team], state, odds, team)
