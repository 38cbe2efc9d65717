"""Points for stats that a league scores and its projections leave out, such as first downs."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from analytics.league.nfl import WHOLE_SEASON, Player
from analytics.league.scoring import GIVEN_POINTS, StatLines
from analytics.league.slots import POSITIONS
from analytics.players.scaling import REFERENCE_SCORING

# The stat under which they are added to a projection. It is worth one point.
EXTRAS = "extra_points"

_ENOUGH_GAMES = 100

# By place in POSITIONS.
Trends = dict[int, tuple[float, float]]


def with_extras(
    projections: Mapping[int, StatLines],
    played: Sequence[StatLines],
    players: Mapping[str, Player],
    scoring: Mapping[str, float],
    games: int,
) -> dict[int, StatLines]:
    """Each projection gains what, in the weeks `played`, came with as many points at its position.

    The model of players already allows for whatever the reference scoring counts.
    """
    recorded = {stat for lines in played for stat in lines.stats}
    unusual = recorded.intersection(scoring).difference(REFERENCE_SCORING)
    places = {position: place for place, position in enumerate(POSITIONS)}
    kinds = {id_: places.get(player.position, -1) for id_, player in players.items() if unusual}
    trends: dict[frozenset[str], Trends] = {}
    completed = dict(projections)
    for week, lines in projections.items():
        if not (missing := frozenset(unusual.difference(lines.stats))):
            continue
        if missing not in trends:
            trends[missing] = _trends(played, kinds, scoring, missing)
        points, positions = lines.totals(scoring), _positions(lines, kinds)
        extras = np.zeros(len(lines), np.float32)
        for position, (base, slope) in trends[missing].items():
            own = (positions == position) & (points != 0)
            extra = base * (games if week == WHOLE_SEASON else 1) + slope * points[own]
            # A straight line can overshoot for a player who is projected next to nothing.
            extras[own] = np.maximum(extra, -abs(points[own]) / 2)
        if given := lines.column(GIVEN_POINTS):
            extras[[player in given for player in lines.players]] = 0
        completed[week] = replace(
            lines,
            stats=(*lines.stats, EXTRAS),
            rows=np.append(lines.rows, np.arange(len(lines), dtype=np.uint16)),
            columns=np.append(lines.columns, np.full(len(lines), len(lines.stats), np.uint16)),
            values=np.append(lines.values, extras),
        )
    return completed


def _trends(
    played: Sequence[StatLines],
    kinds: Mapping[str, int],
    scoring: Mapping[str, float],
    missing: frozenset[str],
) -> Trends:
    """By position, the least-squares line from a game's other points to those of `missing`."""
    lacking = {stat: scoring[stat] for stat in missing}
    points, extras = (
        np.concatenate([lines.totals(weights) for lines in played])
        for weights in (scoring, lacking)
    )
    positions, trends = np.concatenate([_positions(lines, kinds) for lines in played]), {}
    for position in range(len(POSITIONS)):
        games = (positions == position) & (points != 0)
        others, extra = points[games] - extras[games], extras[games]
        if len(extra) >= _ENOUGH_GAMES and others.std() > 0:
            slope, base = np.polyfit(others, extra, 1).tolist()
            trends[position] = (base, slope)
    return trends


def _positions(lines: StatLines, kinds: Mapping[str, int]) -> NDArray[np.int64]:
    return np.fromiter(map(kinds.get, lines.players, repeat(-1)), np.int64, len(lines))
