"""What is known of a player now, and of the weeks to come: the inputs of a forecast."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from analytics.league.nfl import Game

# One week's games, from each team to its opponent, both ways round. A team that is missing is on
# its bye. An empty mapping is an unknown schedule: everyone plays, against nobody in particular.
Opponents = Mapping[str, str]

# The points that betting lines expect of a team and of its opponent.
Line = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Outlook:
    """A player as he stands now, in the league's own points. The functions of `levels` make it."""

    id: str
    position: str
    # Without a team he has no bye and no teammates.
    team: str | None
    # Expected points in an ordinary game that he plays. At 0 he never plays.
    level: float
    # Expected points in the forecast's first week if he plays, where that week has a projection.
    # 0 says that others are projected and he is not: he is out, unless it is his bye.
    this_week: float | None = None
    # `Player.injury`. Unless it says otherwise, a player with `this_week` plays that week.
    status: str | None = None
    # The standard deviation of his true level; None is what is usual in mid-season.
    doubt: float | None = None
    # For how many weeks running he has neither played nor been projected.
    missed: int = 0
    # His level by the season's projection alone, before any game. None without one.
    opening: float | None = None
    # So many of the forecast's first weeks he is known to miss.
    weeks_out: int = 0
    # For one who is absent: how much sooner than usual he should be back, as a shift in log odds.
    # Far below 0 is a lost season.
    recovery: float = 0.0


def opponents_by_week(games: Iterable[Game], weeks: Iterable[int]) -> list[Opponents]:
    """The schedule of the given weeks, from one season's games."""
    found: dict[int, dict[str, str]] = {}
    for game in games:
        found.setdefault(game.week, {}).update({game.home: game.away, game.away: game.home})
    return [found.get(week, {}) for week in weeks]


def betting_lines(games: Iterable[Game], week: int) -> dict[str, Line]:
    """Find each team's betting line, for that week's games that have a spread and a total."""
    lines = {}
    for game in games:
        if game.week == week and game.spread is not None and game.total is not None:
            home, away = (game.total + game.spread) / 2, (game.total - game.spread) / 2
            lines.update({game.home: (home, away), game.away: (away, home)})
    return lines
