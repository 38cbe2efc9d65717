"""Projected points for one week, from a vendor or from somebody's own spreadsheet."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import median

from analytics.dfs.sites import SCORING, Site
from analytics.dfs.slate import Projection
from analytics.errors import InputError
from analytics.league.names import position_code, team_named
from analytics.league.nfl import team_code
from storage.sources.files.reading import Reading, reading_of
from storage.sources.files.rule_columns import RULE_FIELDS, rules_by_line
from storage.sources.files.statuses import STATUS_FIELDS, name_and_status, unknown_marks
from storage.sources.files.tables import HEADER_ROWS, Row, Sheet, SheetTable, read_sheets

MAX_PROJECTIONS = 5000
_MOST_POINTS = 10_000

POINTS_HEADINGS = (
    *("Projection", "Projections", "Proj", "Projected", "Projected Points", "Proj Points"),
    *("Proj Pts", "Proj FP", "Proj FPTS", "projections_proj", "My Proj", "ppg_projection"),
    *("Points", "FPTS", "FPTS_MID", "Fantasy Points", "Pts", "FP", "Median", "Mean"),
)
_AVERAGES = ("FPPG", "AvgPointsPerGame")
_SITE_POINTS = (
    *("{} Projection", "{} Proj", "{} Projected Points", "{} Proj Pts", "Proj {}", "{} Points"),
    *("{} Pts", "{} FPTS", "{} FP", "{} Fantasy Points", "FPTS {}", "FantasyPoints{}"),
)
_SITE_NAMES = {"DraftKings": ("DraftKings", "DK"), "FanDuel": ("FanDuel", "FD")}
_FIELDS = {
    # A list of defences may have only teams.
    "name": ("Name", "Player", "Player Name", "Nickname", "Full Name", "Last Name", "Team"),
    "first_name": ("First Name",),
    "last_name": ("Last Name",),
    "team": ("Team", "TeamAbbrev", "Tm"),
    "position": ("Position", "Pos"),
    "role": ("Roster Position",),
    "receptions": ("REC", "REC_MID"),
    "opponent": ("Opp", "Opponent"),
    **STATUS_FIELDS,
    **RULE_FIELDS,
}
# Vendors build the header of projected ownership from such words: "DK Large Ownership", "pOwn%".
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_OWNED = {
    "own",
    "owned",
    "ownership",
    "pown",
    "projown",
    "rostered",
    "rostership",
    "rst",
    "drafted",
}
_NOT_A_FORECAST = {"actual", "act", "cpt", "captain", "mvp", "max", "min", "rank", "diff", "yahoo"}
_PREFERRED = {"proj", "projected", "total", "large", "gpp"}
_REQUIRED = ("name", "points")
_NOBODY = ("", "total", "totals", "average")


@dataclass(frozen=True)
class ProjectionFile:
    rows: tuple[Projection, ...]
    # As projections whose points are percentages. Empty if the file has no such column.
    ownership: tuple[Projection, ...]
    reading: Reading
    unknown_marks: tuple[str, ...]


def read_projections(name: str, content: bytes, site: Site) -> tuple[Projection, ...]:
    """Read the projected points alone."""
    return read_projection_file(name, content, site).rows


def read_projection_file(name: str, content: bytes, site: Site) -> ProjectionFile:
    """Read every table in the upload, as vendors give each position a file of its own."""
    own = [form.format(word) for word in _SITE_NAMES[site] for form in _SITE_POINTS]
    fields = {**_FIELDS, "points": (*own, *POINTS_HEADINGS, *_AVERAGES)}
    sheets = read_sheets(name, content)
    tables = _tables(sheets, fields, "points", site)
    if any(map(_names_nobody, tables)):
        raise InputError(f'{name} has teams but no "Name" column. Check its header line.')
    if not tables:
        step = f'It needs a "Name" column, and a "Points" column with {site} points.'
        sheets[0].table({**fields, "points": ("Points", *fields["points"])}, _REQUIRED, step)
    rows = [row for table in tables for row in _projections(table, "points", site)]
    check_count(name, len(rows))
    return _file(sheets, tables, "points", rows)


def read_ownership(name: str, content: bytes, site: Site) -> ProjectionFile:
    """Read a file of projected ownership, which needs no points."""
    sheets = read_sheets(name, content)
    tables = _tables(sheets, _FIELDS, "ownership", site)
    if not _ownership(tables):
        raise InputError(f'{name} needs a "Name" column and an "Ownership" column.')
    return _file(sheets, tables, "ownership", ())


def check_count(name: str, projections: int) -> None:
    """Refuse a file that projects nobody, or more players than the limit."""
    if not projections:
        raise InputError(f"{name} has no line with both a player and his figures. Check the file.")
    if projections > MAX_PROJECTIONS:
        raise InputError(
            f"{name} projects {projections:,} players; I take 1 to {MAX_PROJECTIONS:,}."
            " Upload a file with one line for each player."
        )


def _tables(
    sheets: Sequence[Sheet], fields: Mapping[str, Sequence[str]], figure: str, site: Site
) -> list[SheetTable]:
    tables = []
    for sheet in sheets:
        with_ownership = {**fields, "ownership": _ownership_headers(sheet, site)}
        if table := sheet.find_table(with_ownership, ("name", figure)):
            tables.append(table)
    return tables


def _ownership_headers(sheet: Sheet, site: Site) -> list[str]:
    """Find the cells that could head projected ownership on this site, the likeliest first."""
    ours, theirs = {"dk", "draftkings"}, {"fd", "fanduel"}
    if site == "FanDuel":
        ours, theirs = theirs, ours
    merits = {}
    for cell in (cell for _, cells in sheet.lines[:HEADER_ROWS] for cell in cells):
        joined = cell[:80].replace("DraftKings", "Draftkings").replace("FanDuel", "Fanduel")
        words = {word.casefold() for word in _WORD.findall(joined)}
        if words & _OWNED and not words & (theirs | _NOT_A_FORECAST):
            merits[cell] = (-len(words & ours), -len(words & _PREFERRED), len(words))
    return sorted(merits, key=merits.__getitem__)


def _ownership(tables: Sequence[SheetTable]) -> tuple[Projection, ...]:
    rows = [row for table in tables for row in _projections(table, "ownership")]
    # A spreadsheet keeps 34.5% as 0.345.
    times = 100 if all(row.points <= 1 for row in rows) else 1
    owned = [replace(row, points=times * row.points) for row in rows if row.points > 0]
    return tuple(owned[:MAX_PROJECTIONS])


def _file(
    sheets: Sequence[Sheet], tables: Sequence[SheetTable], figure: str, rows: Sequence[Projection]
) -> ProjectionFile:
    taken = [
        row
        for table in tables
        for row in table.rows
        if not _is_a_player(row) or row.number(figure) is not None
    ]
    reading = reading_of(sheets, tables, taken)
    return ProjectionFile(tuple(rows), _ownership(tables), reading, unknown_marks(taken))


def _is_a_player(row: Row) -> bool:
    # A captain's line repeats the player's own, sometimes with the points multiplied.
    return row.text("name").casefold() not in _NOBODY and row.text("role").upper() != "CPT"


def _projections(table: SheetTable, figure: str, site: Site | None = None) -> list[Projection]:
    counted = _points_per_reception(table) if site else None
    owed = 0.0 if site is None or counted is None else SCORING[site]["rec"] - counted
    projections = []
    rules = rules_by_line(table) if site else {}
    for row in filter(_is_a_player, table.rows):
        if (points := row.number(figure)) is None:
            continue
        if abs(points) > _MOST_POINTS:
            raise row.fault(f"{points:g} is not a number of fantasy points")
        extra = owed and owed * (row.number("receptions") or 0.0)
        team, position = row.text("team")[:40], position_code(row.text("position")[:20])
        name, status = name_and_status(row, _name(row))
        projection = Projection(name, points + extra, team or None, position or None, extra, status)
        own = rules.get(row.line, ())
        projections.append(replace(projection, opponent=_opponent(row), rules=own))
    return projections


def _names_nobody(table: SheetTable) -> bool:
    """A list of defences has each team once. With more, their points would pass for a defence's."""
    teams = [team for row in table.rows if (team := row.text("name"))]
    return table.columns["name"] == table.columns.get("team") and len(set(teams)) < len(teams)


