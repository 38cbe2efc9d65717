"""Tables as people upload them: CSV or xlsx, also zipped or gzipped.

sheet = read_sheets(name, content)[0]
table = sheet.table({"name": ("Name", "Player"), "points": ("Points",)}, ["name", "points"])
[(row.text("name"), row.number("points")) for row in table.rows]
"""

import csv
import gzip
import io
import math
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import PurePosixPath
from typing import IO

from analytics.errors import InputError
from analytics.words import listing

MAX_BYTES = 20 * 2**20
MAX_ROWS = 20_000
_MAX_PEEKED_BYTES = 2 * MAX_BYTES
MAX_COLUMNS = 500
MAX_SHEETS = 20
# How far down a header may stand.
HEADER_ROWS = 50

_BLANKS = frozenset({"", "-", "--", "\u2013", "\u2014", "na", "n/a", "#n/a", "nan", "null", "none"})
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?")
_GROUPED_WITH_DOTS = re.compile(r"[-+]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?")

# A line's number, and its cells.
Line = tuple[int, list[str]]


def heading(text: str) -> str:
    """A column's name without its letter case, spaces or punctuation."""
    return re.sub(r"[\W_]+", "", text.casefold())


@dataclass(frozen=True, slots=True)
class Row:
    sheet: "Sheet"
    line: int
    cells: list[str]
    columns: Mapping[str, int]

    def text(self, column: str | int) -> str:
        """The cell of a field, or at a place. Empty where the table or the row has none."""
        place = column if isinstance(column, int) else self.columns.get(column)
        return self.cells[place] if place is not None and place < len(self.cells) else ""

    def number(self, column: str | int, *, whole: bool = False) -> float | None:
        """Reads "$6,300", "34.5%" and "12,5"; None for a blank or NA.

        `whole` says that the column has no fractions, so that "6.300" is in the thousands.
        """
        text = self.text(column)
        if text.casefold() in _BLANKS:
            return None
        plain = re.sub(r"[\s$%'\u2019]", "", text).replace("\u2212", "-")
        if _GROUPED_WITH_DOTS.fullmatch(plain) and (whole or "," in plain):
            plain = plain.replace(".", "")
        elif _GROUPED.fullmatch(plain) and (whole or "." in plain or not self.sheet.decimal_comma):
            plain = plain.replace(",", "")
        try:
            value = float(plain.replace(",", "."))
        except ValueError:
            value = math.nan
        if not math.isfinite(value):
            raise self.fault(f'"{text[:40]}" is not a number')
        return value

    def fault(self, problem: str, step: str = "Correct or delete that line.") -> InputError:
        return InputError(f"{self.sheet.name}, line {self.line}: {problem}. {step}")


@dataclass(frozen=True)
class Table:
    # Every column's `heading`, and the place of each field that was found.
    headings: list[str]
    columns: Mapping[str, int]
    # Those under the header with anything in a field's column.
    rows: list[Row]


@dataclass(frozen=True, eq=False)
class Sheet:
    name: str
    # Cells are stripped, and empty lines left out.
    lines: list[Line]
    # Whether numbers such as "12,5" occur, which settles what "12,500" means.
    decimal_comma: bool = False

    def find_table(
        self, fields: Mapping[str, Sequence[str]], required: Collection[str]
    ) -> Table | None:
        """The table under the first line that has a column for each required field.

        `fields` gives the names that each one's column may have, the preferred first.
        """
        for index, (_, cells) in enumerate(self.lines[:HEADER_ROWS]):
            columns = _columns(cells, fields)
            if all(field in columns for field in required):
                rows = [Row(self, *line, columns) for line in self.lines[index + 1 :]]
                rows = [r for r in rows if r.cells != cells and any(map(r.text, columns))]
                return Table([heading(cell) for cell in cells], columns, rows)
        return None

    def table(
        self, fields: Mapping[str, Sequence[str]], required: Collection[str], step: str = ""
    ) -> Table:
        """As `find_table`, or an InputError that names what is missing and ends with `step`."""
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
    """Every table in an upload: at least one. The limits hold for all of them, unpacked."""
    sheets: list[Sheet] = []
    rows_left = max_rows
    try:
        for sheet_name, source in _sources(name, content, max_bytes):
            lines = []
            for number, cells in islice(source, top):
                rows_left -= 1
                if rows_left < 0:
                    raise _too_big(name, f"{max_rows:,} rows")
                if any(cells[MAX_COLUMNS:]):
                    raise _too_big(name, f"{MAX_COLUMNS} columns")
                if any(stripped := [cell.strip() for cell in cells[:MAX_COLUMNS]]):
                    lines.append((number, stripped))
            if lines:
                sheets.append(Sheet(sheet_name, lines, _has_decimal_comma(lines)))
    except (zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError) as error:
        raise _damaged(name) from error
    if not sheets:
        raise InputError(f"{name} holds no table. Upload a CSV or xlsx file.")
    return sheets


