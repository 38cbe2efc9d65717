"""Tables as people upload them: CSV or xlsx, also zipped or gzipped.

sheet = read_sheets(name, content)[0]
table = sheet.table({"name": ("Name", "Player"), "points": ("Points",)}, ["name", "points"])
[(row.text("name"), row.number("points")) for row in table.rows]
"""

import csv
import io
import math
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from analytics.errors import InputError
from analytics.words import listing
from storage.sources.files.formats import MAX_COLUMNS, SheetLine, TooBigError, tables_in

MAX_BYTES = 20 * 2**20
MAX_ROWS = 20_000
_MAX_PEEKED_BYTES = 2 * MAX_BYTES
# Cells, not bytes, are what takes memory.
MAX_CELLS = 1_000_000
# How far down a header may stand.
HEADER_ROWS = 50

_BLANKS = frozenset({"", "-", "--", "\u2013", "\u2014", "na", "n/a", "#n/a", "nan", "null", "none"})
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?")
_GROUPED_WITH_DOTS = re.compile(r"[-+]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?")


def heading(text: str) -> str:
    """Reduce a column's name to lower-case letters and digits."""
    return _NOT_ALPHANUMERIC.sub("", text.casefold())


# Not frozen, which would triple the cost of making one.
@dataclass(slots=True)
class Row:
    """One line of an uploaded table, whose cells are read by field."""

    sheet: "Sheet"
    line: int
    cells: list[str]
    columns: Mapping[str, int]

    def text(self, column: str | int) -> str:
        """Return the cell of a field or at a place; empty where the table or the row has none."""
        place = column if isinstance(column, int) else self.columns.get(column)
        return self.cells[place] if place is not None and place < len(self.cells) else ""

    def number(self, column: str | int, *, whole: bool = False) -> float | None:
        """Read a cell such as "$6,300", "34.5%" or "12,5" as a number; None for a blank or NA.

        `whole` says that the column has no fractions, so that "6.300" is in the thousands.
        """
        text = plain = self.text(column)
        if not (text if whole else text.replace(".", "", 1)).isdecimal():
            if text.casefold() in _BLANKS:
                return None
            plain = _bare_number(text, whole, self.sheet.decimal_comma)
        try:
            value = float(plain)
        except ValueError:
            value = math.nan
        if not math.isfinite(value):
            raise self.fault(f'"{text[:40]}" is not a number')
        return value

    def place_from(self, other: "Row") -> str:
        """Name this row's line, and its sheet too where `other` is on a different one."""
        if self.sheet is other.sheet:
            return f"line {self.line}"
        return f"line {self.line} of {self.sheet.name}"

    def fault(self, problem: str, step: str = "Correct or delete that line.") -> InputError:
        """Make an error that names this line, its problem and the next step."""
        return InputError(f"{self.sheet.name}, line {self.line}: {problem}. {step}")


@dataclass(frozen=True)
class SheetTable:
    """The rows under one header of an uploaded sheet."""

    # Every column's `heading`, and the place of each field that was found.
    headings: list[str]
    columns: Mapping[str, int]
    # Those under the header with anything in a field's column.
    rows: list[Row]
    sheet: "Sheet"
    # The header as it was typed.
    header: SheetLine

    def refuse_side_by_side(self, field: str) -> None:
        """Raise InputError if the field's column comes twice, as only the first would be read."""
        place = self.columns[field]
        if self.headings.count(self.headings[place]) > 1:
            raise InputError(
                f'{self.sheet.name} has two "{self.header[1][place][:40]}" columns. Put its tables'
                " one below the other, or each on a sheet of its own."
            )


