"""The cells that say which player a row is about, in drafts, rosters and projections."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from analytics.league.names import position_code, team_named
from analytics.league.slots import POSITIONS
from storage.sources.files.tables import Row, Sheet

PLAYER_FIELDS = {
    "player": ("Player", "Player Name", "Name", "Full Name"),
    "position": ("Position", "Pos", "Player Position"),
    "club": ("NFL Team", "Pro Team", "NFL", "TeamAbbrev", "Tm"),
    # The NFL's team in some files, and the fantasy team in others.
    "team": ("Team",),
    "owner": ("Fantasy Team", "Team Name", "Manager", "Owner", "Drafted By", "Franchise"),
}
SEASON_FIELD = {"season": ("Season", "Year")}
FIRST_SEASON = 1960

_DEFENDERS = {
    **dict.fromkeys(("DE", "DT", "NT", "EDGE"), "DL"),
    **dict.fromkeys(("ILB", "OLB", "MLB"), "LB"),
    **dict.fromkeys(("CB", "S", "SS", "FS"), "DB"),
}
# Some leagues draft these, and no slot here takes them.
_UNPLAYED = ("P", "HC", "OL", "OT", "OG", "T", "G", "C", "LS")
_TOTALS = ("total", "totals", "average")


@dataclass(frozen=True, slots=True)
class Mention:
    """A player as a file names him. Position and NFL team may be empty."""

    name: str
    position: str = ""
    team: str = ""


def mention(row: Row, club_column: str = "club") -> Mention:
    """Read the player whom a row names, refusing an unknown position."""
    position = position_code(row.text("position").partition(",")[0])
    position = _DEFENDERS.get(position, position)
    if position and position not in (*POSITIONS, *_UNPLAYED):
        typed = row.text("position")[:20]
        raise row.fault(f'"{typed}" is not a position', f"Use one of {', '.join(POSITIONS)}.")
    club = team_named(row.text("club") or row.text(club_column)) or ""
    return Mention(label(row.text("player")), position, club)


def label(text: str) -> str:
    """Tidy a name from a cell, and drop the mark that kept it from being a formula."""
    text = text[1:] if text.startswith(("'=", "'+", "'-", "'@")) else text
    # Phones curl apostrophes and Macs split accents off, which would make two teams of one.
    return " ".join(unicodedata.normalize("NFC", text).replace("\u2019", "'").split())[:80]


def fantasy_team(row: Row, column: str) -> str:
    """Read a fantasy team's name, refusing a garbled one, which no later match would catch."""
    if "\N{REPLACEMENT CHARACTER}" in (name := label(row.text(column))):
        raise row.fault(f'"{name}" has a letter that I can\'t read', 'Save it as "CSV UTF-8".')
    return name


def team_columns(rows: Sequence[Row]) -> tuple[str, str]:
    """Decide which fields hold the fantasy team and the NFL team, in that order."""
    names = {name for row in rows if (name := row.text("team"))}
    if 2 * sum(bool(team_named(name)) for name in names) >= len(names):
        return "owner", "team"
    return "team", "club"


def team_columns_by_sheet(rows: Sequence[Row]) -> dict[Sheet, tuple[str, str]]:
    """Find the fields of the fantasy team and the NFL team on each sheet, as headers may differ."""
    sheets = dict.fromkeys(row.sheet for row in rows)
    return {sheet: team_columns([row for row in rows if row.sheet is sheet]) for sheet in sheets}


def is_remark(row: Row) -> bool:
    """Tell whether a row is a total under the table, or a lone caption such as "Round 2"."""
    filled = [cell for cell in row.cells if cell]
    is_total = filled[0].casefold().rstrip(":") in _TOTALS and not row.text("position")
    return is_total or (len(filled) == 1 and not row.text("player"))


def whole_number(row: Row, column: str, allowed: range) -> int:
    """Read a required whole number from a row, refusing one outside `allowed`."""
    if not row.text(column):
        raise row.fault(f"the {column} is missing")
    number = row.number(column, whole=True)
    if number is None or number not in allowed:
        typed = row.text(column)[:20]
        raise row.fault(f'"{typed}" is not a {column} from {allowed[0]} to {allowed[-1]}')
    return int(number)