def read_tops(name: str, content: bytes) -> list[Sheet]:
    """The first lines of every table, however long it is: enough to tell what kind it is."""
    return read_sheets(name, content, max_bytes=_MAX_PEEKED_BYTES, top=4 * HEADER_ROWS)


def write_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """A cell that a spreadsheet would run as a formula is kept as text."""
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


def _has_decimal_comma(lines: Sequence[Line]) -> bool:
    numbers = (cell for _, cells in lines[:1000] for cell in cells if "," in cell)
    return any(re.fullmatch(r"-?\d+,(\d\d?|\d{4,})", cell) for cell in numbers)


def _sources(
    name: str, content: bytes, max_bytes: int, *, packed: bool = False
) -> Iterator[tuple[str, Iterable[Line]]]:
    def unpack(stream: IO[bytes] | gzip.GzipFile) -> bytes:
        with stream:
            return stream.read(max_bytes + 1)

    if len(content) > max_bytes:
        raise _too_big(name, f"{max_bytes // 2**20} MB unpacked")
    if content.startswith(b"PK\x03\x04"):
        archive = zipfile.ZipFile(io.BytesIO(content))
        if sum(member.file_size for member in archive.infolist()) > max_bytes:
            raise _too_big(name, f"{max_bytes // 2**20} MB unpacked")
        if "xl/workbook.xml" in archive.namelist():
            yield from _workbook(name, content)
            return
        if packed:
            raise InputError(f"{name} is an archive inside an archive. Unpack it first.")
        members = [member for member in archive.namelist() if _is_table(PurePosixPath(member))]
        if len(members) > MAX_SHEETS:
            raise _too_big(name, f"{MAX_SHEETS} files")
        for member in members:
            inner = unpack(archive.open(member))
            yield from _sources(PurePosixPath(member).name, inner, max_bytes, packed=True)
            max_bytes -= len(inner)
    elif content.startswith(b"\x1f\x8b") and not packed:
        inner = unpack(gzip.GzipFile(fileobj=io.BytesIO(content)))
        yield from _sources(name, inner, max_bytes, packed=True)
    else:
        yield name, _text_lines(name, content.decode("utf-8-sig", errors="replace"))


def _is_table(path: PurePosixPath) -> bool:
    return path.suffix.lower() in (".csv", ".tsv", ".txt", ".xlsx") and path.name[0] != "."


def _workbook(name: str, content: bytes) -> Iterator[tuple[str, Iterable[Line]]]:
    import openpyxl

    def lines(rows: Iterable[Sequence[object]]) -> Iterator[Line]:
        try:
            for number, values in enumerate(rows, 1):
                yield number, ["" if value is None else str(value) for value in values]
        except (ValueError, SyntaxError, LookupError) as error:
            raise _damaged(name) from error

    try:
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    except (ValueError, SyntaxError, LookupError, TypeError) as error:
        raise _damaged(name) from error
    if len(book.worksheets) > MAX_SHEETS:
        raise _too_big(name, f"{MAX_SHEETS} sheets")
    for sheet in book.worksheets:
        # Some programs record a wrong size.
        sheet.reset_dimensions()
        label = f"{name} ({sheet.title})" if len(book.worksheets) > 1 else name
        yield label, lines(sheet.iter_rows(values_only=True))


def _text_lines(name: str, text: str) -> Iterator[Line]:
    if "\0" in text:
        raise InputError(f'{name} is not UTF-8 text or xlsx. Save it as "CSV UTF-8" and try again.')

    def regularity(separator: str) -> tuple[int, int]:
        sample = csv.reader(io.StringIO(text[:50_000], newline=""), delimiter=separator)
        widths = Counter(len(cells) for cells in islice(sample, 200) if len(cells) > 1)
        return max(((lines, width) for width, lines in widths.items()), default=(0, 0))

    separator = max(",;\t|", key=regularity)
    # A StringIO would take four bytes a character.
    stream = io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8", newline="")
    reader = csv.reader(stream, delimiter=separator, skipinitialspace=True)
    start = 1
    try:
        for cells in reader:
            if reader.line_num - start > 10:
                raise csv.Error
            yield start, cells
            start = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"{name}, line {start}: a cell is too long, or a quotation mark is never closed."
            " Correct or delete that line."
        ) from error


def _too_big(name: str, limit: str) -> InputError:
    return InputError(f"{name} is over the limit of {limit}. Check that it is the right file.")


def _damaged(name: str) -> InputError:
    return InputError(f"{name} is damaged or needs a password. Save it again as plain CSV.")
