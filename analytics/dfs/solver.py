"""The exact best lineups for any vector of points.

    solver = Solver(slate, Wishes(stack=2, overlap=6))
    solver.best(points, 20).lineups

A solver is built once for its rules, and can then be asked about many vectors, from any thread.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from analytics.dfs.diagram import Need, build_diagram
from analytics.dfs.kernels import RANGE, Ints
from analytics.dfs.obstacles import binding_rules, check_possible
from analytics.dfs.search import Limits, Prices, Search, TooHardError
from analytics.dfs.sites import CAPTAIN_MULTIPLIER
from analytics.dfs.slate import Lineup, Slate, Wishes
from analytics.words import listing

# Counted in steps, not seconds, so that a question gets the same answer on every machine.
MOST_STEPS = 1_500_000_000
# Lineups gathered in one pass when each one accepted may rule out others.
_BATCH = 1024
# Scarce positions come first, so that dead ends show early.
_ORDER = ("QB", "DEF", "K", "TE", "WR", "RB")
_STACKED = ("WR", "TE")
_BROUGHT_BACK = ("RB", "WR", "TE")


@dataclass(frozen=True)
class Solution:
    # Best first. Each is the best that the rules and the lineups before it allow.
    lineups: list[Lineup]
    # Why there are fewer than were asked for, and what to do about it.
    shortfall: str | None = None
    steps: int = 0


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
    return lambda solver, count, earlier, progress, steps: solver.best(
        points, count, earlier=earlier, progress=progress, steps=steps
    )


class Solver:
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
        self._pick = {pick: number for number, pick in enumerate(picks, 1)}
        self._person = np.array([-1, *(index for index, _ in picks)], np.int32)
        self._is_captain = np.array([False, *(is_captain for _, is_captain in picks)])
        salaries = [players[index].salary_in(roles[role]) for index, role in picks]
        self._prices = Prices.of(np.array([0, *salaries], np.int32), rules.cap, rules.size)
        self._spread = self._spread_limits()
        self._build_diagram()

        self._open_slots = sorted(
            ((place, slot) for place, slot in enumerate(rules.slots) if place not in self._pinned),
            key=lambda each: len(each[1].positions),
        )
        # The last to play goes in the FLEX, which keeps the most late swaps open.
        self._turn = [(p.kickoff.timestamp() if p.kickoff else 0.0, -p.salary) for p in players]

    def best(
        self,
        points: ArrayLike,
        count: int = 1,
        *,
        earlier: Sequence[Lineup] = (),
        progress: Callable[[int], None] = lambda found: None,
        steps: int = MOST_STEPS,
    ) -> Solution:
        """`points` has a finite value for each of the slate's players, before any multiplier.

        No `earlier` lineup is repeated, and they count towards overlap and exposure. `progress`
        hears every few milliseconds how many are found, and may raise to cancel.
        """
        wishes, size = self.wishes, self.slate.format.size
        worth = self._worth(points)
        # The diagram's groups hold ranks, so that the search tries the best players first.
        ranked = self._grouped[np.lexsort((-worth[self._grouped], self._group_of))]
        picks = np.concatenate([np.arange(len(worth), dtype=np.int32), ranked])
        diagram = replace(self._diagram, picks=picks[self._diagram.picks])
        search = Search(diagram, self._prices, worth, self._person, self._spread, size, steps)
        independent = wishes.overlap is None and wishes.appearances is None
        lineups = list(earlier)
        wanted = len(lineups) + count
        too_hard = False
        while len(lineups) < wanted:
            limits = self._spread + self._limits_from(lineups) if lineups else self._spread
            if (limits.room < 0).any():
                break
            if lineups:
                search.forbid(self._used_up(lineups)[self._person] & (self._person >= 0))
            search.forbid(limits.uses[:, limits.room == 0].sum(axis=1) > 0)
            missing = wanted - len(lineups)
            most = missing if independent or missing == 1 else _BATCH
            try:
                batch = search.best(limits, most, lambda: progress(len(lineups) - len(earlier)))
            except TooHardError:
                too_hard = True
                break
            if not len(batch):
                break
            self._accept(batch, lineups, wanted)
        shortfall = self._shortfall(not lineups, too_hard) if len(lineups) < wanted else None
        return Solution(lineups[len(earlier) :], shortfall, steps - search.steps_left)

    def allows(self, lineup: Lineup, earlier: NDArray[np.int64]) -> bool:
        """Whether one of its own lineups may follow `earlier`, which is [lineup, slot]."""
        rules, overlap = self.slate.format, self.wishes.overlap
        inside = np.zeros(len(self._held), bool)
        inside[list(lineup)] = True
        shared = inside[earlier].sum(axis=1)
        same = (shared == rules.size) & ((earlier[:, 0] == lineup[0]) | (not rules.has_captain))
        too_close = overlap is not None and shared.max(initial=0) > overlap
        return not (same.any() or too_close or self._used_up(earlier)[inside].any())

    def _build_diagram(self) -> None:
        rules, players = self.slate.format, self.slate.players
        slots = [slot for place, slot in enumerate(rules.slots) if place not in self._pinned]
        fitting = {
            (position, role): frozenset(
                s for s in rules.slots if position in s.positions and s.is_captain == role
            )
            for position in _ORDER
            for role in (True, False)
        }
        fits = [frozenset(), *(fitting[players[i].position, role] for i, role in self._pick)]
        free = {number: i for (i, _), number in self._pick.items() if not self._held[i]}
        groups = [
            group
            for fit in dict.fromkeys(fitting.values())
            if (group := [number for number in free if fits[number] == fit])
        ]
        self._grouped = np.array([number for group in groups for number in group], np.int32)
        sizes = [len(group) for group in groups]
        self._group_of = np.repeat(np.arange(len(groups)), sizes)
        ends = (len(fits) + np.cumsum(sizes)).tolist()
        ranks = [range(end - size, end) for end, size in zip(ends, sizes, strict=True)]
        fits += [fits[number] for number in self._grouped]
        seated = [self._pick[i, rules.slots[place].is_captain] for place, i in self._pinned.items()]
        self._diagram = build_diagram(slots, fits, seated, self._alternatives(free), ranks)

    def _alternatives(self, free: Mapping[int, int]) -> list[list[Need]]:
        """The locks and, for each team whose quarterback might lead it, the stack."""
        wishes, players = self.wishes, self.slate.players
        held = [players[index] for index in np.flatnonzero(self._held)]
        locks = [
            Need(tuple(np.flatnonzero(self._person == index).tolist()), 1)
            for index in sorted(wishes.locked - set(self._pinned.values()))
        ]
        if not wishes.stack and not wishes.bring_back:
            return [locks]
        by_team: dict[str | None, list[int]] = {}
        for number, index in free.items():
            by_team.setdefault(players[index].team, []).append(number)

        def need(team: str | None, positions: Sequence[str], count: int) -> Need:
            picks = [n for n in by_team.get(team, ()) if players[free[n]].position in positions]
            have = sum(p.team == team and p.position in positions for p in held)
            return Need(tuple(picks), count - have)

        return [
            [
                *locks,
                need(team, ["QB"], 1),
                need(team, _STACKED, wishes.stack),
                need(opponent, _BROUGHT_BACK, wishes.bring_back),
            ]
            for team, opponent in {p.team: p.opponent for p in players}.items()
        ]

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

    def _limit_players(self, members: NDArray[np.bool_], most: ArrayLike) -> Limits:
        """Locked players are counted at once, so that a limit which they fill becomes a ban."""
        uses = (members & ~self._held[:, None])[self._person].astype(np.int8)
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

    def _used_up(self, lineups: ArrayLike) -> NDArray[np.bool_]:
        seen = np.bincount(np.array(lineups, int).ravel(), minlength=len(self._held))
        return (seen >= (self.wishes.appearances or math.inf)) & ~self._held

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
            if wishes.appearances is not None:
                allowed &= ~self._used_up(lineups)[people].any(axis=1)

    def _arrange(self, picks: Sequence[int]) -> Lineup:
        players, seats = self.slate.players, dict(self._pinned)
        roles = dict(
            zip(self._person[picks].tolist(), self._is_captain[picks].tolist(), strict=True)
        )
        waiting = sorted(roles.keys() - seats.values(), key=lambda i: (self._turn[i], i))
        for place, slot in self._open_slots:
            seats[place] = next(
                index
                for index in waiting
                if players[index].position in slot.positions and roles[index] == slot.is_captain
            )
            waiting.remove(seats[place])
        return tuple(seats[place] for place in range(len(seats)))

    def _worth(self, points: ArrayLike) -> Ints:
        """Whole numbers from zero up, with as many decimal places kept as fit: six for points."""
        values = np.asarray(points, float)
        if values.shape != self._held.shape or not np.isfinite(values).all():
            raise ValueError("points must hold one finite number for each player on the slate")
        values = values[self._person[1:]] * np.where(self._is_captain[1:], CAPTAIN_MULTIPLIER, 1)
        span = (float(np.ptp(values)) or 1.0) * (self.slate.format.size + 1)
        scaled = (values - values.min()) * 10.0 ** math.floor(math.log10(RANGE / span))
        return np.concatenate([[0], scaled.round()]).astype(np.int32)

    def _shortfall(self, first: bool, too_hard: bool) -> str:
        own = binding_rules(self.wishes, first=first)
        which = "lineup" if first else "further lineup"
        advice = f" Loosen {listing(own, 'or')}." if own else ""
        if too_hard:
            return f"The search for the best {which} reached its limit of work.{advice}"
        rules = listing(["the salary cap", "the site's rules", *own])
        return f"No {which} meets {rules}.{advice}"
