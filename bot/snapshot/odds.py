"""The rest of the season, simulated once for each revision."""

from analytics.season.odds import Odds, season_odds
from analytics.season.state import SeasonState
from analytics.season.stock import Stock, stock_of
from analytics.trades.horizon import season_ahead
from bot.snapshot.season import league_state, still_wanted
from bot.snapshot.shared import once_per_revision
from bot.snapshot.view import Snapshot


@once_per_revision
def season_stock(snapshot: Snapshot) -> Stock:
    """Simulate the season ahead, which is next year's once this one is over."""
    season, _ = season_ahead(snapshot.league.current)
    return stock_of(league_state(snapshot, season), check=still_wanted(snapshot))


@once_per_revision
def current_odds(snapshot: Snapshot) -> tuple[SeasonState, Odds]:
    """Return the state from which the current season is simulated, and every team's odds."""
    state, season = league_state(snapshot), snapshot.league.current
    if season_ahead(season)[0] is season:
        return state, season_stock(snapshot).odds
    return state, season_odds(state, check=still_wanted(snapshot))
