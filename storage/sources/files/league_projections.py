"""A league's own projections, for a season or a week: stat lines, bare points or ADP."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from analytics.league.own_projections import ADP
from analytics.league.scoring import GIVEN_POINTS
from storage.sources.files.drafts import is_surely_draft
from storage.sources.files.player_cells import (
    FIRST_SEASON,
    PLAYER_FIELDS,
    SEASON_FIELD,
    Mention,
    is_remark,
    mention,
    whole_number,
)
from storage.sources.files.projections import POINTS_HEADINGS, check_count
from storage.sources.files.reading import Reading, reading_of
from storage.sources.files.stat_columns import stat_columns
from storage.sources.files.tables import Row, Sheet, SheetTable, heading, read_sheets

_LARGEST = 20_000
_FIELDS = {
    **PLAYER_FIELDS,
    **SEASON_FIELD,
    "week": ("Week", "Wk"),
    GIVEN_POINTS: POINTS_HEADINGS,
    ADP: ("ADP", "Average Draft Position", "AVG"),
}

# A position's stats stand for a whole projection only with all of these. Else its points do.
_ESSENTIAL = {
    "QB": {"pass_yd", "pass_td"},
    "RB": {"rush_yd", "rush_td"},
    "WR": {"rec_yd", "rec_td"},
    "TE": {"rec_yd", "rec_td"},
    "K": {"fgm", "xpm"},
    "DEF": {"sack", "pts_allow"},
}


@dataclass(frozen=True)
class FileProjection:
    """One player's row in a file of a league's own projections."""

    player: Mention
    # Under Sleeper's names for stats, beside GIVEN_POINTS and ADP.
    figures: Mapping[str, float]
    # What the columns show of a row without a position: a passer's, say, or any receiver's.
    positions: tuple[str, ...]
    source: Row

    def line(self, position: str) -> dict[str, float]:
        """Return his stats if the file has those that his position needs; else points or ADP."""
        stats = {s: v for s, v in self.figures.items() if s not in (GIVEN_POINTS, ADP)}
        is_blank = not any(stats.values()) and self.figures.get(GIVEN_POINTS)
        if position in _ESSENTIAL and _ESSENTIAL[position] <= stats.keys() and not is_blank:
            return stats
        return next(({s: self.figures[s]} for s in (GIVEN_POINTS, ADP) if s in self.figures), {})


@dataclass(frozen=True)
class FileProjections:
    """The projections of an upload, and what was read and left."""

    rows: tuple[FileProjection, ...]
    # From columns of those names.
    season: int | None
    week: int | None
    reading: Reading


@dataclass(frozen=True)
class NamedPeriod:
    """What a file's name says of the time that its projections cover."""

    season: int | None
    week: int | None
    # Whether it speaks of the rest of a season.
    is_partial: bool


def period_in_name(file_name: str) -> NamedPeriod:
    """Read the season and week from a name such as "Projections_2025_wk9.csv"."""
    name = re.sub(r"[\W_]+", " ", file_name.casefold())
    # A year that begins a date is when the file was saved.
    year = re.search(r"(?<!\d)(?<!\d\d \d\d )(20\d\d)(?! \d\d \d\d|\d)", name)
    week = re.search(r"(?<![a-z])(?:week|wk|w) ?(\d\d?)(?!\d)", name)
    rest = re.search(r"\b(ros|rest of (the )?season)\b", name)
    return NamedPeriod(int(year[1]) if year else None, int(week[1]) if week else None, bool(rest))


def holds_projections(sheet: Sheet) -> bool:
    """Tell whether a sheet has players with stats, points or ADP."""
    return _table(sheet) is not None


def read_league_projections(name: str, content: bytes) -> FileProjections:
    """Read the projections on every sheet of an upload."""
    sheets = read_sheets(name, content)
    tables = [table for sheet in sheets if (table := _table(sheet))]
    if not tables:
        step = 'Projections need a "Player" column, and stats or a "Points" column.'
        fields = {**_FIELDS, GIVEN_POINTS: ("Points",)}
        sheets[0].table(fields, ("player", GIVEN_POINTS), step)
    # A draft's points are what its players went on to score.
    tables = [table for table in tables if not is_surely_draft(table.sheet)] or tables
    for table in tables:
        table.refuse_side_by_side("player")
    rows = tuple(row for table in tables for row in _projections(table))
    check_count(name, len(rows))
    season = _the_one(tables, "season", range(FIRST_SEASON, 2101))
    reading = reading_of(sheets, [*map(_as_used, tables)], (row.source for row in rows))
    return FileProjections(rows, season, _the_one(tables, "week", range(19)), reading)


def _as_used(table: SheetTable) -> SheetTable:
    unused = (GIVEN_POINTS, ADP, "owner")
    labels = {field: place for field, place in table.columns.items() if field not in unused}
    return replace(table, columns=labels | _figures(table))


def _table(sheet: Sheet) -> SheetTable | None:
    table = sheet.find_table(_FIELDS, ("player",))
    return table if table and _figures(table) else None


def _the_one(tables: list[SheetTable], column: str, allowed: range) -> int | None:
    found = None
    for row in (row for table in tables for row in table.rows if row.text(column)):
        if not is_remark(row):
            value = whole_number(row, column, allowed)
            if found not in (None, value):
                raise row.fault(f"a second {column} begins", f"Upload one {column} at a time.")
            found = value
    return found


def _projections(table: SheetTable) -> Iterator[FileProjection]:
    columns = _figures(table)
    positions = tuple(p for p, stats in _ESSENTIAL.items() if stats <= columns.keys())
    for row in table.rows:
        if not row.text("player") or is_remark(row):
            continue
        read = {stat: row.number(place) for stat, place in columns.items()}
        if all(value is None for value in read.values()):
            continue
        if (largest := max(abs(value or 0) for value in read.values())) > _LARGEST:
            raise row.fault(f"{largest:g} is too large for a projection")
        # A blank stat is none of it, but blank points are no projection.
        figures = {
            stat: value or 0.0
            for stat, value in read.items()
            if value is not None or stat not in (GIVEN_POINTS, ADP)
        }
        yield FileProjection(mention(row, "team"), figures, positions, row)


def _figures(table: SheetTable) -> dict[str, int]:
    """The place of each stat, of the points, or else of the ADP."""
    columns = stat_columns(table.headings)
    if not any(stats <= columns.keys() for stats in _ESSENTIAL.values()):
        columns = {}
    if GIVEN_POINTS in table.columns:
        columns[GIVEN_POINTS] = table.columns[GIVEN_POINTS]
    if columns or ADP not in table.columns:
        return columns
    # "AVG" is an average draft position only in a list of ranks.
    is_adp = table.headings[table.columns[ADP]] != heading("AVG") or "rank" in table.headings
    return {ADP: table.columns[ADP]} if is_adp else {}
