"""The present week so far: points on the board, and who can no longer be moved."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from analytics.league.history import Season
from analytics.league.nfl import Game
from analytics.league.player_news import REPORTED_BY

GAME_LASTS = timedelta(hours=3, minutes=15)
_LONG_PAST = timedelta(hours=12)


@dataclass(frozen=True)
class WeekSoFar:
    """The present week's lineups, its points so far, and whose games have begun."""

    # By team: its present lineup, and its points, the commissioner's changes included.
    starters: Mapping[int, tuple[str | None, ...]]
    points: Mapping[int, float] = field(default_factory=dict)
    # By player whose game has begun: the share of it that the points do not cover yet.
    left: Mapping[str, float] = field(default_factory=dict)
    scored: Mapping[str, float] = field(default_factory=dict)
    # Whether any NFL game has yet to begin, so that a free agent could still fill a slot.
    open: bool = True


def week_so_far(
    season: Season,
    week: int,
    games: Sequence[Game],
    nfl_teams: Mapping[str, str],
    now: datetime | None,
    fetched: datetime | None,
) -> WeekSoFar:
    """Work out the points on the board, and how much of each player's game is left.

    The points are as of `fetched`. Without `now`, the week has not begun.
    """
    starters = {team.id: team.starters for team in season.teams}
    entries = [entry for entry in season.team_weeks if entry.week == week]
    scored = {p: points for e in entries for p, points in e.player_points.items() if points}
    shown = bool(scored) or any(entry.points for entry in entries)
    kickoffs = {team: g.kickoff for g in games if g.week == week for team in (g.home, g.away)}
    last = max(kickoffs.values(), default=None)
    if now is None or not (shown or (last and now < last + _LONG_PAST)):
        return WeekSoFar(starters)
    left = dict.fromkeys(scored, 0.0)
    for player, team in nfl_teams.items():
        if team in kickoffs and kickoffs[team] <= now:
            played = ((fetched or now) - kickoffs[team]) / GAME_LASTS if shown else 0.0
            left[player] = min(max(1 - played, 0.0), 1.0)
    is_open = last is None or now < last
    if season.rules.lineups_lock_together and kickoffs and min(kickoffs.values()) <= now:
        left, is_open = dict.fromkeys(nfl_teams, 1.0) | left, False
    if shown:
        starters |= {entry.team: entry.starters for entry in entries if any(entry.starters)}
    points = {entry.team: entry.points for entry in entries}
    return WeekSoFar(starters, points, left, scored, open=is_open)


def clock_period(games: Sequence[Game], now: datetime, fetched: datetime) -> Hashable:
    """Return a value that changes whenever the clock may change a week's points or injury tags.

    `fetched` is when the points were read. While a game is on, every reading is its own period.
    """
    kickoffs = {game.kickoff for game in games}
    if any(kickoff < fetched < kickoff + GAME_LASTS for kickoff in kickoffs):
        covered: Hashable = fetched
    else:
        covered = sum(kickoff < fetched for kickoff in kickoffs)
    moments = (now + REPORTED_BY, now, now - _LONG_PAST)
    return covered, *(sum(kickoff <= moment for kickoff in kickoffs) for moment in moments)
