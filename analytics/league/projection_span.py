"""The span that a file of projections covers: a week, a season, or the rest of one."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from statistics import fmean, median

from analytics.errors import InputError
from analytics.league.history import Season
from analytics.league.nfl import WHOLE_SEASON, Game, Player, weeks_in
from analytics.league.own_projections import completed
from analytics.league.projection_checks import share_of_season
from analytics.league.scoring import StatLines
from analytics.players.scaling import REFERENCE_SCORING
from analytics.words import count

# About what the best at a position are projected in a week.
_BEST_WEEK = {"QB": 22, "RB": 19, "WR": 18, "TE": 13, "K": 9, "DEF": 8}
_BEST_DEFENDER = 12
# Figures of at most so many weeks are a week's, and of at least so many a season's.
_WEEKLY, _SEASONAL = 2.5, 7
# With fewer players, a file is somebody's opinion of them, and may be far from Sleeper's.
_FEWEST_COMPARED = 5
# Against Sleeper's, the shares of a season that another vendor's whole season can come to: at any
# time, and where so many weeks are played that a shorter span would look the same.
_LEAST_OF_SEASON, _SURELY_SEASON = 0.7, 0.88
_MOST_GAMES_IN_WEEK = 1.7
_MAIN_STATS = ("pass_yd", "pass_td", "pass_int", "rush_yd", "rush_td", "rec", "rec_yd", "rec_td")

WHICH_SPAN = (
    "If they are for the rest of the season, set span to rest; if they are a whole season's, to"
    " season."
)

PlayerLines = dict[Player, dict[str, float]]


@dataclass(frozen=True)
class Size:
    """How much football a file's figures amount to."""

    games: float
    # Whether that is against Sleeper's projections of the same players, or only a rough guide.
    is_compared: bool


def size_of(
    matched: PlayerLines, shared: StatLines | None, scoring: Mapping[str, float], year: int
) -> Size:
    """Measure how many games a file's figures are worth, against Sleeper's `shared` season."""
    # Each vendor counts other things for these.
    lines = {p.id: line for p, line in matched.items() if p.position in ("QB", "RB", "WR", "TE")}
    if shared and len(lines) >= _FEWEST_COMPARED:
        main = {stat: scoring.get(stat, 0) for stat in _MAIN_STATS}
        share = share_of_season(StatLines.of(lines).points(main), shared.points(main))
        if share is not None:
            return Size(share * (weeks_in(year) - 1), is_compared=True)
    return Size(_weeks_of_points(matched), is_compared=False)


def check_whole_season(name: str, size: Size, year: int, first_week: int) -> None:
    """Raise InputError if the figures are too small for a season, as those for its rest are."""
    games, left = weeks_in(year) - 1, _share_left(year, first_week)
    least = _LEAST_OF_SEASON
    if size.is_compared and 0 < left < 1:
        least = max(least, min((1 + left) / 2, _SURELY_SEASON))
    if size.games < least * games and (size.is_compared or 0 < left < 1):
        raise InputError(f"{_worth(name, size)}, not {games}. {WHICH_SPAN}")


def week_of(
    current: Season, name: str, size: Size, year: int, told: int | None, insists: bool
) -> int:
    """Return the week that the figures are for, or WHOLE_SEASON. Their size tells the two apart."""
    is_weekly = size.games <= (_MOST_GAMES_IN_WEEK if size.is_compared else _WEEKLY)
    if told is not None and told > weeks_in(year):
        raise InputError(f"{year} has no week {told}. Set week to the right one.")
    if told and size.games > _WEEKLY:
        raise InputError(
            f"{_worth(name, size)}, too many for week {told}. Leave out week. {WHICH_SPAN}"
        )
    if told or (told is not None and (insists or not is_weekly)):
        return told
    if size.games >= _SEASONAL:
        return WHOLE_SEASON
    if is_weekly and told is None and year == current.year and current.current_week:
        return current.current_week
    raise InputError(f"Which week of {year} is {name} for? Set week to its number. {WHICH_SPAN}")


def at_seasons_pace(
    name: str,
    size: Size,
    matched: PlayerLines,
    schedule: Sequence[Game],
    year: int,
    first_week: int,
) -> PlayerLines:
    """Restate figures for the games still to be played as a whole season's, at the same rate."""
    games = weeks_in(year) - 1
    usual = games * _share_left(year, first_week)
    if not usual:
        raise InputError(f"{year} has no games left. Leave out span.")
    if size.is_compared and size.games > 1.5 * usual:
        raise InputError(f"{_worth(name, size)}, and only {usual:.0f} are left. Leave out span.")
    ahead = [game for game in schedule if first_week <= game.week <= weeks_in(year)]
    # Byes make it differ by team, which only a schedule that runs to the end can show.
    left: Counter[str | None] = Counter()
    if any(game.week == weeks_in(year) for game in ahead):
        left.update(team for game in ahead for team in (game.home, game.away))
    return {
        player: {stat: value * games / (left[player.team] or usual) for stat, value in line.items()}
        for player, line in matched.items()
    }


def _share_left(year: int, first_week: int) -> float:
    return max(weeks_in(year) + 1 - first_week, 0) / weeks_in(year)


def _worth(name: str, size: Size) -> str:
    return f"The figures in {name} come to about {count(round(size.games), 'game')}"


def first_week_to_play(current: Season, games: Sequence[Game], year: int, now: datetime) -> int:
    """Return the year's first unplayed week, by the NFL's schedule too: the league may be stale."""
    if year < current.year + (current.status == "complete"):
        return weeks_in(year) + 1
    ahead = (game.week for game in games if game.kickoff > now)
    by_schedule = min(ahead, default=weeks_in(year) + 1 if games else 1)
    return max(by_schedule, current.last_scored_week + 1 if year == current.year else 1)


def _weeks_of_points(matched: PlayerLines) -> float:
    """How many of the best players' weeks the file's best players are worth."""
    points = StatLines.of(completed(matched, 1)).points(REFERENCE_SCORING)
    by_position: dict[str, list[float]] = {}
    for player in matched:
        by_position.setdefault(player.position, []).append(points[player.id])
    return median(
        fmean(sorted(each)[-3:]) / _BEST_WEEK.get(position, _BEST_DEFENDER)
        for position, each in by_position.items()
        if 4 * len(each) >= max(map(len, by_position.values()))
    )
