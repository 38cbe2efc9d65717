"""DraftKings and FanDuel salary files: player lists, upload templates and entries files."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from functools import lru_cache

from dateutil import parser

from analytics.dfs.sites import POSITION_NAMES
from analytics.dfs.slate import Entry, Slate, SlatePlayer
from analytics.dfs.timing import EASTERN
from analytics.errors import InputError
from analytics.league.names import position_code
from analytics.league.nfl import team_code
from storage.sources.files.reading import Reading, reading_of
from storage.sources.files.statuses import STATUS_FIELDS, name_and_status, unknown_marks
from storage.sources.files.tables import Row, Sheet, SheetTable, heading, read_sheets

MAX_PLAYERS = 2000
MAX_ENTRIES = 1000
_MAX_SALARY = 1_000_000

_FIELDS = {
    # Files saved from some scripts start each line with a backslash and an n.
    "position": ("Position", "Pos", r"\nPosition"),
    "name": ("Name", "Nickname", "Player", "Player Name"),
    "salary": ("Salary",),
    "team": ("Team", "TeamAbbrev"),
    "game": ("Game Info", "Game"),
    "id": ("ID", "Player ID"),
    "name_and_id": ("Name + ID",),
    "role": ("Roster Position",),
    "average": ("AvgPointsPerGame", "FPPG", "Avg Points", "Avg Pts", "Average"),
    **STATUS_FIELDS,
    "mvp_salary": ("MVP 1.5x Salary",),
}
_REQUIRED = ("position", "name", "salary", "team", "game")
# The sites' own columns that tell us nothing more.
_NEEDLESS = ("firstname", "lastname", "played", "opponent", "injurydetails", "tier", "instructions")
_DOWNLOAD = "Download the player list from the contest's page on DraftKings or FanDuel."
_GAME = re.compile(r"(\w+) ?@ ?(\w+)(.*)")
_ID = re.compile(r"\w[\w-]{0,39}", re.ASCII)
_LOCKED = re.compile(r"\s?\(locked\)", re.IGNORECASE)


@dataclass(frozen=True)
class SalaryFile:
    slate: Slate
    reading: Reading
    unknown_marks: tuple[str, ...]
    entries: tuple[Entry, ...] = ()
    # FanDuel's files hold no dates, but their names do, unless somebody renamed them.
    named_day: date | None = None


def read_salaries(name: str, content: bytes) -> SalaryFile:
    """Read a site's player list, upload template or entries file."""
    sheets = read_sheets(name, content)
    fitting = [sheet for sheet in sheets if holds_salaries(sheet)]
    if len(fitting) > 1:
        raise InputError(f"{name} holds {len(fitting)} salary lists. Upload one at a time.")
    sheet = (fitting or sheets)[0]
    table = sheet.table(_FIELDS, _REQUIRED, _DOWNLOAD)
    # A line of totals or a footnote has neither a position nor a team.
    rows = [r for r in table.rows if r.text("team") or (r.text("position") and r.text("name"))]
    if not 0 < len(rows) <= MAX_PLAYERS:
        raise InputError(
            f"{name} lists {len(rows):,} players; a slate has 1 to {MAX_PLAYERS:,}. {_DOWNLOAD}"
        )
    listed = [(row, _player(row)) for row in rows]
    kind = _kind(table, listed)
    slate = Slate(kind, _people(listed, kind))
    if slate.format.has_captain and len({player.team for player in slate.players}) > 2:
        raise InputError(f"{name} has captains but several games, which I can't build for.")
    reading = _reading(sheets, table, rows)
    entries = _entries(sheet, slate)
    return SalaryFile(slate, reading, unknown_marks(rows), entries, _named_day(sheet.name))


def _reading(sheets: Sequence[Sheet], table: SheetTable, rows: Sequence[Row]) -> Reading:
    """Name only what a site's own file would not have, as its columns are always the same."""
    reading = reading_of(sheets, [table], rows)
    # An entries file has its entries and instructions beside the players.
    expected = {*_NEEDLESS, *table.headings[: min(table.columns.values())]}
    beside_players = {row.line for row in table.rows}
    return replace(
        reading,
        columns=(),
        unread_columns=tuple(c for c in reading.unread_columns if heading(c) not in expected),
        unread_lines=tuple(each for each in reading.unread_lines if each[1] in beside_players),
    )


