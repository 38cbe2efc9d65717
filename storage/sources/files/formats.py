"""The lines of cells in CSV, xlsx, zip and gzip, read in bounded time and memory."""

import csv
import gzip
import io
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice, pairwise
from pathlib import PurePosixPath
from typing import IO

import chardet

from analytics.errors import InputError

MAX_COLUMNS = 500
MAX_SHEETS = 20
MAX_ROW_CHARACTERS = 100_000
# A row that runs on for longer has lost a quotation mark.
_LINES_IN_A_ROW = 10
_SEPARATORS = ",;\t|"
# What spreadsheets save. With more to choose from, a short file's one accent would be guessed at.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
_TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")
# openpyxl builds a whole row, or all the styles, in memory, at a hundred times their size.
_MAX_XML_STRETCH = 2**20
_XML_ROW = re.compile(rb"<(?:\w+:)?(?:row|si)[ >]")
_LOADED_PART = re.compile(r"xl/(worksheets/[^/]+|sharedStrings|styles|workbook)\.xml")

# A line's number, and its cells.
SheetLine = tuple[int, list[str]]


class TooBigError(InputError):
    """An upload is past one of the stated limits."""

    def __init__(self, name: str, limit: str) -> None:
        super().__init__(f"{name} is over the limit of {limit}. Check that it is the right file.")


def tables_in(
    name: str, content: bytes, max_bytes: int, *, packed: bool = False
) -> Iterator[tuple[str, Iterable[SheetLine] | None]]:
    """Yield each table's name and lines, with None for a packed file of another format.

    `max_bytes` holds for all of them together, unpacked.
    """
    size_limit = f"{max_bytes // 2**20} MB unpacked"
    if len(content) > max_bytes:
        raise TooBigError(name, size_limit)
    if content.startswith(b"PK\x03\x04"):
        with _intact(name):
            archive = zipfile.ZipFile(io.BytesIO(content))
        if sum(member.file_size for member in archive.infolist()) > max_bytes:
            raise TooBigError(name, size_limit)
        # zipfile unpacks the other methods whole, however little it is asked for.
        if any(member.compress_type > zipfile.ZIP_DEFLATED for member in archive.infolist()):
            raise InputError(f"{name} is packed in an unusual way. Unpack it first.")
        if "xl/workbook.xml" in archive.namelist():
            _check_parts(name, archive, max_bytes)
            yield from _workbook(name, content)
            return
        if packed:
            raise InputError(f"{name} is an archive inside an archive. Unpack it first.")
        files = [member for member in archive.namelist() if _is_visible_file(member)]
        members = [member for member in files if member.lower().endswith(_TABLE_SUFFIXES)]
        if len(members) > MAX_SHEETS:
            raise TooBigError(name, f"{MAX_SHEETS} files")
        short_names = Counter(PurePosixPath(member).name for member in members)
        for member in members:
            label = PurePosixPath(member).name
            if short_names[label] > 1:
                label = member
            with _intact(name):
                inner = _unpack(archive.open(member), max_bytes)
            yield from tables_in(label, inner, max_bytes, packed=True)
            max_bytes -= len(inner)
        yield from ((PurePosixPath(other).name, None) for other in files if other not in members)
    elif content.startswith(b"\x1f\x8b") and not packed:
        with _intact(name):
            inner = _unpack(gzip.GzipFile(fileobj=io.BytesIO(content)), max_bytes)
        yield from tables_in(name, inner, max_bytes, packed=True)
    else:
        yield name, _text_lines(name, content)


@contextmanager
def _intact(name: str) -> Iterator[None]:
    """Turn any failure to unpack the file into an InputError."""
    try:
        yield
    except InputError:
        raise
    except (
        *(zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError),
        *(ValueError, SyntaxError, LookupError, TypeError, OverflowError),
    ) as error:
        raise InputError(
            f"{name} is damaged or needs a password. Save it again as plain CSV."
        ) from error


