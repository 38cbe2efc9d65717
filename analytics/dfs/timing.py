"""Which week a slate is for, and when its games begin."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from typing import Literal
from zoneinfo import ZoneInfo

from analytics.dfs.slate import Slate
from analytics.league.names import DEFENCE
from analytics.league.nfl import Game, Player, weeks_in

EASTERN = ZoneInfo("America/New_York")
_TUESDAY = 1
# Sleeper asks that its list of players be fetched about once a day, but inactives are named
# 90 minutes before a game. Each pair is a time to kickoff, and how old injuries may then be.
_INJURIES_LAST = (
    (timedelta(hours=2), timedelta(minutes=15)),
    (timedelta(hours=12), timedelta(hours=4)),
    (timedelta.max, timedelta(days=1)),
)

Timing = Literal["current", "past", "unknown"]


def season_of(day: date) -> int:
    """Tell which season a day falls in."""
    return day.year - (day.month < 3)


def week_of(day: date) -> tuple[int, int] | None:
    """Tell a day's season and week by the calendar alone, or None outside the regular season."""
    season = season_of(day)
    first = date(season, 9, 1)
    labor_day = first + timedelta(days=-first.weekday() % 7)
    week = ((day - labor_day).days - 1) // 7 + 1
    return (season, week) if 1 <= week <= weeks_in(season) else None


def week_ends(day: date) -> datetime:
    """Find the start of the next Tuesday, when every game of a day's week has begun."""
    ahead = (_TUESDAY - day.weekday()) % 7 or 7
    return datetime.combine(day + timedelta(days=ahead), time(0), EASTERN)


def placings(slate: Slate, schedule: Iterable[Game], near: date | None) -> list[Slate]:
    """Place a slate in each week that has all its games, the latest first."""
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


def rosters_agree(slate: Slate, known: Mapping[int, Player]) -> bool:
    """Tell whether a slate's best-paid players were on its teams, going by the `known` records."""
    people = [index for index, player in enumerate(slate.players) if player.position != DEFENCE]
    stars = sorted(people, key=lambda index: -slate.players[index].salary)[:20]
    same = [known[index].team == slate.players[index].team for index in stars if index in known]
    return sum(same) >= 0.85 * max(len(same), len(stars) / 2)


def timing_of(
    slate: Slate, day: date | None, now: datetime, season: Sequence[Game]
) -> tuple[Timing, datetime]:
    """Tell whether any of a slate's games is still to begin, and when the last one does."""
    if not slate.games or not (slate.has_ids or day):
        # A file names each game until it has begun, and only very old ones lack ids and dates.
        return "past", now
    if slate.kickoffs:
        return "current" if now < slate.kickoffs[-1] else "past", slate.kickoffs[-1]
    until = week_ends(day or now.astimezone(EASTERN).date())
    if now >= until:
        return "past", until
    if day or slate.week:
        return "current", until
    # In mid-season, games that the schedule does not have ahead cannot be playoffs or preseason.
    ahead = [game for game in season if game.kickoff > now]
    is_old = 0 < len(ahead) < len(season) and not placings(slate, ahead, None)
    return "past" if is_old else "unknown", until


def injuries_last(slate: Slate, now: datetime) -> timedelta:
    """Tell how old the news of injuries may be, which is less as a kickoff nears."""
    wait = min((each - now for each in slate.kickoffs if each > now), default=timedelta.max)
    return next(lasts for within, lasts in _INJURIES_LAST if wait <= within)


def _pair(one: str, other: str) -> tuple[str, str]:
    return min(one, other), max(one, other)
