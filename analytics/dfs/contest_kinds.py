"""Which kinds of contest an entries file holds, going by their names."""

import re
from collections.abc import Mapping, Sequence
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


@dataclass(frozen=True)
class EntryBatch:
    """Entries that are played as one contest, as they are in contests of one kind."""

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


def batches_of(
    slate: Slate, entries: Sequence[Entry], told: Mapping[str, str], fallback: str | None
) -> list[EntryBatch]:
    """Sort entries by their contest's kind: the one `told` for its id, else the one in its name.

    Cash games come first, since they need the best players most.
    """
    numbers: dict[str, list[int]] = {}
    names: dict[str, str] = {}
    for number, entry in enumerate(entries):
        contest_id, name = contest_of(slate, entry)
        numbers.setdefault(contest_id, []).append(number)
        names.setdefault(contest_id, name)
    batches: list[EntryBatch] = []
    for contest_id, own in numbers.items():
        preset = told.get(contest_id) or preset_named(names[contest_id]) or fallback
        batch = EntryBatch(preset, tuple(own), {contest_id: names[contest_id]})
        for place, other in enumerate(batches):
            if other.preset == preset and len(other.numbers) + len(own) <= MOST_ENTRIES:
                contests = {**other.contests, **batch.contests}
                batches[place] = EntryBatch(preset, (*other.numbers, *own), contests)
                break
        else:
            batches.append(batch)
    return sorted(batches, key=lambda batch: "tournament" in (batch.preset or "tournament"))
