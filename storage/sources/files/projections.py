"""Projected points for one week, from a vendor or from somebody's own spreadsheet."""

from dataclasses import replace
from statistics import median

from analytics.dfs.sites import SCORING, Site
from analytics.dfs.slate import Projection
from analytics.errors import InputError
from analytics.league.names import position_code
from storage.sources.files.tables import Row, Table, read_sheets

MAX_PROJECTIONS = 5000
_MOST_POINTS = 10_000

POINTS_HEADINGS = (
    *("Projection", "Projections", "Proj", "Projected", "Projected Points", "Proj Points"),
    *("Proj Pts", "Proj FP", "Proj FPTS", "projections_proj", "My Proj", "ppg_projection"),
    *("Points", "FPTS", "FPTS_MID", "Fantasy Points", "Pts", "FP", "Median", "Mean"),
)
_AVERAGES = ("FPPG", "AvgPointsPerGame")
_SITE_POINTS = ("{} Points", "{} Pts", "{} Projection", "{} Proj", "FPTS {}", "FantasyPoints{}")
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
}
_OWNERSHIP = (
    *("Projected Ownership", "Proj Ownership", "Proj Own", "pOwn", "Ownership", "Own", "Owned"),
    *("ProjectedOwnershipPercentage", "projections_projown"),
)
_REQUIRED = ("name", "points")
_NOBODY = ("", "total", "totals", "average")


def read_projections(name: str, content: bytes, site: Site) -> tuple[Projection, ...]:
    """The rows of every table in the upload, as vendors give each position a file of its own."""
    own = [form.format(word) for word in _SITE_NAMES[site] for form in _SITE_POINTS]
    fields = {**_FIELDS, "points": (*own, *POINTS_HEADINGS, *_AVERAGES)}
    sheets = read_sheets(name, content)
    tables = [table for sheet in sheets if (table := sheet.find_table(fields, _REQUIRED))]
    if any(map(_names_nobody, tables)):
        raise InputError(f'{name} has teams but no "Name" column. Check its header line.')
    if not tables:
        step = f'It needs a "Name" column, and a "Points" column with {site} points.'
        sheets[0].table({**fields, "points": ("Points", *fields["points"])}, _REQUIRED, step)
    projections = [row for table in tables for row in _projections(table, site)]
    check_count(name, len(projections))
    return tuple(projections)


def check_count(name: str, projections: int) -> None:
    if not projections:
        raise InputError(f"{name} has no line with both a player and his figures. Check the file.")
    if projections > MAX_PROJECTIONS:
        raise InputError(
            f"{name} projects {projections:,} players; I take 1 to {MAX_PROJECTIONS:,}."
            " Upload a file with one line for each player."
        )


def read_ownership(name: str, content: bytes) -> tuple[Projection, ...]:
    """Projected ownership, as projections whose points are percentages. Empty if it has none."""
    fields = {**_FIELDS, "points": _OWNERSHIP}
    tables = [
        t for sheet in read_sheets(name, content) if (t := sheet.find_table(fields, _REQUIRED))
    ]
    rows = [row for table in tables for row in _projections(table)][:MAX_PROJECTIONS]
    # A spreadsheet keeps 34.5% as 0.345.
    times = 100 if all(row.points <= 1 for row in rows) else 1
    return tuple(replace(row, points=times * row.points) for row in rows if row.points > 0)


def _projections(table: Table, site: Site | None = None) -> list[Projection]:
    counted = _points_per_reception(table) if site else None
    owed = 0.0 if site is None or counted is None else SCORING[site]["rec"] - counted
    projections = []
    for row in table.rows:
        # A captain's line repeats the player's own, sometimes with the points multiplied.
        if row.text("name").casefold() in _NOBODY or row.text("role").upper() == "CPT":
            continue
        if (points := row.number("points")) is None:
            continue
        if abs(points) > _MOST_POINTS:
            raise row.fault(f"{points:g} is not a number of fantasy points")
        extra = owed and owed * (row.number("receptions") or 0.0)
        team, position = row.text("team")[:40], position_code(row.text("position")[:20])
        projections.append(
            Projection(_name(row), points + extra, team or None, position or None, extra)
        )
    return projections


def _names_nobody(table: Table) -> bool:
    """A list of defences has each team once. With more, their points would pass for a defence's."""
    teams = [team for row in table.rows if (team := row.text("name"))]
    return table.columns["name"] == table.columns.get("team") and len(set(teams)) < len(teams)


def _name(row: Row) -> str:
    split = row.columns["name"] == row.columns.get("last_name")
    first = row.text("first_name") if split else ""
    return " ".join(f"{first} {row.text('name')}".split())[:80]


def _points_per_reception(table: Table) -> float | None:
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
