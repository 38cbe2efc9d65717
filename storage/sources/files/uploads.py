"""Lineups as a file that the site accepts."""

from collections.abc import Sequence

from analytics.dfs.slate import Entry, Lineup, Slate
from storage.sources.files.tables import write_csv


def write_lineups(slate: Slate, lineups: Sequence[Lineup]) -> bytes:
    """Write lineups as the CSV that the site takes for new entries."""
    return write_csv([_headers(slate), *(_cells(slate, lineup) for lineup in lineups)])


def write_entries(slate: Slate, filled: Sequence[tuple[Entry, Lineup]]) -> bytes:
    """Write entries with their lineups as the CSV that the site takes for edits."""
    rows = [[*entry.details, *_cells(slate, lineup, entry.locked)] for entry, lineup in filled]
    return write_csv([[*slate.format.entry_headers, *_headers(slate)], *rows])


def _headers(slate: Slate) -> list[str]:
    return [slot.header or slot.name for slot in slate.format.slots]


def _cells(slate: Slate, lineup: Lineup, locked: frozenset[int] = frozenset()) -> list[str]:
    """Ids alone, which both sites take. DraftKings' locked cells go back as they came."""
    return [
        f"{player.name} ({player.id_in(slot)}) (LOCKED)"
        if place in locked and slate.format.site == "DraftKings"
        else player.id_in(slot)
        for place, (slot, player) in enumerate(slate.seats(lineup))
    ]
