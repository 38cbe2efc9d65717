"""A team's lineups for the week, rated as the league's odds rate it."""

from analytics.league.history import Team
from analytics.season.lineup import LineupAdvice, advise_lineups, in_line_with
from bot.snapshot.odds import current_odds
from bot.snapshot.view import Snapshot


def lineup_advice(snapshot: Snapshot, team: Team) -> LineupAdvice:
    """Rate a team's lineup as it is set, and its best one with any empty slots filled."""
    state, odds = current_odds(snapshot)
    return in_line_with(advise_lineups(state, [team.id])[team.id], state, odds, team.id)
