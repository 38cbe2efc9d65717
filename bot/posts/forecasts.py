"""Putting each week's forecast on record, for the recap and the scorecard."""

from datetime import timedelta

from analytics.season.state import awaits_draft
from bot.posts.weeks import kickoffs, sunday_of
from bot.snapshot.lineups import lineup_advice
from bot.snapshot.odds import current_odds
from bot.snapshot.view import Snapshot
from storage.store.database import Store
from storage.store.forecasts import TeamForecast, WeekForecast, find_forecast, save_forecast

_BEFORE_KICKOFF = timedelta(hours=6)
# With more of the starters under way, it would be less a forecast than a result.
_MOST_BEGUN = 1 / 3


def keep_forecast(store: Store, snapshot: Snapshot) -> None:
    """Store this week's odds and lineups, unless they are stored or the games are far along."""
    state, odds = current_odds(snapshot)
    so_far, year, week = state.so_far, state.season.year, state.weeks.start
    starters = [player for lineup in so_far.starters.values() for player in lineup if player]
    begun = sum(player in so_far.left for player in starters)
    if begun > _MOST_BEGUN * len(starters) or _is_kept(snapshot, week):
        return
    snapshot.progress("Setting lineups")
    wins = {side.team.id: side.win.value for game in odds.games for side in game.sides}
    playing = [t.id for t in state.season.survivors(week)] if state.rules.guillotine else [*wins]
    lineups = {team: lineup_advice(snapshot, team) for team in playing if not state.rules.best_ball}
    teams = {}
    for each in odds.teams:
        advice = lineups.get(each.team.id)
        teams[each.team.id] = TeamForecast(
            each.playoffs.value,
            each.title.value,
            wins.get(each.team.id),
            present=advice.present.starters if advice else (),
            suggested=advice.best.starters if advice else (),
        )
    save_forecast(store, snapshot.entry.id, WeekForecast(year, week, snapshot.now, teams))


def forecast_is_due(snapshot: Snapshot) -> bool:
    """Tell whether the week's first game is near or past, with no forecast on record yet."""
    season = snapshot.league.current
    week = season.current_week
    if week is None or awaits_draft(season) or _is_kept(snapshot, week):
        return False
    sunday = sunday_of(snapshot, week)
    first = min(kickoffs(snapshot, week).values(), default=sunday - timedelta(days=3))
    return first - _BEFORE_KICKOFF <= snapshot.now < sunday


def _is_kept(snapshot: Snapshot, week: int) -> bool:
    year = snapshot.league.current.year
    return find_forecast(snapshot.store, snapshot.entry.id, year, week) is not None
