"""Every way to fill a lineup's slots, as paths through a decision diagram.

A vertex offers one pick: a player, as captain or not. `take` is where accepting leads, and `skip`
where declining does. A path to DONE fills every slot and meets the locks and the stack. Salary is
left to the bounds, and upper limits (team, game, overlap, nobody twice) to the search.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from analytics.dfs.kernels import DEAD, DONE, Ints
from analytics.dfs.sites import Slot

# Pick 0 is nobody. Each path takes it first, to choose among alternative sets of needs.
NOBODY = 0

# How many slots of each kind are open.
Open = tuple[int, ...]


@dataclass(frozen=True)
class Need:
    """So many of these picks must be in the lineup."""

    picks: tuple[int, ...]
    count: int


@dataclass(frozen=True, eq=False)
class Diagram:
    """Edges lead to lower numbers, and the last vertex is the root."""

    picks: Ints
    take: Ints
    skip: Ints

    def __len__(self) -> int:
        return len(self.picks)


class _Vertices:
    def __init__(self) -> None:
        self.rows = [(NOBODY, DEAD, DEAD)] * 2

    def add(self, pick: int, take: int, skip: int) -> int:
        if take == DEAD:
            return skip
        self.rows.append((pick, take, skip))
        return len(self.rows) - 1

    def diagram(self, root: int) -> Diagram:
        rows = self.rows[: root + 1] if root > DONE else [(NOBODY, DEAD, DEAD)] * 3
        return Diagram(*np.ascontiguousarray(np.array(rows, np.int32).T))


def build_diagram(
    slots: Sequence[Slot],
    fits: Sequence[frozenset[Slot]],
    seated: Sequence[int],
    alternatives: Sequence[Sequence[Need]],
    groups: Sequence[Sequence[int]],
) -> Diagram:
    """Paths take the `seated`, meet one alternative's needs, then fill up from the `groups`.

    `slots` are those that the seated leave open, and `fits[pick]` the slots that a pick can fill,
    which are the same throughout a group.
    """
    vertices = _Vertices()
    counts = Counter(slots)
    # Slots nest, so a pick loses nothing by taking the narrowest that is open.
    kinds = sorted(counts, key=lambda slot: len(slot.positions))
    kinds_for = {fit: tuple(k for k, kind in enumerate(kinds) if kind in fit) for fit in set(fits)}
    choices = [kinds_for[fit] for fit in fits]

    @cache
    def fill(open_slots: Open, choice: tuple[int, ...]) -> Open | None:
        for k in choice:
            if open_slots[k]:
                return (*open_slots[:k], open_slots[k] - 1, *open_slots[k + 1 :])
        return None

    @cache
    def group_chain(group: int, open_slots: Open) -> list[int]:
        """The vertex from which each of the group's picks, and those after it, are on offer."""
        if group == len(groups):
            return [DEAD if any(open_slots) else DONE]
        picks = groups[group]
        chain = [group_chain(group + 1, open_slots)[0]] * (len(picks) + 1)
        if (filled := fill(open_slots, choices[picks[0]])) is not None:
            after = group_chain(group, filled)
            for index in reversed(range(len(picks))):
                chain[index] = vertices.add(picks[index], after[index + 1], chain[index + 1])
        return chain

    def meeting(needs: Sequence[Need]) -> Callable[[int, Open], int]:
        def start(need: int, open_slots: Open) -> int:
            if need == len(needs):
                return group_chain(0, open_slots)[0]
            return need_chain(need, needs[need].count, open_slots)[0]

        @cache
        def need_chain(need: int, missing: int, open_slots: Open) -> list[int]:
            picks = needs[need].picks
            if missing <= 0:
                return [start(need + 1, open_slots)] * (len(picks) + 1)
            chain = [DEAD] * (len(picks) + 1)
            for index in reversed(range(len(picks))):
                filled = fill(open_slots, choices[picks[index]])
                take = DEAD if filled is None else need_chain(need, missing - 1, filled)[index + 1]
                chain[index] = vertices.add(picks[index], take, chain[index + 1])
            return chain

        return start

    root = DEAD
    for needs in alternatives:
        vertex = meeting(needs)(0, tuple(counts[kind] for kind in kinds))
        for pick in seated:
            vertex = vertices.add(pick, vertex, DEAD)
        root = vertices.add(NOBODY, vertex, root)
    return vertices.diagram(root)


def with_limit(diagram: Diagram, counted: Sequence[int], room: int) -> Diagram:
    """Keep the paths whose picks' `counted` add up to at most `room`."""
    picks, take, skip = diagram.picks.tolist(), diagram.take.tolist(), diagram.skip.tolist()
    root, inner = len(picks) - 1, range(DONE + 1, len(picks))
    # Room that no path from a vertex could use up makes no difference there.
    most = [0] * len(picks)
    for vertex in inner:
        most[vertex] = max(counted[picks[vertex]] + most[take[vertex]], most[skip[vertex]])
    # For each old vertex, its copy for each amount of room with which a path can arrive.
    copies: list[dict[int, int]] = [{} for _ in picks]
    copies[root][min(room, most[root])] = DEAD
    for vertex in reversed(inner):
        used, taken, skipped = counted[picks[vertex]], take[vertex], skip[vertex]
        for left in copies[vertex]:
            copies[skipped][min(left, most[skipped])] = DEAD
            if left >= used:
                copies[taken][min(left - used, most[taken])] = DEAD
    copies[DONE][0] = DONE
    vertices = _Vertices()
    for vertex in inner:
        used, taken, skipped = counted[picks[vertex]], take[vertex], skip[vertex]
        for left in copies[vertex]:
            after = copies[taken][min(left - used, most[taken])] if left >= used else DEAD
            without = copies[skipped][min(left, most[skipped])]
            copies[vertex][left] = vertices.add(picks[vertex], after, without)
    return vertices.diagram(copies[root][min(room, most[root])])
