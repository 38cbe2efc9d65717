"""Points for stats that a league scores and its projections leave out, such as first downs."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from analytics.league.nfl import WHOLE_SEASON, Player
from analytics.league.scoring import GIVEN_POINTS, StatLines
from analytics.players.scaling import REFERENCE_SCORING
from analytics.players.tables import points_of, scored_points

# The stat under which they are added to a projection. It is worth one point.
EXTRAS = "extra_points"

_ENOUGH_GAMES = 100

Trends = dict[str, tuple[float, float]]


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
    trends: dict[frozenset[str], Trends] = {}
    completed = dict(projections)
    for week, lines in projections.items():
        if not (missing := frozenset(unusual.difference(lines.stats))):
            continue
        if missing not in trends:
            trends[missing] = _trends(played, players, scoring, missing)
        points, positions = points_of(lines, scoring), _positions(lines.players, players)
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
    players: Mapping[str, Player],
    scoring: Mapping[str, float],
    missing: frozenset[str],
) -> Trends:
    """By position, the least-squares line from a game's other points to those of `missing`."""
    ids = sorted(set[str]().union(*(lines.players for lines in played)))
    points = np.nan_to_num(scored_points(played, scoring, ids))
    extras = np.nan_to_num(scored_points(played, {stat: scoring[stat] for stat in missing}, ids))
    positions, trends = _positions(ids, players), {}
    for position in set(positions.tolist()) - {""}:
        games = (positions == position) & (points != 0)
        others, extra = points[games] - extras[games], extras[games]
        if len(extra) >= _ENOUGH_GAMES and others.std() > 0:
            slope, base = np.polyfit(others, extra, 1).tolist()
            trends[position] = (base, slope)
    return trends


def _positions(ids: Sequence[str], players: Mapping[str, Player]) -> NDArray[np.str_]:
    return np.array([players[id_].position if id_ in players else "" for id_ in ids], str)
