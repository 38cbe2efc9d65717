"""A user's locks and stack, as the needs that a diagram's paths must meet."""

from collections.abc import Sequence, Set

import numpy as np

from analytics.dfs.diagram import Need
from analytics.dfs.kernels import Ints
from analytics.dfs.rules import BROUGHT_BACK, STACKED
from analytics.dfs.slate import Slate, Wishes


def alternatives(slate: Slate, wishes: Wishes, pinned: Set[int], person: Ints) -> list[list[Need]]:
    """List the ways to meet the locks and the stack: one for each quarterback's team."""
    players, held = slate.players, wishes.locked | pinned
    locks = [
        Need(tuple(np.flatnonzero(person == index).tolist()), 1)
        for index in sorted(wishes.locked - pinned)
    ]
    if not wishes.stack and not wishes.bring_back:
        return [locks]
    by_team: dict[str | None, list[tuple[int, str]]] = {}
    for pick, index in enumerate(person[1:].tolist(), 1):
        if index not in held:
            by_team.setdefault(players[index].team, []).append((pick, players[index].position))

    def need(team: str | None, positions: Sequence[str], count: int) -> Need:
        picks = [pick for pick, position in by_team.get(team, ()) if position in positions]
        have = sum(players[i].team == team and players[i].position in positions for i in held)
        return Need(tuple(picks), count - have)

    return [
        [
            *locks,
            need(team, ["QB"], 1),
            need(team, STACKED, wishes.stack),
            need(opponent, BROUGHT_BACK, wishes.bring_back),
        ]
        for team, opponent in {p.team: p.opponent for p in players}.items()
    ]
