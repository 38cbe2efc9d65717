"""Which kinds of contest an entries file holds, going by their names."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from analytics.dfs.contest import MOST_ENTRIES
from analytics.dfs.slate import Entry, Slate

# Each preset and what the sites call it. "$50K Double Up" is no tournament, so that comes last.
_NAMES = {
    "double-up": r"double[\s-]*up|\bdouble\b(?![\s-]*(bubble|spy|team))|\b2x\b|\bcash game",
    "fifty-fifty": r"\b50\s*[/-]\s*50|fifty",
    "head-to-head": r"head[\s-]*(to|2)[\s-]*head|\bh2h\b|\bvs\.? \w+$|\b1v1\b",
    "triple-up": r"triple[\s-]*up|\b3x\b",
    "quintuple-up": r"(quadruple|quintuple)[\s-]*up|\b(4|5|10)x\b",
    "tournament": r"tourn|\bgpp\b|\$[\d.,]+ ?[km]\b|to 1st|million|entry max|winner take|satellite",
}
# Each field takes a second or so, and tens of megabytes.
_MOST_SIMULATED = 6


@dataclass(frozen=True)
class EntryBatch:
    """The entries of one contest, or of several of a kind that are played as one."""

    # A key of PRESETS, or None where nothing tells.
    preset: str | None
    numbers: tuple[int, ...]
    # The contests' names, by id.
    contests: Mapping[str, str]


def preset_named(name: str) -> str | None:
    """Tell a contest's kind from its name, as a key of PRESETS."""
    return next((key for key, words in _NAMES.items() if re.search(words, name[:200], re.I)), None)


def contest_of(slate: Slate, entry: Entry) -> tuple[str, str]:
    """Find the id and the name of an entry's contest."""
    first, second = entry.details[1:3]
    name, contest_id = (first, second) if slate.format.site == "DraftKings" else (second, first)
    return contest_id or name, name


def fees_of(entries: Sequence[Entry]) -> list[float]:
    """Read each entry's fee, which is the last of its details, or none unless all have one."""
    cells = [re.sub(r"[$,\s]", "", entry.details[-1]).casefold() for entry in entries]
    fees = ["0" if cell == "free" else cell for cell in cells]
    are_known = all(re.fullmatch(r"\d{1,6}(\.\d+)?", fee) for fee in fees)
    return [float(fee) for fee in fees] if are_known else []


def batches_of(slate: Slate, entries: Sequence[Entry], told: Mapping[str, str]) -> list[EntryBatch]:
    """Sort entries by contest, whose kind is the one `told` for its id, else the one in its name.

    Too many contests to simulate are joined by kind and fee, or else by kind. Cash games come
    first and then the dearest, since they need the best players most.
    """
    numbers: dict[str, list[int]] = {}
    for number, entry in enumerate(entries):
        numbers.setdefault(contest_of(slate, entry)[0], []).append(number)
    batches = []
    for contest_id, own in numbers.items():
        name = contest_of(slate, entries[own[0]])[1]
        preset = told.get(contest_id) or preset_named(name)
        batches.append(EntryBatch(preset, tuple(own), {contest_id: name}))

    def fee(batch: EntryBatch) -> float:
        return max(fees_of([entries[batch.numbers[0]]]), default=0.0)

    batches.sort(key=lambda batch: ("tournament" in (batch.preset or "tournament"), -fee(batch)))
    for likeness in (lambda batch: (batch.preset, fee(batch)), lambda batch: batch.preset):
        if len(batches) > _MOST_SIMULATED:
            batches = _joined(batches, likeness)
    return batches


def _joined(
    batches: Sequence[EntryBatch], likeness: Callable[[EntryBatch], object]
) -> list[EntryBatch]:
    joined: list[EntryBatch] = []
    for batch in batches:
        for place, other in enumerate(joined):
            numbers = (*other.numbers, *batch.numbers)
            if likeness(other) == likeness(batch) and len(numbers) <= MOST_ENTRIES:
                contests = {**other.contests, **batch.contests}
                joined[place] = EntryBatch(batch.preset, numbers, contests)
                break
        else:
            joined.append(batch)
    return joined