@dataclass(frozen=True, eq=False)
class Sheet:
    """The lines of one CSV file, or of one sheet of a workbook."""

    name: str
    # Cells are stripped. Empty lines, and empty cells at the end of a line, are left out.
    # A packed file of another format has no lines.
    lines: list[SheetLine]
    # Whether numbers such as "12,5" occur, which settles what "12,500" means.
    decimal_comma: bool = False

    def find_table(
        self, fields: Mapping[str, Sequence[str]], required: Collection[str]
    ) -> SheetTable | None:
        """Find the table under the first line that has a column for each required field.

        `fields` gives the names that each one's column may have, the preferred first.
        """
        for index, (number, cells) in enumerate(self.lines[:HEADER_ROWS]):
            columns = _columns(cells, fields)
            if all(field in columns for field in required):
                below = (Row(self, n, each, columns) for n, each in self.lines[index + 1 :])
                rows = [r for r in below if r.cells != cells and any(map(r.text, columns))]
                return SheetTable([*map(heading, cells)], columns, rows, self, (number, cells))
        return None

    def table(
        self, fields: Mapping[str, Sequence[str]], required: Collection[str], step: str = ""
    ) -> SheetTable:
        """Find a table, or raise an InputError that names the missing columns and then `step`."""
        if table := self.find_table(fields, required):
            return table
        missing = min(
            (
                [field for field in required if field not in columns]
                for columns in (_columns(cells, fields) for _, cells in self.lines[:HEADER_ROWS])
            ),
            key=len,
        )
        names = listing([f'"{fields[field][0]}"' for field in missing], "or")
        raise InputError(f"{self.name} has no {names} column. {step or 'Check its header line.'}")


def read_sheets(
    name: str,
    content: bytes,
    *,
    max_bytes: int = MAX_BYTES,
    max_rows: int = MAX_ROWS,
    top: int | None = None,
) -> list[Sheet]:
    """Read every table in an upload: at least one. The limits hold for all of them, unpacked.

    Packed files of other formats come last, without lines, so that a reply can name them.
    """
    sheets: list[Sheet] = []
    rows_left, cells_left = max_rows, MAX_CELLS
    for sheet_name, source in tables_in(name, content, max_bytes):
        if source is None:
            sheets.append(Sheet(sheet_name, []))
            continue
        lines = []
        for number, cells in islice(source, top):
            while cells and not cells[-1]:
                cells.pop()
            width = len(cells)
            rows_left, cells_left = rows_left - 1, cells_left - width
            if rows_left < 0:
                raise TooBigError(name, f"{max_rows:,} rows")
            if width > MAX_COLUMNS:
                raise TooBigError(name, f"{MAX_COLUMNS} columns")
            if cells_left < 0:
                raise TooBigError(name, f"{MAX_CELLS:,} cells")
            if any(stripped := list(map(str.strip, cells))):
                lines.append((number, stripped))
        if lines:
            sheets.append(Sheet(sheet_name, lines, _has_decimal_comma(lines)))
    if not any(sheet.lines for sheet in sheets):
        raise InputError(f"{name} holds no table. Upload a CSV or xlsx file.")
    return sheets


def read_tops(name: str, content: bytes) -> list[Sheet]:
    """Read the first lines of every table in an upload: enough to tell what kind it is."""
    return read_sheets(name, content, max_bytes=_MAX_PEEKED_BYTES, top=4 * HEADER_ROWS)


def write_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """Write rows as CSV, keeping as text any cell that a spreadsheet would run as a formula."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [f"'{c}" if isinstance(c, str) and c.startswith(tuple("=+-@\t\r")) else c for c in row]
        for row in rows
    )
    return text.getvalue().encode()


def _columns(cells: Sequence[str], fields: Mapping[str, Sequence[str]]) -> dict[str, int]:
    places = {heading(cell): place for place, cell in reversed(list(enumerate(cells)))}
    found = {
        field: [places[key] for key in map(heading, names) if key in places]
        for field, names in fields.items()
    }
    return {field: options[0] for field, options in found.items() if options}


def _bare_number(text: str, whole: bool, decimal_comma: bool) -> str:
    plain = re.sub(r"[\s$%'\u2019]", "", text).replace("\u2212", "-")
    if _GROUPED_WITH_DOTS.fullmatch(plain) and (whole or "," in plain):
        plain = plain.replace(".", "")
    elif _GROUPED.fullmatch(plain) and (whole or "." in plain or not decimal_comma):
        plain = plain.replace(",", "")
    return plain.replace(",", ".")


def _has_decimal_comma(lines: Sequence[SheetLine]) -> bool:
    numbers = (cell for _, cells in lines[:1000] for cell in cells if "," in cell)
    return any(re.fullmatch(r"-?\d+,(\d\d?|\d{4,})", cell) for cell in numbers)
