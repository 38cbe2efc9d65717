"""Invented files for each reader: good ones of any size, and ones past each limit."""

import gzip
import io
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import openpyxl

from storage.sources.files import standings
from storage.sources.files.drafts import read_drafts
from storage.sources.files.formats import MAX_COLUMNS
from storage.sources.files.prizes import read_prizes
from storage.sources.files.projections import read_projections
from storage.sources.files.rosters import read_rosters
from storage.sources.files.salaries import read_salaries
from testbed.slates import DEPTH, DK_HEADER, TEAMS

Rows = Iterator[list[object]]
_SLOTS = ("QB", "RB", "RB", "WR", "WR", "WR", "TE", "FLEX", "DST")


def salary_rows(count: int) -> Rows:
    yield [*DK_HEADER]
    for n in range(count):
        position, side = DEPTH[n % len(DEPTH)], n % len(TEAMS)
        game = f"{TEAMS[side & ~1]}@{TEAMS[side | 1]} 11/03/2019 01:00PM ET"
        salary = 3000 + 100 * (n * 37 % 61)
        who = [position, f"{name_of(n)} ({n + 1})", name_of(n), n + 1, position]
        yield [*who, salary, game, TEAMS[side], round(salary / 400 + n * 53 % 97 / 30, 2)]


def name_of(number: int) -> str:
    return "Player " + "".join(chr(ord("a") + int(digit)) for digit in f"{number:04}").title()


def _projection_rows(count: int) -> Rows:
    yield ["Name", "Team", "Position", "Points"]
    yield from ([name_of(n), TEAMS[n % 8], DEPTH[n % 13], n % 300 / 10] for n in range(count))


def _prize_rows(count: int) -> Rows:
    yield ["From", "To", "Prize"]
    yield from ([10 * n + 1, 10 * n + 10, f"${5 * (count - n):,}"] for n in range(count))


def _standings_rows(count: int) -> Rows:
    yield ["EntryName", "Points", "Lineup", "Player", "%Drafted", "FPTS"]
    for n in range(count):
        picks = (50 * place + n // (1 + 7 * place) % 50 for place in range(9))
        lineup = " ".join(f"{slot} {name_of(p)}" for slot, p in zip(_SLOTS, picks, strict=True))
        yield [f"user{n}", 200 - n / 1000, lineup, *([name_of(n), "2%", 9] if n < 450 else [])]


def _draft_rows(count: int) -> Rows:
    yield ["Season", "Round", "Pick", "Player", "Position", "Team"]
    for n in range(count):
        year, pick = divmod(n, 180)
        yield [2025 - year, pick // 12 + 1, pick + 1, name_of(pick), "WR", f"Club {pick % 12}"]


def _roster_rows(count: int) -> Rows:
    yield ["Fantasy Team", "Player", "Position"]
    yield from ([f"Club {n % 20}", name_of(n), "WR"] for n in range(count))


@dataclass(frozen=True)
class Reader:
    read: Callable[[str, bytes], object]
    rows: Callable[[int], Rows]
    usual: int
    # Ten times the usual size, or the limit where that is less.
    large: int


READERS = {
    "salaries": Reader(read_salaries, salary_rows, 500, 2000),
    "projections": Reader(
        partial(read_projections, site="DraftKings"), _projection_rows, 500, 5000
    ),
    "prizes": Reader(read_prizes, _prize_rows, 40, 400),
    "standings": Reader(standings.read_standings, _standings_rows, 5000, 50_000),
    "drafts": Reader(partial(read_drafts, latest=2025), _draft_rows, 900, 9000),
    "rosters": Reader(read_rosters, _roster_rows, 200, 2000),
}


def oversized() -> Iterator[tuple[str, bytes, str]]:
    """What is wrong, a file small enough to upload, and what its refusal must say."""
    blank = b"1" * (standings.MAX_BYTES + 1)
    yield "unpacked zip", _zipped({"a.csv": blank}), "MB unpacked"
    yield "unpacked gzip", gzip.compress(blank, 1) * 25, "MB unpacked"
    yield "unpacked xlsx", _workbook(blank), "MB unpacked"
    yield "rows", b"a,b\n" * 2_000_000, "20,000 rows"
    yield "rows in xlsx", _workbook(b"<row><c><v>1</v></c></row>" * 25_000), "20,000 rows"
    yield "columns", b"a," * MAX_COLUMNS + b"a", f"{MAX_COLUMNS} columns"
    yield "cells", _zipped({"a.csv": (b"ab," * 400 + b"\n") * 17_000}), "cells"
    yield "one huge cell", b"Name\n" + b"a" * 9_000_000, "too long"
    yield "one huge row", _zipped({"a.csv": b"ab," * 6_000_000}), "too long"
    yield "one huge row in xlsx", _workbook(b"<row>" + b"<c/>" * 4_000_000 + b"</row>"), "too long"
    yield "tables", _zipped({f"{n}.csv": b"a" for n in range(1000)}), "20 files"


def _zipped(members: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def _workbook(rows_xml: bytes) -> bytes:
    empty = io.BytesIO()
    openpyxl.Workbook().save(empty)
    archive = zipfile.ZipFile(empty)
    parts = {name: archive.read(name) for name in archive.namelist()}
    sheet = "xl/worksheets/sheet1.xml"
    top = parts[sheet].partition(b"<sheetData")[0]
    return _zipped(parts | {sheet: top + b"<sheetData>" + rows_xml + b"</sheetData></worksheet>"})
