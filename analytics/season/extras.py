"""Points for stats that a league scores and its projections leave out, such as first downs."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from analytics.league.nfl import WHOLE_SEASON, Player
from analytics.league.scoring import GIVEN_POINTS, StatLines
from analytics.players.scaling import REFERENCE_SCORING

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
        extras, given = np.zeros(len(lines), np.float32), lines.column(GIVEN_POINTS)
        for row, (player, points) in enumerate(lines.points(scoring).items()):
            if points and player in players and player not in given:
                base, slope = trends[missing].get(players[player].position, (0.0, 0.0))
                extra = base * (games if week == WHOLE_SEASON else 1) + slope * points
                # A straight line can overshoot for a player who is projected next to nothing.
                extras[row] = max(extra, -abs(points) / 2)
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
    lacking = {stat: scoring[stat] for stat in missing}
    pairs: dict[str, list[tuple[float, float]]] = {}
    for lines in played:
        extras = lines.points(lacking)
        for player, points in lines.points(scoring).items():
            if points and player in players:
                pair = (points - extras[player], extras[player])
                pairs.setdefault(players[player].position, []).append(pair)
    trends = {}
    for position, games in pairs.items():
        others, extra = np.array(games).T
        if len(games) >= _ENOUGH_GAMES and others.std() > 0:
            slope, base = np.polyfit(others, extra, 1).tolist()
            trends[position] = (base, slope)
    return trends
