"""Projections that the asker had no hand in, to judge his lineups by."""

from collections.abc import Collection, Mapping

import numpy as np

from analytics.dfs.slate import Slate
from analytics.players.calibration import Floats

# A list with fewer players a team than this is not of the whole slate.
_LEAST_A_TEAM = 4
_NEIGHBOURS = 5


def independent_points(
    slate: Slate, stored: Mapping[int, float], known: Collection[int], out: Collection[int]
) -> Floats | None:
    """Spread a feed's projections over a slate, or return None if they cover too little of it.

    A player whom the feed knows but does not project will not play. One whose name it does not
    know is taken to be like the others of his position and price.
    """
    players = slate.players
    points = np.array([max(stored.get(index, 0.0), 0.0) for index in range(len(players))])
    projected = [players[index] for index in np.flatnonzero(points)]
    needed = {slot.positions[0] for slot in slate.format.slots if len(slot.positions) == 1}
    if len(projected) < _LEAST_A_TEAM * len({player.team for player in players}):
        return None
    if not needed <= {player.position for player in projected}:
        return None
    for index in set(range(len(players))) - set(known):
        player = players[index]
        alike = sorted(
            (abs(players[other].salary - player.salary), other)
            for other in known
            if players[other].position == player.position
        )
        if alike:
            points[index] = np.mean([points[other] for _, other in alike[:_NEIGHBOURS]])
    points[list(out)] = 0
    return points
