"""Who is on each team of a league, one player a row."""

from dataclasses import dataclass, replace

from analytics.errors import InputError
from storage.sources.files.drafts import MAX_ROUNDS, MAX_TEAMS, is_surely_draft
from storage.sources.files.player_cells import (
    PLAYER_FIELDS,
    Mention,
    fantasy_team,
    is_remark,
    mention,
    team_columns,
    team_columns_by_sheet,
)
from storage.sources.files.reading import Reading, reading_of
from storage.sources.files.tables import Row, Sheet, SheetTable, heading, read_sheets

MAX_ROSTER = MAX_ROUNDS + 40
_NOBODYS = ("fa", "freeagent", "freeagents", "waivers", "available", "unowned")

Rosters = dict[str, list[tuple[Row, Mention]]]


@dataclass(frozen=True)
class FileRosters:
    """The rosters of an upload, and what was read and left."""

    # In the file's order.
    by_team: Rosters
    reading: Reading


def holds_rosters(sheet: Sheet) -> bool:
    """Tell whether a sheet has the columns of rosters."""
    return _table(sheet) is not None


def read_rosters(name: str, content: bytes) -> FileRosters:
    """Read the rosters on every sheet of an upload, as divisions may have one each."""
    sheets = read_sheets(name, content)
    tables = [table for sheet in sheets if (table := _table(sheet))]
    # A draft names teams and players too, so it stands for rosters only where nothing else does.
    tables = [table for table in tables if not is_surely_draft(table.sheet)] or tables
    for table in tables:
        table.refuse_side_by_side("player")
    rows = [row for table in tables for row in table.rows]
    if not rows:
        raise InputError(
            f'{name} holds no rosters. It needs a "Player" column, and a "Fantasy Team" column.'
        )
    fields = team_columns_by_sheet(rows)
    rosters: Rosters = {}
    spellings: dict[str, str] = {}
    for row in rows:
        owner, club = fields[row.sheet]
        team, player = fantasy_team(row, owner), mention(row, club)
        if not team:
            raise row.fault(f"{player.name} has no fantasy team")
        roster = rosters.setdefault(spellings.setdefault(team.casefold(), team), [])
        roster.append((row, player))
        if len(rosters) > MAX_TEAMS or len(roster) > MAX_ROSTER:
            raise row.fault(
                f"that is past the limit of {MAX_TEAMS} teams of {MAX_ROSTER} players",
                "Check that it is the right file.",
            )
    if len(rosters) < 2:
        raise InputError(f"{name} holds one team. I need every team, to know who is free.")
    return FileRosters(rosters, reading_of(sheets, tables))


def _table(sheet: Sheet) -> SheetTable | None:
    """With only the rows of players who are on a team. None if no column names a fantasy team."""
    for column in ("owner", "team"):
        if table := sheet.find_table(PLAYER_FIELDS, ("player", column)):
            rows = [row for row in table.rows if row.text("player") and not is_remark(row)]
            owner, _ = team_columns(rows)
            if not rows or owner not in table.columns:
                return None
            owned = [row for row in rows if heading(row.text(owner)) not in _NOBODYS]
            return replace(table, rows=owned)
    return None
