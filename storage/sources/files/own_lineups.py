"""Lineups that a user brings: an upload file or an entries file."""

from analytics.dfs.slate import Lineup, Slate
from analytics.errors import InputError
from analytics.league.names import NameIndex
from storage.sources.files.salaries import id_in_cell
from storage.sources.files.tables import HEADER_ROWS, Row, Sheet, heading, read_sheets

# Other names for a slot's column.
_ALIKE = {"dst": "def", "d": "def", "mvp15xpoints": "cpt", "mvp": "cpt", "anyflex": "flex"}


def read_lineups(name: str, content: bytes, slate: Slate) -> list[Lineup]:
    """Read a user's lineups for a slate, by the site's ids or by name."""
    rules, names = slate.format, NameIndex(slate.players)
    ids = {p.id_in(slot): index for index, p in enumerate(slate.players) for slot in rules.slots}

    def player(row: Row, cell: str) -> int:
        if (index := ids.get(id_in_cell(cell))) is not None:
            return index
        if len(found := names.matches(cell[:100])) == 1:
            return slate.players.index(found[0])
        step = "Send its salary file too, and check that no spreadsheet has reformatted the ids."
        raise row.fault(f'"{cell[:40]}" is not one player on this slate', step)

    lineups = []
    for row, cells in (
        each for sheet in read_sheets(name, content) for each in _rows(sheet, slate)
    ):
        if not all(cells):
            raise row.fault("the lineup has an empty slot")
        lineup = tuple(player(row, cell) for cell in cells)
        if fault := slate.fault_in(lineup):
            raise row.fault(f"the site would refuse this lineup, as {fault}")
        lineups.append(lineup)
    if not lineups:
        slots = ", ".join(slot.name for slot in rules.slots)
        raise InputError(
            f"{name} has no {rules.site} {rules.name} lineups. It needs the columns {slots},"
            " and a lineup on each line."
        )
    return lineups


def _rows(sheet: Sheet, slate: Slate) -> list[tuple[Row, list[str]]]:
    wanted = [_slot(slot.name) for slot in slate.format.slots]
    for index, (_, header) in enumerate(sheet.lines[:HEADER_ROWS]):
        places: dict[str, list[int]] = {}
        for place, cell in enumerate(header):
            places.setdefault(_slot(cell), []).append(place)
        if all(len(places.get(slot, ())) == wanted.count(slot) for slot in wanted):
            columns = [places[slot].pop(0) for slot in wanted]
            rows = [Row(sheet, *line, {}) for line in sheet.lines[index + 1 :] if line[1] != header]
            return [(row, cells) for row in rows if any(cells := [row.text(c) for c in columns])]
    return []


def _slot(text: str) -> str:
    """The same for RB, RB2 and RB.1."""
    name = heading(text).rstrip("0123456789")
    return _ALIKE.get(name, name)
