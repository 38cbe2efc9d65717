"""Who is on each team of a league, one player a row."""

from collections.abc import Sequence

from analytics.errors import InputError
from storage.sources.files.drafts import MAX_ROUNDS, MAX_TEAMS
from storage.sources.files.player_cells import (
    PLAYER_FIELDS,
    Mention,
    fantasy_team,
    is_remark,
    mention,
    team_columns,
)
from storage.sources.files.tables import Row, Sheet, read_sheets

MAX_ROSTER = MAX_ROUNDS + 40

Rosters = dict[str, list[tuple[Row, Mention]]]


def holds_rosters(sheet: Sheet) -> bool:
    return bool(_rows(sheet))


def read_rosters(name: str, content: bytes) -> Rosters:
    """By team, in the file's order."""
    rows = next(filter(None, map(_rows, read_sheets(name, content))), None)
    if not rows:
        raise InputError(
            f'{name} holds no rosters. It needs a "Player" column, and a "Fantasy Team" column.'
        )
    owner, club = team_columns(rows)
    rosters: Rosters = {}
    spellings: dict[str, str] = {}
    for row in rows:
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
    return rosters


def _rows(sheet: Sheet) -> Sequence[Row]:
    """None where no column names a fantasy team."""
    for column in ("owner", "team"):
        if table := sheet.find_table(PLAYER_FIELDS, ("player", column)):
            rows = [row for row in table.rows if row.text("player") and not is_remark(row)]
            owner, _ = team_columns(rows)
            return rows if owner in table.columns else ()
    return ()
