"""Making a set of lineups, or filling in an entries file: afresh, by repair, or by late swap."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import cycle
from typing import Literal

from analytics.dfs.changes import EntryChange, change_of, roles_in, seated_like
from analytics.dfs.rules import ExposureCaps, obeys
from analytics.dfs.slate import Entry, Exposure, Lineup, PlayerGroup, PlayerRole, Slate, Wishes
from analytics.dfs.solver import MOST_STEPS, Picker, Solution, Solver
from analytics.errors import InputError
from analytics.words import count, listing

# What to do with the lineups that an entries file already holds.
Mode = Literal["repair", "late-swap", "rebuild"]

# After so many lineups could not take a player, his least exposure is given up.
_MOST_REFUSALS = 8
# One entry's late swap can open a better one to another, so they go round until none is left.
_MOST_ROUNDS = 8


@dataclass(frozen=True, eq=False)
class Approach:
    """How the entries of one kind of contest are filled."""

    # Their places among all the entries.
    numbers: Sequence[int]
    pick: Picker
    # The user's wishes with the contest's usual rules added, which give way where they must.
    usual: Wishes
    # In a late swap, the picker for an entry that holds this lineup now, if it may keep it.
    swap: Callable[[Lineup | None], Picker] | None = None
    # The most players that a swap may leave two entries sharing, unless they shared more before.
    swap_overlap: int | None = None


@dataclass
class Filled:
    """The lineups that entries were given, and how that went."""

    # By place among the entries. One for which no legal lineup exists is left out.
    lineups: dict[int, Lineup] = field(default_factory=dict)
    # What could not be done as asked.
    remarks: list[str] = field(default_factory=list)
    # How many of the lineups are only the best that a shorter search found.
    unproven: int = 0
    # The entries that already held players, and how those that changed did.
    revised: Collection[int] = ()
    changes: dict[int, EntryChange] = field(default_factory=dict)


def pins_of(entry: Entry, started: Collection[int]) -> dict[int, int]:
    """Find the players who can no longer be moved, by their slot's place."""
    return {
        place: player
        for place, player in enumerate(entry.players)
        if player is not None and (place in entry.locked or player in started)
    }


def is_blank(entry: Entry, started: Collection[int]) -> bool:
    """Tell whether an entry has open slots, and nobody in any of them."""
    named = sum(player is not None for player in entry.players)
    return named == len(pins_of(entry, started)) < len(entry.players)


def make_lineups(
    slate: Slate, wishes: Wishes, approach: Approach, progress: Callable[[int], None]
) -> Filled:
    """Make a different lineup for each of the approach's numbers, as far as the rules allow."""
    blank = [Entry((), (None,) * slate.format.size)] * len(approach.numbers)
    filler = _Filler(slate, wishes, [approach], blank, (), frozenset(), progress)
    if shortfall := filler.build(approach.numbers):
        found = f"I found only {len(filler.given)} of {len(blank)}."
        filler.filled.remarks.append(f"{found} {shortfall}")
    return filler.finish()


def fill_entries(
    slate: Slate,
    wishes: Wishes,
    approaches: Sequence[Approach],
    entries: Sequence[Entry],
    started: Collection[int],
    mode: Mode,
    most: int,
    progress: Callable[[int], None],
    tolerated: frozenset[int] = frozenset(),
) -> Filled:
    """Give each entry a lineup. New ones with the same players pinned share up to `most`, in turn.

    The `tolerated` are banned players whom an entry may keep, though none may add them.
    """
    filler = _Filler(slate, wishes, approaches, entries, started, tolerated, progress)
    new = {n for n, entry in enumerate(entries) if mode == "rebuild" or is_blank(entry, started)}
    filler.revise([n for n in range(len(entries)) if n not in new], mode == "late-swap")
    turns: list[tuple[list[int], list[int]]] = []
    for approach in approaches:
        # Those with the least freedom choose first.
        alike = filler.by_pins([number for number in approach.numbers if number in new])
        for numbers in sorted(alike, key=lambda numbers: -len(filler.pins[numbers[0]])):
            shortfall = filler.build(numbers[:most])
            made = [number for number in numbers if number in filler.given]
            if shortfall and made:
                filler.filled.remarks.append(shortfall)
                filler.repeated += len(numbers) - len(made)
            elif shortfall:
                made = filler.build_loosely(approach, numbers)
            turns.append((numbers, made))
    filled = filler.finish()
    for numbers, made in turns:
        filled.lineups.update(zip(numbers, cycle([filled.lineups[number] for number in made])))
    filled.lineups = dict(sorted(filled.lineups.items()))
    before = entries
    for _ in range(_MOST_ROUNDS if mode == "late-swap" and most >= len(entries) else 0):
        now = [replace(e, players=filled.lineups.get(n, e.players)) for n, e in enumerate(entries)]
        if now == list(before):
            break
        filler, before = _Filler(slate, wishes, approaches, now, started, tolerated, progress), now
        filler.revise(list(filled.lineups), swapping=True)
        filled.lineups |= filler.finish().lineups
    for number in sorted(filled.lineups.keys() - new):
        if change := change_of(slate, entries[number], filled.lineups[number]):
            filled.changes[number] = change
    return filled