def holds_salaries(sheet: Sheet) -> bool:
    """Tell whether a sheet has a table of salaries."""
    return sheet.find_table(_FIELDS, _REQUIRED) is not None


def _player(row: Row) -> SlatePlayer:
    # The slot that he may fill counts for more than what the site calls him.
    role = position_code(row.text("role"))
    position = (
        role if role in POSITION_NAMES else position_code(row.text("position").removeprefix(r"\n"))
    )
    if position not in POSITION_NAMES:
        raise row.fault(f'"{row.text("position")[:20]}" is no NFL position', _DOWNLOAD)
    salary = _salary(row, "salary")
    name, status = name_and_status(row, _LOCKED.sub("", row.text("name")))
    team = team_code(row.text("team"))
    if salary is None or not name or not team:
        raise row.fault("a player needs a name, a team and a salary")
    if len(name) > 80 or len(team) > 10:
        raise row.fault("the name or the team is too long")
    player = SlatePlayer(
        id=_id(row),
        name=" ".join(name.split()),
        position=position,
        team=team,
        salary=salary,
        average=row.number("average"),
        status=status,
        captain_salary=_salary(row, "mvp_salary"),
    )
    game = row.text("game")
    if re.search(r"postponed|cancel|suspended|\bppd\b", game, re.IGNORECASE):
        return replace(player, status="postponed")
    if _LOCKED.search(row.text("name_and_id")) or re.search("progress|final", game, re.IGNORECASE):
        player = replace(player, status="started")
    if not (match := _GAME.match(game)):
        if player.status == "started":
            return player
        raise row.fault(f'"{game[:40]}" is not a game such as DET@KC')
    away, home = team_code(match[1]), team_code(match[2])
    if team not in (away, home):
        raise row.fault(f"{name} plays for {team}, but his game is {away}@{home}")
    try:
        kickoff = _kickoff(match[3][:80])
    except (ValueError, OverflowError) as error:
        raise row.fault(f'"{game[:40]}" has no date that I can read') from error
    opponent = away if team == home else home
    return replace(player, opponent=opponent, at_home=team == home, kickoff=kickoff)


def _salary(row: Row, field: str) -> int | None:
    salary = row.number(field, whole=True)
    if salary is not None and not (0 <= salary <= _MAX_SALARY and salary.is_integer()):
        raise row.fault(f'"{row.text(field)[:20]}" is not a salary in dollars')
    return None if salary is None else int(salary)


def _id(row: Row) -> str:
    # Spreadsheets damage the plain id (1.36514E+07), but not the one beside the name.
    beside_name = row.text("name_and_id")
    found = id_in_cell(beside_name if beside_name.endswith(")") else row.text("id"))
    if ("id" in row.columns or found) and not _ID.fullmatch(found):
        raise row.fault(f'"{found[:40]}" is not a player id', _DOWNLOAD)
    return found


def id_in_cell(cell: str) -> str:
    """Read the id from a cell such as "101", "Al Ace (101) (LOCKED)" or "12345-678:Al Ace"."""
    cell = _LOCKED.sub("", cell).rstrip()
    bracketed = re.search(r"\(([\w-]+)\)$", cell)
    return (bracketed[1] if bracketed else cell.partition(":")[0]).strip().removesuffix(".0")


@lru_cache(maxsize=256)
def _kickoff(text: str) -> datetime | None:
    """DraftKings gives Eastern time, month first. Its old files give no date."""
    if not re.search(r"\d[/.-]\d+[/.-]\d|\d{4}", text):
        return None
    moment = parser.parse(re.sub(r"(?i)\bE[SD]?T\b", "", text), ignoretz=True)
    if not 2000 < moment.year < 2200:
        raise ValueError(text)
    return moment.replace(tzinfo=EASTERN)


def _kind(table: SheetTable, listed: Sequence[tuple[Row, SlatePlayer]]) -> str:
    roles = {heading(row.text("role")) for row, _ in listed}
    if not {"nickname", "fppg", "injuryindicator"} & set(table.headings):
        return "dk-showdown" if "cpt" in roles else "dk-classic"
    if "mvp_salary" in table.columns:
        return "fd-single"
    if any("mvp" in role for role in roles) or len({p.team for _, p in listed}) <= 2:
        return "fd-single-five"
    return "fd-classic-kicker" if any(p.position == "K" for _, p in listed) else "fd-classic"