def _opponent(row: Row) -> str | None:
    """Read "KC", "@KC" or "vs. Chiefs"."""
    text = re.sub(r"(?i)^(@|vs?\b\.?|at\b)", "", row.text("opponent")[:40]).strip()
    if team := team_named(text):
        return team
    return team_code(text) if re.fullmatch("[A-Z]{2,4}", text) else None


def _name(row: Row) -> str:
    split = row.columns["name"] == row.columns.get("last_name")
    first = row.text("first_name") if split else ""
    return " ".join(f"{first} {row.text('name')}".split())[:80]


def _points_per_reception(table: SheetTable) -> float | None:
    """What a FantasyPros export counts for a catch, which by default is nothing.

    Its yards and touchdowns account for the rest of the points, so the remainder tells.
    """
    yards, touchdowns = (
        [
            place
            for place, name in enumerate(table.headings)
            if name in (stat, f"{stat}mid", f"{stat}1mid")
        ]
        for stat in ("yds", "tds")
    )
    if "receptions" not in table.columns or not yards or not touchdowns:
        return None

    def total(row: Row, places: list[int]) -> float:
        return sum(row.number(place) or 0.0 for place in places)

    rates = [
        (points - 0.1 * total(row, yards) - 6 * total(row, touchdowns)) / catches
        for row in table.rows
        if (catches := row.number("receptions") or 0.0) >= 2 and (points := row.number("points"))
    ]
    if not rates:
        return None
    rate = median(rates)
    return next((usual for usual in (0.0, 0.5, 1.0) if abs(rate - usual) < 0.15), None)
