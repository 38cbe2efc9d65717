"""The rest of the season, simulated once for each revision."""

from analytics.season.odds import Odds, season_odds
from analytics.season.state import SeasonState
from bot.snapshot.season import league_state, still_wanted
from bot.snapshot.shared import once_per_revision
from bot.snapshot.view import Snapshot


@once_per_revision
def current_odds(snapshot: Snapshot) -> tuple[SeasonState, Odds]:
    """Simulate the current season, and return the state it began from and every team's odds."""
    state = league_state(snapshot)
    return state, season_odds(state, check=still_wanted(snapshot))