class _Filler:
    def __init__(
        self,
        slate: Slate,
        wishes: Wishes,
        approaches: Sequence[Approach],
        entries: Sequence[Entry],
        started: Collection[int],
        tolerated: frozenset[int],
        progress: Callable[[int], None],
    ) -> None:
        self._slate, self._wishes, self._entries = slate, wishes, entries
        self._tolerated, self._progress = tolerated, progress
        self._approach = {number: each for each in approaches for number in each.numbers}
        self.pins = [pins_of(entry, started) for entry in entries]
        self.filled = Filled()
        self.given = self.filled.lineups
        # Entries that held a lineup, and the players of those still to be revised.
        self._revised: set[int] = set()
        self._pending: dict[int, tuple[int | None, ...]] = {}
        self._swapping = False
        self._steps = MOST_STEPS
        self.repeated = self._loosened = self._stuck = 0
        bans = tuple(group for group in wishes.groups if group.most == 0 and not group.when)
        self._bans_only = Wishes(banned=wishes.banned, groups=bans)

    def by_pins(self, numbers: Sequence[int]) -> list[list[int]]:
        alike: dict[object, list[int]] = {}
        for number in numbers:
            alike.setdefault(tuple(self.pins[number].items()), []).append(number)
        return list(alike.values())

    def build(self, numbers: Sequence[int]) -> str | None:
        """Give new lineups to entries with the same pins, or say why some have none."""
        pins = self.pins[numbers[0]]
        if len(pins) == self._slate.format.size:
            self.given.update(dict.fromkeys(numbers, tuple(pins.values())))
            return None
        solution = self._new(numbers, ())
        if not solution.lineups and not pins and not self.given:
            raise InputError(solution.shortfall)
        self.given.update(zip(numbers, solution.lineups, strict=False))
        return solution.shortfall

    def build_loosely(self, approach: Approach, numbers: Sequence[int]) -> list[int]:
        """Give the first of these entries a lineup that keeps at least the bans."""
        for rules in (_unlimited(self._wishes), self._bans_only):
            if found := self._solve(numbers[0], rules, approach.pick, apart=False).lineups:
                self.given[numbers[0]] = found[0]
                self._loosened += len(numbers) * (self._wishes != self._bans_only)
                return [numbers[0]]
        self._stuck += len(numbers)
        return []

    def revise(self, numbers: Sequence[int], swapping: bool) -> None:
        """Keep the lineups that break no rule and repair the rest, or swap any for a better."""
        self._revised, self._swapping = set(numbers), swapping
        for number in numbers:
            lineup = self._entries[number].lineup
            is_locked = len(self.pins[number]) == self._slate.format.size
            if lineup and (is_locked or (not swapping and self._may_keep(number, lineup))):
                self.given[number] = lineup
            else:
                self._pending[number] = self._entries[number].players
        repaired: dict[object, Lineup] = {}
        for number in list(self._pending):
            before = self._pending.pop(number)
            # Entries that were the same on purpose stay the same.
            twin = (before, self._approach[number], *self.pins[number])
            if twin not in repaired or not self._may_keep(number, repaired[twin]):
                if (lineup := self._revision(number)) is None:
                    self._stuck += 1
                    continue
                repaired[twin] = lineup
            self.given[number] = repaired[twin]

    def finish(self) -> Filled:
        """Meet the least exposures, and sum up what could not be done."""
        floors = sorted((e for e in self._wishes.exposures if e.least), key=lambda e: -e.least)
        for floor in floors:
            self._top_up(floor, floors)
        remarks = self.filled.remarks
        if short := [
            f"{self._slate.players[floor.who.player].name} (in {uses}, not {floor.least})"
            for floor in floors
            if (uses := self._uses(floor.who)) < floor.least
        ]:
            remarks.append(f"I could not reach the least exposure of {listing(short, most=5)}.")
        for number, remark in (
            (self.repeated, "had to repeat a lineup"),
            (self._loosened, "could not meet all your rules around the players already locked in"),
            (self._stuck, "had no legal swap, so the file leaves that as it is on the site"),
        ):
            if number:
                remarks.append(f"{count(number, 'entry', 'entries')} {remark}.")
        lineups, remarks = dict(sorted(self.given.items())), list(dict.fromkeys(remarks))
        return Filled(lineups, remarks, self.filled.unproven, self._revised)

    def _revision(self, number: int) -> Lineup | None:
        entry, swap = self._entries[number], self._approach[number].swap
        if self._swapping and swap:
            held = entry.lineup if entry.lineup and self._may_keep(number, entry.lineup) else None
            varied = self._attempts(number, self._swap_rules(number))
            for rules, apart in dict.fromkeys((*varied, *self._attempts(number, self._wishes))):
                if found := self._solve(number, rules, swap(held), apart=apart).lineups:
                    return seated_like(self._slate, found[0], entry.players, self.pins[number])
        for rules in dict.fromkeys((self._wishes, _unlimited(self._wishes), self._bans_only)):
            if lineup := self._repair(number, entry.players, rules):
                self._loosened += rules != self._wishes
                return lineup
        return None

    def _swap_rules(self, number: int) -> Wishes:
        """Keep a swap from undoing a least exposure, or making the entries more alike."""
        wishes, own = self._wishes, self._entries[number].players
        others = (self._pending | self.given).values()
        kept = [
            PlayerGroup(frozenset([floor.who]), 1)
            for floor in wishes.exposures
            if floor.who.is_in(own)
            and floor.who.player not in wishes.banned
            and sum(map(floor.who.is_in, others)) < floor.least
        ]
        wishes = replace(wishes, groups=(*kept, *wishes.groups))
        if wishes.overlap is None and (usual := self._approach[number].swap_overlap):
            shared = (len({*own} & {*other}) for other in self._rivals(number).values())
            return replace(wishes, overlap=max(usual, max(shared, default=0)))
        return wishes

    def _repair(self, number: int, before: Sequence[int | None], wishes: Wishes) -> Lineup | None:
        """Find the best of the lineups that keep as many of the players as the rules allow."""
        pins, pick = self.pins[number], self._approach[number].pick
        gone = (wishes.banned - self._tolerated) | set(pins.values())
        members = frozenset(who for who in roles_in(self._slate, before) if who.player not in gone)
        for kept in range(len(members), -1, -1):
            keeping = replace(wishes, groups=(PlayerGroup(members, kept), *wishes.groups))
            if kept == len(members) and not (wishes.appearances or wishes.exposures):
                # Locks say the same with a far smaller diagram, but are exempt from exposure.
                keeping = replace(keeping, locked=wishes.locked | {who.player for who in members})
            for rules, apart in self._attempts(number, keeping):
                if found := self._solve(number, rules, pick, apart=apart).lineups:
                    return seated_like(self._slate, found[0], before, pins)
        return None

    def _attempts(self, number: int, wishes: Wishes) -> Iterator[tuple[Wishes, bool]]:
        """The usual rule on defences, and being unlike the others, are worth no further change."""
        if self._approach[number].usual.defence_apart and not wishes.defence_apart:
            yield replace(wishes, defence_apart=True), True
        yield wishes, True
        if wishes.overlap is None and self._rivals(number):
            yield wishes, False

    def _top_up(self, floor: Exposure, floors: Sequence[Exposure]) -> None:
        """Make the last lineups again with this player, until he is in enough."""
        if floor.who.player in self._wishes.banned:
            return
        refused: set[int] = set()
        refusals = 0
        while (missing := floor.least - self._uses(floor.who)) > 0 and refusals < _MOST_REFUSALS:
            # Each lineup keeps the players who have none to spare.
            spare = {each.who: self._uses(each.who) - each.least for each in floors}
            needs = {
                number: [floor.who, *(w for w in spare if spare[w] <= 0 and w.is_in(lineup))]
                for number, lineup in self.given.items()
                if not floor.who.is_in(lineup) and number not in refused
            }
            if not needs:
                return
            order = sorted(needs, key=lambda n: (self._is_untouched(n), len(needs[n]), -n))
            first = order[0]
            groups = tuple(PlayerGroup(frozenset([who]), 1) for who in needs[first])
            if first in self._revised:
                alike = [first]
                is_done = self._repair_again(first, groups)
            else:
                like_first = (needs[first], self.pins[first], self._approach[first], False)
                alike = [
                    n
                    for n in order
                    if (needs[n], self.pins[n], self._approach[n], n in self._revised) == like_first
                ]
                most = min([missing, *(number for number in spare.values() if number > 0)])
                is_done = self._build_again(sorted(alike[:most]), groups)
            if not is_done:
                refused.update(alike)
                refusals += 1

    def _repair_again(self, number: int, groups: tuple[PlayerGroup, ...]) -> bool:
        held = self.given.pop(number)
        wishes = replace(self._wishes, groups=(*groups, *self._wishes.groups))
        lineup = self._repair(number, held, wishes)
        self.given[number] = lineup or held
        return lineup is not None

    def _build_again(self, numbers: Sequence[int], groups: tuple[PlayerGroup, ...]) -> bool:
        """Replace as many of these lineups as can be. Those that stay count against the new."""
        while numbers:
            held = {number: self.given.pop(number) for number in numbers}
            found = self._new(numbers, groups).lineups
            if len(found) == len(numbers):
                self.given.update(zip(numbers, found, strict=True))
                return True
            self.given.update(held)
            numbers = numbers[len(numbers) - len(found) :]
        return False

    def _new(self, numbers: Sequence[int], groups: tuple[PlayerGroup, ...]) -> Solution:
        approach = self._approach[numbers[0]]
        usual = replace(approach.usual, groups=(*groups, *approach.usual.groups))
        solution = self._solve(numbers[0], usual, approach.pick, len(numbers))
        if not solution.lineups and usual.defence_apart != self._wishes.defence_apart:
            allowing = replace(usual, defence_apart=False)
            return self._solve(numbers[0], allowing, approach.pick, len(numbers))
        return solution

    def _solve(
        self, number: int, wishes: Wishes, pick: Picker, wanted: int = 1, *, apart: bool = True
    ) -> Solution:
        """With `apart`, the lineups differ from the others of their contest."""
        rivals = self._rivals(number) if apart else {}
        others = tuple(each for n, each in (self._pending | self.given).items() if n not in rivals)
        rules = replace(self._own(number, wishes), elsewhere=others)
        try:
            solution = pick(
                Solver(self._slate, rules, self.pins[number]),
                wanted,
                list(rivals.values()),
                lambda found: self._progress(len(self.given) + found),
                # One hard entry must not starve the others.
                max(self._steps, MOST_STEPS // 100),
            )
        except InputError as error:
            return Solution([], str(error))
        self._steps -= solution.steps
        self.filled.unproven += solution.unproven
        return solution

    def _may_keep(self, number: int, lineup: Lineup) -> bool:
        wishes, pins = self._own(number, self._wishes), self.pins[number]
        if wishes.overlap is not None:
            given = (other for n, other in self._rivals(number).items() if n in self.given)
            shared = (len({*lineup} & {*other}) for other in given)
            if max(shared, default=0) > wishes.overlap:
                return False
        caps = ExposureCaps(self._slate, wishes, pins.values())
        return obeys(self._slate, wishes, lineup, pins) and caps.allow(
            lineup, [*self.given.values()]
        )

    def _own(self, number: int, wishes: Wishes) -> Wishes:
        """An entry that is being revised may keep the tolerated players whom it has."""
        if number not in self._revised:
            return wishes
        return replace(
            wishes, banned=wishes.banned - (self._tolerated & {*self._entries[number].players})
        )

    def _rivals(self, number: int) -> Mapping[int, Lineup]:
        """Find the contest's other lineups. A late swap also counts those still to be revised."""
        # Entries that were the same on purpose stay so, and are no rivals.
        rivals, own = {}, self._entries[number].lineup
        for other in self._approach[number].numbers:
            held = self._entries[other].lineup
            if other in self.given:
                rivals[other] = self.given[other]
            elif self._swapping and other in self._pending and held and held != own:
                rivals[other] = held
        return rivals

    def _uses(self, who: PlayerRole) -> int:
        return sum(map(who.is_in, self.given.values()))

    def _is_untouched(self, number: int) -> bool:
        return number in self._revised and self.given[number] == self._entries[number].players


def _unlimited(wishes: Wishes) -> Wishes:
    """Drop the rules that set one lineup against the others."""
    return replace(wishes, overlap=None, appearances=None, exposures=())