def _unpack(stream: IO[bytes] | gzip.GzipFile, max_bytes: int) -> bytes:
    with stream:
        return stream.read(max_bytes + 1)


def _is_visible_file(member: str) -> bool:
    return not member.endswith("/") and not PurePosixPath(member).name.startswith(".")


def _check_parts(name: str, archive: zipfile.ZipFile, max_bytes: int) -> None:
    for part in filter(_LOADED_PART.fullmatch, archive.namelist()):
        with _intact(name):
            xml = _unpack(archive.open(part), max_bytes)
        starts = [0, *(row.start() for row in _XML_ROW.finditer(xml)), len(xml)]
        if any(end - start > _MAX_XML_STRETCH for start, end in pairwise(starts)):
            raise InputError(
                f"{name} has a row, or formatting, that is too long. Save it as plain CSV."
            )


def _workbook(name: str, content: bytes) -> Iterator[tuple[str, Iterable[SheetLine]]]:
    import openpyxl

    def lines(rows: Iterable[Sequence[object]]) -> Iterator[SheetLine]:
        with _intact(name):
            for number, values in enumerate(rows, 1):
                cells = ["" if value is None else str(value) for value in values]
                if len("".join(cells)) > MAX_ROW_CHARACTERS:
                    raise InputError(f"{name}, line {number} is too long. Correct or delete it.")
                yield number, cells

    with _intact(name):
        book = openpyxl.load_workbook(
            io.BytesIO(content), read_only=True, data_only=True, keep_links=False
        )
    if len(book.worksheets) > MAX_SHEETS:
        raise TooBigError(name, f"{MAX_SHEETS} sheets")
    for sheet in book.worksheets:
        # Some programs record a wrong size.
        sheet.reset_dimensions()
        label = f"{name} ({sheet.title})" if len(book.worksheets) > 1 else name
        # Unbounded, one coloured cell at the far right would make each row 16,384 wide.
        yield label, lines(sheet.iter_rows(max_col=MAX_COLUMNS + 1, values_only=True))


def _text_lines(name: str, content: bytes) -> Iterator[SheetLine]:
    found = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=_ENCODINGS)
    if not found["encoding"] or "\0" in (text := content.decode(found["encoding"], "replace")):
        raise InputError(f"{name} is neither text nor xlsx. Save it as CSV or xlsx and try again.")
    # Spreadsheets can save a million empty rows under a table.
    table = io.BytesIO(text.rstrip(f"{_SEPARATORS}\r\n").encode())
    # As bytes, a large file takes a quarter of the memory that a StringIO would.
    stream = io.TextIOWrapper(table, "utf-8", newline="")
    del text
    top = stream.read(50_000)
    stream.seek(0)
    start, characters = 1, 0

    def regularity(separator: str) -> tuple[int, int]:
        sample = csv.reader(io.StringIO(top, newline=""), delimiter=separator)
        widths = Counter(len(cells) for cells in islice(sample, 200) if len(cells) > 1)
        return max(((lines, width) for width, lines in widths.items()), default=(0, 0))

    def short_lines() -> Iterator[str]:
        """The reader builds a whole row before it returns, so a long one is stopped on its way."""
        nonlocal characters
        while line := stream.readline(MAX_ROW_CHARACTERS + 1):
            characters += len(line)
            if characters > MAX_ROW_CHARACTERS or reader.line_num - start >= _LINES_IN_A_ROW:
                raise csv.Error
            yield line

    separator = max(_SEPARATORS, key=regularity)
    reader = csv.reader(short_lines(), delimiter=separator, skipinitialspace=True)
    try:
        for cells in reader:
            yield start, cells
            start, characters = reader.line_num + 1, 0
    except csv.Error as error:
        raise InputError(
            f"{name}, line {start} is too long, or a quotation mark is never closed."
            " Correct or delete that line."
        ) from error