def _people(listed: Sequence[tuple[Row, SlatePlayer]], kind: str) -> tuple[SlatePlayer, ...]:
    """One player for each person: repeated lines dropped, and captains' lines folded in."""
    seen: dict[object, SlatePlayer] = {}
    plain: list[tuple[Row, SlatePlayer]] = []
    captains: dict[tuple[str, str, str], list[tuple[Row, SlatePlayer]]] = {}
    for row, player in listed:
        key = player.id or player
        if key in seen:
            if seen[key] != player:
                raise row.fault(f"the id {player.id} is on an earlier line too, with other details")
            continue
        seen[key] = player
        if heading(row.text("role")) == "cpt":
            captains.setdefault(_identity(player), []).append((row, player))
        else:
            plain.append((row, player))
    if kind != "dk-showdown":
        return tuple(player for _, player in plain)
    people = []
    for row, listed_as_flex in plain:
        player = listed_as_flex
        if not (twins := captains.get(_identity(player))):
            raise row.fault(f"{player.name} has no CPT line", "Keep or delete both of his lines.")
        _, captain = twins.pop(0)
        player = replace(player, status=player.status or captain.status)
        people.append(replace(player, captain_id=captain.id, captain_salary=captain.salary))
    for twins in captains.values():
        for row, player in twins:
            raise row.fault(f"{player.name} has no FLEX line", "Keep or delete both of his lines.")
    return tuple(people)


def _identity(player: SlatePlayer) -> tuple[str, str, str]:
    return player.name.casefold(), player.team, player.position


def _entries(sheet: Sheet, slate: Slate) -> tuple[Entry, ...]:
    rules = slate.format
    fields = {header: (header,) for header in rules.entry_headers}
    table = sheet.find_table(fields, rules.entry_headers[:1])
    if table is None:
        return ()
    first = max(table.columns.values()) + 1
    expected = [heading(slot.header or slot.name) for slot in rules.slots]
    if table.headings[first : first + rules.size] != expected:
        raise InputError(
            f"The entries in {sheet.name} do not have the slots of {rules.site} {rules.name}."
            " Download the entries file again."
        )
    ids = {p.id_in(slot): index for index, p in enumerate(slate.players) for slot in rules.slots}
    entries = []
    for row in table.rows:
        # A note, a total or a second header among the entries. Every id has a digit.
        is_note = len(row.cells) == 1 and not _ID.fullmatch(row.cells[0])
        if is_note or not re.search(r"\d", "".join(row.cells[: first + rules.size])):
            continue
        cells = [row.text(first + place) for place in range(rules.size)]
        players = tuple(ids.get(id_in_cell(cell)) if cell else None for cell in cells)
        locked = frozenset(place for place, cell in enumerate(cells) if _LOCKED.search(cell))
        if any(cell and not _ID.fullmatch(id_in_cell(cell)) for cell in cells):
            raise row.fault(
                "an entry holds something that is no player's id",
                "Spreadsheets damage ids: send the entries file as you downloaded it.",
            )
        if any(players[place] is None for place in locked):
            raise row.fault(
                "a locked player is not in the file's list of players",
                "Download the entries file again.",
            )
        entries.append(Entry(_details(row, rules.entry_headers), players, locked))
    if len(entries) > MAX_ENTRIES:
        raise InputError(f"{sheet.name} has over {MAX_ENTRIES:,} entries. Split it in two.")
    return tuple(entries)


def _details(row: Row, headers: Sequence[str]) -> tuple[str, ...]:
    """They go back to the site, which would refuse an id that a spreadsheet has rounded."""
    details = {header: row.text(header) for header in headers}
    for header in (header for header in headers if heading(header).endswith("id")):
        found = details[header] = details[header].removesuffix(".0")
        if (found or header == headers[0]) and not _ID.fullmatch(found):
            raise row.fault(
                f'"{found[:40]}" is no {header}',
                "Spreadsheets damage ids: send the entries file as you downloaded it.",
            )
    return tuple(details.values())


def _named_day(name: str) -> date | None:
    match = re.search(r"(?i)fanduel\D+(20\d\d)\D+(\d\d)\D+(\d\d)\D", name)
    try:
        return date(*map(int, match.groups())) if match else None
    except ValueError:
        return None
