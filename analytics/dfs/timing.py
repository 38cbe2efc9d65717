"""Which week a slate is for, and when its games begin."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from analytics.dfs.slate import Slate
from analytics.league.nfl import Game, weeks_in

EASTERN = ZoneInfo("America/New_York")
_TUESDAY = 1


def season_of(day: date) -> int:
    return day.year - (day.month < 3)


def week_of(day: date) -> tuple[int, int] | None:
    """By the calendar alone: week 1 follows Labor Day. None outside the regular season."""
    season = season_of(day)
    first = date(season, 9, 1)
    labor_day = first + timedelta(days=-first.weekday() % 7)
    week = ((day - labor_day).days - 1) // 7 + 1
    return (season, week) if 1 <= week <= weeks_in(season) else None


def week_ends(day: date) -> datetime:
    """Early on the next Tuesday, when every game of that day's week has begun."""
    ahead = (_TUESDAY - day.weekday()) % 7 or 7
    return datetime.combine(day + timedelta(days=ahead), time(0), EASTERN)


def placings(slate: Slate, schedule: Iterable[Game], near: date | None) -> list[Slate]:
    """The slate as placed in each week that has all its games, the latest first."""
    weeks: dict[tuple[int, int], dict[tuple[str, str], datetime]] = {}
    wanted = {_pair(*game) for game in slate.games}
    # Sources can disagree on who is at home in a game abroad, but that matters for a lone game.
    exact = set(slate.games) if len(wanted) == 1 and near is None else None
    for game in schedule:
        pair = _pair(game.away, game.home)
        close = near is None or abs((game.kickoff.date() - near).days) <= 6
        if pair in wanted and close and (exact is None or (game.away, game.home) in exact):
            weeks.setdefault((game.season, game.week), {})[pair] = game.kickoff
    return [
        replace(
            slate,
            week=week,
            players=tuple(
                replace(player, kickoff=player.kickoff or kickoffs.get(_pair(*player.game)))
                for player in slate.players
            ),
        )
        for week, kickoffs in sorted(weeks.items(), reverse=True)
        if len(kickoffs) == len(wanted)
    ]


def _pair(one: str, other: str) -> tuple[str, str]:
    return min(one, other), max(one, other)
