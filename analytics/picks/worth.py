"""What each player was worth in one finished season, under one league's rules."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from analytics.league.nfl import weeks_in
from analytics.league.rules import Rules
from analytics.league.scoring import StatLines
from analytics.league.slots import SLOT_POSITIONS, fill_slots, started_positions
from analytics.players.tables import scored_points
from analytics.value.replacement import players_held, with_rivals

Floats = NDArray[np.float64]
Measure = Literal["value", "points"]
Positions = Mapping[str, tuple[str, ...]]
# By season and week.
Stats = Mapping[tuple[int, int], StatLines]

# A game this many weeks away says about a third as much of a player's present role.
_MEMORY_WEEKS = 4.0
# Scoreless games added to everyone's form, so that one big day makes nobody a starter.
_DOUBT_GAMES = 0.25
# Several teams look for a free agent each week, so not all get the best.
_FREE_AGENTS = 4
# Without weekly stats: the drafted players who outscore a free agent, for each starter. A team's
# only starter at a position can be changed weekly, which a season's total cannot show.
_DEEP, _SHALLOW, _STREAMED = 1.25, 0.75, {"K": 0.5, "DEF": 0.5}
# By how much undrafted players raise the yardstick, where the draft only just fills the lineups.
_UNDRAFTED_STARS = 0.32


@dataclass(frozen=True)
class Worth:
    """What each player was worth in one season. Those who are absent were worth nothing."""

    players: Mapping[str, float]
    # The average of the best players, as many as the league starts: the league's yardstick.
    unit: float
    # From `worth_of_totals`: by position, the rank of the player taken for a free agent.
    free_agent_ranks: Mapping[str, int] = field(default_factory=dict)


def season_worth(
    measure: Measure, rules: Rules, year: int, stats: Stats, positions: Positions, since: int = 1
) -> Worth | None:
    """Work out each player's worth in a finished season, or None if a week lacks stats.

    Only the weeks from `since` on are added up.
    """
    weeks = [stats.get((year, week)) for week in rules.weeks if week <= weeks_in(year)]
    if not weeks or not all(weeks):
        return None
    usable = started_positions(rules.slots)
    listed = positions.keys() & set[str]().union(*(lines.players for lines in weeks if lines))
    positions = {id_: tuple(p for p in positions[id_] if p in usable) for id_ in listed}
    ids = sorted(player for player, own in positions.items() if own)
    # A row for each player and a column for each week.
    points = scored_points(weeks, rules.scoring, ids).T
    played = np.isfinite(points)
    seen = played.any(axis=1)
    ids, points, played = np.array(ids)[seen].tolist(), np.nan_to_num(points[seen]), played[seen]
    if measure == "value":
        points = _gains_as_starter(rules, [positions[player] for player in ids], points, played)
    points = points[:, max(since - rules.weeks.start, 0) :]
    return _worth(rules, ids, points.sum(axis=1), points.shape[1])


def worth_of_totals(
    measure: Measure, rules: Rules, totals: Mapping[str, float], positions: Positions
) -> Worth | None:
    """Work out worth from the drafted players' season totals, where there are no weekly stats.

    The free agent at each position is the drafted player of a certain rank by those points.
    """
    ids = sorted(totals, key=lambda player: -totals[player])
    points, ranks = np.array([totals[player] for player in ids]), {}
    if measure == "value":
        lineups = fill_slots(rules.slots * rules.teams, ((p, positions[p]) for p in ids))
        starters = Counter(positions[player][0] for player in lineups if player)
        main, free_agent = np.array([positions[player][0] for player in ids]), points.copy()
        for position in started_positions(rules.slots):
            if len(ladder := points[main == position]):
                depth = _DEEP if starters[position] > 1.5 * rules.teams else _SHALLOW
                rank = round(_STREAMED.get(position, depth) * starters[position]) + 1
                ranks[position] = min(rank, len(ladder))
                free_agent[main == position] = ladder[ranks[position] - 1]
        points -= free_agent
    worth = _worth(rules, ids, points, len(rules.weeks))
    if worth and measure == "points":
        depth = max(len(ids) / (rules.teams * len(rules.slots)), 1)
        return replace(worth, unit=worth.unit * (1 + _UNDRAFTED_STARS / depth**2))
    return worth and replace(worth, free_agent_ranks=ranks)


def _worth(rules: Rules, ids: Sequence[str], points: Floats, weeks: int) -> Worth | None:
    totals = np.maximum(points, 0).round(2)
    if not totals.any():
        return None
    unit = np.sort(totals)[-rules.teams * len(rules.slots) :].mean() * len(rules.weeks) / weeks
    return Worth(dict(zip(ids, totals.tolist(), strict=True)), float(unit))


def _gains_as_starter(
    rules: Rules, positions: Sequence[tuple[str, ...]], points: Floats, played: NDArray[np.bool_]
) -> Floats:
    """Points over a free agent in the same slot, in the weeks that a player ranks as a starter."""
    form = _form(points, played)
    slots = rules.slots * rules.teams
    # Best ball picks its lineups after the games.
    order = np.argsort(-(points if rules.best_ball else form), axis=0, kind="stable")
    starts = []
    for week in range(points.shape[1]):
        ranked = (p for p in order[:, week].tolist() if played[p, week])
        lineups = fill_slots(slots, ((str(player), positions[player]) for player in ranked))
        starts += [(int(p), week, slot) for p, slot in zip(lineups, slots, strict=True) if p]

    main = np.array([own[0] for own in positions])
    starters = Counter(positions[player][0] for player, _, _ in starts)
    weekly = {position: n / points.shape[1] for position, n in starters.items()}
    levels = {p: np.sort(form[main == p], axis=0)[::-1].mean(axis=1).tolist() for p in starters}
    free_agent = {}
    for position, rostered in players_held(rules, weekly, levels).items():
        rows = main == position
        free_agent[position] = _free_agent_points(form[rows], points[rows], played[rows], rostered)
    seated = Counter((slot, positions[player][0]) for player, _, slot in starts)
    free_agent = with_rivals(rules, free_agent, {k: n / points.shape[1] for k, n in seated.items()})

    stand_in = {s: max(free_agent.get(p, 0.0) for p in SLOT_POSITIONS[s]) for s in rules.slots}
    gains = np.zeros_like(points)
    for player, week, slot in starts:
        gains[player, week] = points[player, week] - stand_in[slot]
    return gains


def _form(points: Floats, played: NDArray[np.bool_]) -> Floats:
    """Each player's level in each week, judged by his other games and never by that one."""
    weeks = np.arange(points.shape[1])
    weights = np.exp(-np.abs(weeks[:, None] - weeks) / _MEMORY_WEEKS)
    np.fill_diagonal(weights, 0)
    return np.asarray(points @ weights / (played @ weights + _DOUBT_GAMES))


def _free_agent_points(
    form: Floats, points: Floats, played: NDArray[np.bool_], rostered: int
) -> float:
    """What the best players left off the rosters really scored in a week, on average."""
    left = np.argsort(-form, axis=0, kind="stable")[rostered:]
    available = np.take_along_axis(played, left, axis=0)
    signed = available & (available.cumsum(axis=0) <= _FREE_AGENTS)
    scored = np.take_along_axis(points, left, axis=0)[signed]
    return float(scored.sum() / (_FREE_AGENTS * points.shape[1]))
