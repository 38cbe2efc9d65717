"""What a reader took from an upload and what it left, for the reply to say."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from analytics.words import listing
from storage.sources.files.tables import Row, Sheet, SheetTable

_MOST_NAMED = 12
_LONGEST_NAME = 60
# Above the header, a line with fewer cells is a title.
_CELLS_OF_DATA = 3


@dataclass(frozen=True)
class Reading:
    """The sheets, columns and lines of an upload that were read, and those that were not.

    Sheets are those of a workbook, or the files of a zip.
    """

    sheets: tuple[str, ...] = ()
    unread_sheets: tuple[str, ...] = ()
    columns: tuple[str, ...] = ()
    unread_columns: tuple[str, ...] = ()
    # The sheet's name, and the line's number.
    unread_lines: tuple[tuple[str, int], ...] = ()

    def warnings(self) -> list[str]:
        """Name the sheets that were left out, for a reply's facts."""
        if not self.unread_sheets:
            return []
        return [f"Not read, as I found no table of this kind there: {_named(self.unread_sheets)}."]

    def notes(self) -> list[str]:
        """Say which sheets, columns and lines were read and which not, for a reply's notes."""
        notes = []
        several = len(self.sheets) + len(self.unread_sheets) > 1
        if several:
            notes.append(f"Read: {_named(self.sheets)}.")
        if self.columns:
            notes.append(f"Columns used: {_named(self.columns, most=30)}.")
        if self.unread_columns:
            notes.append(f"Columns not used: {_named(self.unread_columns)}.")
        for sheet in self.sheets:
            if lines := [str(line) for name, line in self.unread_lines if name == sheet]:
                place = f" in {sheet}" if several else ""
                notes.append(f"Lines skipped{place}: {_named(lines)}.")
        return notes


def reading_of(
    sheets: Sequence[Sheet], tables: Sequence[SheetTable], rows: Iterable[Row] | None = None
) -> Reading:
    """Compare all of an upload's `sheets` with the `tables` and `rows` that a reader took.

    A table's `columns` count as read, and so do all its rows unless `rows` is given.
    """
    if rows is None:
        rows = (row for table in tables for row in table.rows)
    taken = {(row.sheet, row.line) for row in rows}
    columns: list[str] = []
    unread_columns: list[str] = []
    unread_lines = []
    for table in tables:
        header_line, titles = table.header
        for place, title in enumerate(titles):
            if place in table.columns.values():
                columns.append(title)
            elif title:
                unread_columns.append(title)
        for line, cells in table.sheet.lines:
            is_title = line < header_line and sum(map(bool, cells)) < _CELLS_OF_DATA
            if (table.sheet, line) not in taken and cells != titles and not is_title:
                unread_lines.append((table.sheet.name, line))
    read = {table.sheet for table in tables}
    return Reading(
        tuple(sheet.name for sheet in sheets if sheet in read),
        tuple(sheet.name for sheet in sheets if sheet not in read),
        tuple(dict.fromkeys(columns)),
        tuple(dict.fromkeys(unread_columns)),
        tuple(unread_lines),
    )


def _named(names: Sequence[str], most: int = _MOST_NAMED) -> str:
    # A sheet's title ends its name, so a long one loses its start.
    return listing([name[-_LONGEST_NAME:] for name in names], most=most)
