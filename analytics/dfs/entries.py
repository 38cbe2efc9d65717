"""Filling in an entries file, around the players who can no longer be moved."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from itertools import cycle

from analytics.dfs.slate import Entry, Lineup, Slate, Wishes
from analytics.dfs.solver import MOST_STEPS, Picker, Solution, Solver
from analytics.errors import InputError
from analytics.words import count


@dataclass(frozen=True)
class Filled:
    # In the file's order. An entry for which no legal lineup exists is left out.
    entries: list[tuple[Entry, Lineup]]
    # What could not be done as asked.
    remarks: list[str]
    # How many of the lineups are only the best that a shorter search found.
    unproven: int


def pins_of(entry: Entry, started: Collection[int]) -> dict[int, int]:
    return {
        place: player
        for place, player in enumerate(entry.players)
        if player is not None and (place in entry.locked or player in started)
    }


def fill_entries(
    slate: Slate,
    wishes: Wishes,
    pick: Picker,
    entries: Sequence[Entry],
    started: Collection[int],
    most: int,
    progress: Callable[[int], None],
) -> Filled:
    """Entries that have the same players pinned share up to `most` lineups, in turn."""
    groups: dict[tuple[tuple[int, int], ...], list[int]] = {}
    for number, entry in enumerate(entries):
        groups.setdefault(tuple(pins_of(entry, started).items()), []).append(number)
    given: dict[int, Lineup] = {}
    made: list[Lineup] = []
    remarks: list[str] = []
    steps, unproven = MOST_STEPS, 0
    plain = Wishes(banned=wishes.banned)

    def solve(pins: dict[int, int], rules: Wishes, wanted: int, alone: bool) -> Solution:
        nonlocal steps, unproven
        try:
            solution = pick(
                Solver(slate, rules, pins),
                wanted,
                () if alone else made,
                lambda found: progress(len(given) + found),
                # One hard group must not starve the others.
                max(steps, MOST_STEPS // 100),
            )
        except InputError as error:
            return Solution([], str(error))
        steps -= solution.steps
        unproven += solution.unproven
        return solution

    loosened = unchanged = repeated = 0
    # Those with the least freedom choose first.
    for pins, numbers in sorted(groups.items(), key=lambda group: -len(group[0])):
        if len(pins) == slate.format.size:
            lineups = [tuple(player for _, player in pins)]
        else:
            wanted = min(most, len(numbers))
            solution = solve(dict(pins), wishes, wanted, alone=False)
            lineups = solution.lineups
            if not lineups and not pins and not made:
                raise InputError(solution.shortfall)
            if not lineups:
                lineups = (
                    solve(dict(pins), wishes, 1, alone=True).lineups
                    or solve(dict(pins), plain, 1, alone=True).lineups
                )
                loosened += len(numbers) if lineups and wishes != plain else 0
                unchanged += 0 if lineups else len(numbers)
            elif solution.shortfall:
                repeated += len(numbers) - len(lineups)
                remarks.append(solution.shortfall)
        made += lineups
        given.update(zip(numbers, cycle(lineups)))
    for number, remark in (
        (repeated, "had to repeat a lineup"),
        (loosened, "could not meet all your rules around the players already locked in"),
        (unchanged, "had no legal swap, so the file leaves that as it is on the site"),
    ):
        if number:
            remarks.append(f"{count(number, 'entry', 'entries')} {remark}.")
    filled = [(entries[number], given[number]) for number in sorted(given)]
    return Filled(filled, list(dict.fromkeys(remarks)), unproven)
