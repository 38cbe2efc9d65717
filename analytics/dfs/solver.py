"""The exact best lineups for any vector of points.

    solver = Solver(slate, Wishes(stack=2, overlap=6))
    solver.best(points, 20).lineups

A solver is built once for its rules, and can then be asked about many vectors, from any thread.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from analytics.dfs.diagram import NOBODY, Diagram, build_diagram, with_limit
from analytics.dfs.kernels import RANGE, Ints
from analytics.dfs.needs import alternatives
from analytics.dfs.obstacles import check_possible, why_no_more
from analytics.dfs.rules import ExposureCaps, group_limits, slots_under
from analytics.dfs.search import Limits, LineupSearch, Prices, TooHardError, easy_paths
from analytics.dfs.sites import CAPTAIN_MULTIPLIER
from analytics.dfs.slate import Lineup, Slate, Wishes
from analytics.league.names import DEFENCE

# Counted in steps, not seconds, so that a question gets the same answer on every machine.
MOST_STEPS = 1_500_000_000
_PROVING_STEPS = 400_000_000
# After those, the work spent at one toll. Tolls are shares of the range of the players' points.
_TRY_STEPS = 1_000_000
_FIRST_TOLL, _LAST_TOLL = 0.1, 20.0
# Lineups gathered in one pass when each one accepted may rule out others.
_BATCH = 1024
# A group is built into the diagram while that has at most so many vertices.
_MOST_VERTICES = 20_000
# In a slow search, at most so many of the most used picks are settled before the others.
_MOST_CROWDED = 80
# Scarce positions come first, so that dead ends show early.
_ORDER = ("QB", "DEF", "K", "TE", "WR", "RB")


@dataclass(frozen=True)
class Solution:
    """The lineups that a search found, and why there are no more."""

    # Best first. Each is the best that the rules and the lineups before it allow, or unproven.
    lineups: list[Lineup]
    # Why there are fewer than were asked for, and what to do about it.
    shortfall: str | None = None
    steps: int = 0
    # How many of them, the last, are only the best that a shorter search found.
    unproven: int = 0


class Picker(Protocol):
    """A goal's way of choosing lineups among those that a solver's rules allow."""

    def __call__(
        self,
        solver: "Solver",
        count: int,
        earlier: Sequence[Lineup],
        progress: Callable[[int], None],
        steps: int,
    ) -> Solution: ...


def most_points(points: ArrayLike) -> Picker:
    """Make the picker that takes the lineups with the most of these points."""
    return lambda solver, count, earlier, progress, steps: solver.best(
        points, count, earlier=earlier, progress=progress, steps=steps
    )


class Solver:
    """Finds a slate's best lineups under a user's rules, for any points."""

    def __init__(
        self, slate: Slate, wishes: Wishes | None = None, pinned: Mapping[int, int] | None = None
    ) -> None:
        """`pinned` maps a slot's place to the player who must stay in it, even if banned.

        Raises InputError, naming the cause, where it is plain that no lineup exists.
        """
        self.slate, self.wishes, self._pinned = slate, wishes or Wishes(), dict(pinned or {})
        check_possible(slate, self.wishes, self._pinned)
        rules, players = slate.format, slate.players
        self._held = np.zeros(len(players), bool)
        self._held[[*self.wishes.locked, *self._pinned.values()]] = True

        # A pick is a player in a role: captain or not. Pick 0 is nobody.
        roles = {slot.is_captain: slot for slot in rules.slots}
        picks = [
            (index, is_captain)
            for is_captain in roles
            for index in range(len(players))
            if self._held[index] or index not in self.wishes.banned
        ]
        self._roles = picks
        self._pick = {pick: number for number, pick in enumerate(picks, 1)}
        self._person = np.array([-1, *(index for index, _ in picks)], np.int32)
        self._is_captain = np.array([False, *(is_captain for _, is_captain in picks)])
        salaries = [players[index].salary_in(roles[role]) for index, role in picks]
        self._prices = Prices.of(np.array([0, *salaries], np.int32), rules.cap, rules.size)
        self._times = np.where(self._is_captain, CAPTAIN_MULTIPLIER, 1.0)
        self._caps = ExposureCaps(slate, self.wishes, self._pinned.values())
        slots = enumerate(slots_under(slate, self.wishes))
        self._open_slots = sorted(
            ((place, slot) for place, slot in slots if place not in self._pinned),
            key=lambda each: len(each[1].positions),
        )
        self._ruled = group_limits(self.wishes.groups, self._person, self._is_captain, rules.size)
        self._spread = self._spread_limits() + self._defence_limits() + self._ruled
        self._group_picks()
        self._needs = alternatives(slate, self.wishes, set(self._pinned.values()), self._person)
        self._diagram = self._diagram_through(self._groups)
        self._last_limits: tuple[list[Lineup], Limits, NDArray[np.bool_]] | None = None

        # The last to play goes in the FLEX, which keeps the most late swaps open.
        self._turn = [
            (player.kickoff.timestamp() if player.kickoff else 0.0, -player.salary, index)
            for index, player in enumerate(players)
        ]

    def best(
        self,
        points: ArrayLike,
        count: int = 1,
        *,
        earlier: Sequence[Lineup] = (),
        progress: Callable[[int], None] = lambda found: None,
        steps: int = MOST_STEPS,
        proving: int = _PROVING_STEPS,
    ) -> Solution:
        """Find the best lineups, best first.

        `points` has a finite value for each of the slate's players, before any multiplier.

        No `earlier` lineup is repeated, and they count towards overlap and exposure. `progress`
        hears every few milliseconds how many are found, and may raise to cancel. Under an
        overlap limit, lineups found after `proving` steps are good but not proven the best.
        """
        lineups, wanted = list(earlier), len(earlier) + count

        def pause() -> None:
            progress(len(lineups) - len(earlier))

        allowed = steps if self.wishes.overlap is None else min(steps // 2, proving)
        used, too_hard = self._extend(lineups, wanted, points, allowed, pause)
        proven, toll = max(len(lineups), 1), _FIRST_TOLL
        # A toll on the players who are most used leads the search to lineups that overlap little.
        # It is uneven, since an even one makes very many lineups nearly tie.
        while too_hard and used < steps:
            made, seen = len(lineups), self._appearances(lineups)
            luck = np.random.default_rng(used).exponential(size=len(seen))
            tolled = points - toll * np.ptp(points) * luck * (seen / max(seen.max(), 1)) ** 1.5
            allowed = min(steps - used, _TRY_STEPS if made and toll < _LAST_TOLL else steps)
            spent, too_hard = self._extend(lineups, made + 1, tolled, allowed, pause)
            used += spent
            toll *= 1.2 if too_hard else 0.8
            too_hard |= made < len(lineups) < wanted
        worth = np.asarray(points, float).tolist() if lineups[proven:] else []
        lineups[proven:] = sorted(lineups[proven:], key=lambda x: -self.slate.points_of(x, worth))
        shortfall = None
        if len(lineups) < wanted:
            shortfall = why_no_more(self.wishes, first=not lineups, too_hard=too_hard)
        return Solution(lineups[len(earlier) :], shortfall, used, len(lineups[proven:]))

    def best_of_each(self, points: ArrayLike) -> Ints:
        """Find the best lineup's players, a captain first, for each row of points.

        The rules must allow a lineup.
        """
        rows, size = np.asarray(points, float), self.slate.format.size
        limits, ruled_out = self._after([])
        worths = np.where(ruled_out, -1, self._worth(rows, dimensions=2))
        diagram = self._in_order(self._grouped)[1]
        paths = easy_paths(diagram, self._prices, worths, self._person, limits, size)
        captain_first = np.argsort(~self._is_captain[paths], kind="stable")
        lineups: Ints = self._person[np.take_along_axis(paths, captain_first, axis=1)]
        for hard in np.flatnonzero(paths[:, 0] < 0):
            lineups[hard] = self.best(rows[hard]).lineups[0]
        return lineups

    def _in_order(self, ranked: Ints) -> tuple[Ints, Diagram]:
        """Put these picks at the diagram's ranks: the pick for each number, and that diagram."""
        picks = np.concatenate([np.arange(len(self._person), dtype=np.int32), ranked])
        return picks, replace(self._diagram, picks=picks.take(self._diagram.picks))

    def _extend(
        self,
        lineups: list[Lineup],
        wanted: int,
        points: ArrayLike,
        steps: int,
        pause: Callable[[], None],
    ) -> tuple[int, bool]:
        """Add the exact best until there are `wanted`: the steps used, and whether they ran out."""
        wishes, size = self.wishes, self.slate.format.size
        worth = self._worth(points)
        # The diagram's groups hold ranks, so that the search tries the best players first.
        ranked = self._grouped[np.lexsort((-worth[self._grouped], self._group_of))]
        picks, diagram = self._in_order(ranked)
        reorder = partial(self._crowded_first, picks)
        search = LineupSearch(
            diagram, self._prices, worth, self._person, self._spread, size, steps, reorder
        )
        independent = wishes.overlap is None and not self._caps.apply
        while len(lineups) < wanted:
            limits, ruled_out = self._after(lineups)
            if limits.room.min(initial=0) < 0:
                break
            search.forbid(ruled_out)
            missing = wanted - len(lineups)
            most = missing if independent or missing == 1 else _BATCH
            try:
                batch = search.best(limits, most, pause)
            except TooHardError:
                return steps - search.steps_left, True
            if not len(batch):
                break
            self._accept(batch, lineups, wanted)
        return steps - search.steps_left, False

    def _after(self, lineups: list[Lineup]) -> tuple[Limits, NDArray[np.bool_]]:
        """The limits on a lineup that follows these, and the picks that it cannot have.

        A contest asks about many vectors after the same lineups, so the last answer is kept.
        """
        last = self._last_limits
        if last is None or last[0] != lineups:
            limits = self._spread + self._limits_from(lineups) if lineups else self._spread
            ruled_out = np.asarray((limits.uses > limits.room).any(axis=1))
            if self._caps.apply:
                ruled_out |= self._used_up(lineups)
            last = self._last_limits = (list(lineups), limits, ruled_out)
        return last[1:]

    def allows(self, lineup: Lineup, earlier: NDArray[np.int64]) -> bool:
        """Tell whether one of its own lineups may follow `earlier`, which is [lineup, slot]."""
        rules, overlap = self.slate.format, self.wishes.overlap
        inside = np.zeros(len(self._held), bool)
        inside[list(lineup)] = True
        shared = inside[earlier].sum(axis=1)
        same = (shared == rules.size) & ((earlier[:, 0] == lineup[0]) | (not rules.has_captain))
        too_close = overlap is not None and shared.max(initial=0) > overlap
        return not (same.any() or too_close or not self._caps.allow(lineup, earlier))

    def _group_picks(self) -> None:
        """Sort the free picks into groups, and number the ranks in each after the last pick."""
        players, limits = self.slate.players, self._ruled
        slots = [slot for _, slot in self._open_slots]
        fitting = {
            (position, role): frozenset(
                s for s in slots if position in s.positions and s.is_captain == role
            )
            for position in _ORDER
            for role in (True, False)
        }
        fits = [frozenset(), *(fitting[players[i].position, role] for i, role in self._pick)]
        free = [number for (i, _), number in self._pick.items() if not self._held[i]]
        # Picks of a group are interchangeable. Those that the limits single out come first, so
        # that paths soon need no memory of them.
        order = list(dict.fromkeys(fitting.values()))
        singled_out = (limits.uses != np.median(limits.uses, axis=0).round()).tolist()
        uses = limits.uses.tolist()
        alike: dict[tuple[int, ...], list[int]] = {}
        for number in free:
            plain = [not each for each in singled_out[number]]
            alike.setdefault((*plain, order.index(fits[number]), *uses[number]), []).append(number)
        groups = [alike[key] for key in sorted(alike)]
        self._grouped = np.array([number for group in groups for number in group], np.int32)
        sizes = [len(group) for group in groups]
        self._group_of = np.repeat(np.arange(len(groups)), sizes)
        ends = (len(fits) + np.cumsum(sizes)).tolist()
        self._groups = [range(end - size, end) for end, size in zip(ends, sizes, strict=True)]
        self._singled_out = sum(any(singled_out[group[0]]) for group in groups)
        self._fits = fits + [fits[number] for number in self._grouped]

    def _diagram_through(self, groups: Sequence[Sequence[int]]) -> Diagram:
        """Build a diagram that offers these groups of ranks in turn.

        The limits of the user's groups are built in, since the search alone would meet them late.
        """
        rules, slots = self.slate.format, [slot for _, slot in self._open_slots]
        seated = [self._pick[i, rules.slots[place].is_captain] for place, i in self._pinned.items()]
        diagram = build_diagram(slots, self._fits, seated, self._needs, groups)
        for counted, room in zip(self._ruled.uses.T, self._ruled.room.tolist(), strict=True):
            if len(diagram) <= _MOST_VERTICES and room >= 0:
                by_rank = counted[self._grouped]
                diagram = with_limit(diagram, [*counted.tolist(), *by_rank.tolist()], room)
        return diagram

    def _crowded_first(self, picks: Ints, uses: NDArray[np.int64]) -> Diagram:
        """Build a diagram that offers the most used picks one by one, before their groups.

        `picks` has the pick at each rank, and `uses` the number of lineups that hold each pick.
        """
        ruled, plain = self._groups[: self._singled_out], self._groups[self._singled_out :]
        by_rank = uses[picks].tolist()
        used = [rank for group in plain for rank in group if by_rank[rank]]
        crowded = sorted(used, key=lambda rank: -by_rank[rank])[:_MOST_CROWDED]
        moved = set(crowded)
        rest = ([rank for rank in group if rank not in moved] for group in plain)
        diagram = self._diagram_through([*ruled, *([r] for r in crowded), *filter(None, rest)])
        return replace(diagram, picks=picks[diagram.picks])

    def _spread_limits(self) -> Limits:
        rules, players = self.slate.format, self.slate.players
        members, room = [np.zeros((len(players), 0), bool)], []
        for most, labels in (
            (rules.most_per_team, np.array([player.team for player in players])),
            (rules.most_per_game, np.array(["@".join(player.game) for player in players])),
        ):
            if most < rules.size:
                members.append(labels[:, None] == np.unique(labels))
                room += [most] * members[-1].shape[1]
        return self._limit_players(np.hstack(members), np.array(room))

    def _defence_limits(self) -> Limits:
        """A defence takes all the room that its opponents could use."""
        players, room = self.slate.players, self.slate.format.size - 1
        defences = []
        if self.wishes.defence_apart:
            defences = [index for index, p in enumerate(players) if p.position == DEFENCE]
        teams = np.array([p.team if p.position != DEFENCE else "" for p in players])
        weights = np.zeros((len(players), len(defences)), np.int8)
        for column, defence in enumerate(defences):
            opponents = teams == (players[defence].opponent or "nobody")
            weights[opponents & ~(self._held & self._held[defence]), column] = 1
            weights[defence, column] = room
        return self._limit_players(weights, room)

    def _limit_players(self, members: NDArray[np.bool_ | np.int8], most: ArrayLike) -> Limits:
        """Locked players are counted at once, so that a limit which they fill becomes a ban."""
        uses = (members * ~self._held[:, None])[self._person].astype(np.int8)
        uses[0] = 0
        return Limits(uses, (np.asarray(most) - members[self._held].sum(axis=0)).astype(np.int8))

    def _limits_from(self, lineups: Sequence[Lineup]) -> Limits:
        rules = self.slate.format
        rows = np.array(lineups)
        members = np.zeros((len(self._held), len(rows)), bool)
        members[rows, np.arange(len(rows))[:, None]] = True
        if self.wishes.overlap is not None and self.wishes.overlap < rules.size:
            return self._limit_players(members, self.wishes.overlap)
        # The same players under another captain are another lineup.
        captains = (self._person[:, None] == rows[:, 0]) & rules.has_captain
        uses = (members[self._person] & (captains == self._is_captain[:, None])).astype(np.int8)
        uses[0] = 0
        return Limits(uses, np.full(len(rows), rules.size - 1, np.int8))

    def _appearances(self, lineups: ArrayLike) -> NDArray[np.int64]:
        """Of each player who is not locked."""
        seen = np.bincount(np.array(lineups, int).ravel(), minlength=len(self._held))
        return seen * ~self._held

    def _used_up(self, lineups: ArrayLike) -> NDArray[np.bool_]:
        """By pick, whether he has reached a limit on his exposure."""
        full = np.asarray(self._caps.reached(lineups)[self._is_captain.astype(int), self._person])
        full[NOBODY] = False
        return full

    def _accept(self, batch: Ints, lineups: list[Lineup], wanted: int) -> None:
        """Add the batch's lineups in turn, passing over those that one before them rules out."""
        wishes, people = self.wishes, self._person[batch]
        allowed = np.ones(len(batch), bool)
        seen = set()
        for row, picks in enumerate(batch.tolist()):
            if not allowed[row] or frozenset(picks) in seen:
                continue
            seen.add(frozenset(picks))
            lineups.append(self._arrange(picks))
            if len(lineups) == wanted:
                return
            if wishes.overlap is not None:
                inside = np.zeros(len(self._held), bool)
                inside[people[row]] = True
                allowed &= inside[people].sum(axis=1) <= wishes.overlap
            if self._caps.apply:
                allowed &= ~self._used_up(lineups)[batch].any(axis=1)

    def _arrange(self, picks: Sequence[int]) -> Lineup:
        players, seats = self.slate.players, dict(self._pinned)
        roles = dict(self._roles[pick - 1] for pick in picks if pick != NOBODY)
        waiting = sorted(roles.keys() - seats.values(), key=self._turn.__getitem__)
        for place, slot in self._open_slots:
            for index in waiting:
                if roles[index] == slot.is_captain and players[index].position in slot.positions:
                    seats[place] = index
                    break
            waiting.remove(seats[place])
        return tuple(seats[place] for place in range(len(seats)))

    def _worth(self, points: ArrayLike, dimensions: int = 1) -> Ints:
        """Whole numbers from zero up, with as many decimal places kept as fit: six for points."""
        values = np.asarray(points, float)
        if values.shape[dimensions - 1 :] != self._held.shape or not np.isfinite(values).all():
            raise ValueError("points must hold one finite number for each player on the slate")
        values = values.take(self._person[1:], axis=-1) * self._times[1:]
        values -= values.min()
        span = (float(values.max()) or 1.0) * (self.slate.format.size + 1)
        worth = np.zeros((*values.shape[:-1], len(self._person)), np.int32)
        worth[..., 1:] = np.rint(values * 10.0 ** math.floor(math.log10(RANGE / span)))
        return worth
