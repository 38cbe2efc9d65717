"""Putting each week's forecast on record, for the recap and the scorecard."""

from datetime import timedelta

from analytics.season.lineup import advise_lineups
from analytics.season.odds import Odds, season_odds
from analytics.season.state import SeasonState, awaits_draft
from bot.commands.context import Context
from bot.posts.weeks import kickoffs, sunday_of
from bot.posts.writing import catch_up
from bot.snapshot.season import league_state
from storage.store.forecasts import TeamForecast, WeekForecast, find_forecast, save_forecast

_BEFORE_KICKOFF = timedelta(hours=6)
# With more of the starters under way, it would be less a forecast than a result.
_MOST_BEGUN = 1 / 3


def keep_if_due(context: Context) -> None:
    """For a league whose weekly post is off, or comes later than the week's first game."""
    if _is_due(context) and catch_up(context, timedelta(hours=1)) and _is_due(context):
        state = league_state(context.snapshot)
        keep_forecast(context, state, season_odds(state))


def keep_forecast(context: Context, state: SeasonState, odds: Odds) -> None:
    so_far, year, week = state.so_far, state.season.year, state.weeks.start
    starters = [player for lineup in so_far.starters.values() for player in lineup if player]
    begun = sum(player in so_far.left for player in starters)
    if begun > _MOST_BEGUN * len(starters) or _is_kept(context, week):
        return
    context.progress("Setting lineups")
    wins = {side.team.id: side.win.value for game in odds.games for side in game.sides}
    playing = [t.id for t in state.season.survivors(week)] if state.rules.guillotine else [*wins]
    lineups = {} if state.rules.best_ball or not playing else advise_lineups(state, playing)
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
    save_forecast(context.store, context.entry.id, WeekForecast(year, week, context.now, teams))


def _is_due(context: Context) -> bool:
    season = context.league.current
    week = season.current_week
    if week is None or awaits_draft(season) or _is_kept(context, week):
        return False
    sunday = sunday_of(context, week)
    first = min(kickoffs(context, week).values(), default=sunday - timedelta(days=3))
    return first - _BEFORE_KICKOFF <= context.now < sunday


def _is_kept(context: Context, week: int) -> bool:
    year = context.league.current.year
    return find_forecast(context.store, context.entry.id, year, week) is not None
