"""DraftKings' export of a contest's standings: entries on the left, players on the right."""

import re
from collections.abc import Sequence

import numpy as np

from analytics.dfs.sites import CAPTAIN_MULTIPLIER, FORMATS
from analytics.dfs.standings import Standings
from analytics.errors import InputError
from storage.sources.files.tables import Row, Sheet, read_sheets

# A longer file is read this far, which takes in its ownership and its paid places.
MAX_ROWS = 60_000
MAX_BYTES = 40 * 2**20
MAX_PLAYERS = 2000

_FIELDS = {
    "entrant": ("EntryName",),
    "points": ("Points",),
    "lineup": ("Lineup",),
    "remaining": ("TimeRemaining",),
    "player": ("Player",),
    # R renames the column when it saves the file.
    "owned": ("%Drafted", "X.Drafted"),
    "role": ("Roster Position",),
    "scored": ("FPTS",),
}
_REQUIRED = ("points", "lineup", "player", "owned")
_EXPORT = "On the contest's page at DraftKings, choose Export Lineups to CSV."
_SLOT = re.compile(r"(?<!\S)(QB|RB|WR|TE|FLEX|DST|CPT)\s", re.IGNORECASE)
_ORDERS = [[slot.name for slot in FORMATS[kind].slots] for kind in ("dk-classic", "dk-showdown")]
_ENTRY_NUMBER = re.compile(r" \(\d+/\d+\)$")


def is_standings(sheet: Sheet) -> bool:
    return sheet.find_table(_FIELDS, _REQUIRED) is not None


def split_lineup(text: str) -> list[str]:
    """The names in "RB Al Ace QB Bo Bell ...", in slot order; none unless they fill a lineup."""
    before, *parts = _SLOT.split(text + " ", maxsplit=max(map(len, _ORDERS)) + 1)
    by_slot: dict[str, list[str]] = {}
    for slot, name in zip(parts[::2], parts[1::2], strict=True):
        by_slot.setdefault(slot.upper(), []).append(" ".join(name.split()))
    slots = sorted(slot for slot, names in by_slot.items() for name in names if name)
    for order in _ORDERS:
        if slots == sorted(order) and len(parts) == 2 * len(order) and not before.strip():
            return [by_slot[slot].pop(0) for slot in order]
    return []


def read_standings(name: str, content: bytes, entrant: str | None = None) -> Standings:
    """`entrant` is a user name on the site, whose entries are picked out."""
    try:
        sheets = read_sheets(name, content, max_bytes=MAX_BYTES, max_rows=MAX_ROWS, top=MAX_ROWS)
    except InputError as error:
        if "over the limit" not in str(error):
            raise
        step = f"If it is, send a copy with only its first {MAX_ROWS:,} lines."
        raise InputError(f"{error} {step}") from error
    tables = [table for sheet in sheets if (table := sheet.find_table(_FIELDS, _REQUIRED))]
    if len(tables) > 1:
        raise InputError(f"{name} holds {len(tables)} contests. Upload one at a time.")
    rows = (tables[0] if tables else sheets[0].table(_FIELDS, _REQUIRED, _EXPORT)).rows
    names, owned, scored = _players(rows)
    entries = [(_points(row), row) for row in rows if _is_entry(row)]
    entries.sort(key=lambda entry: -entry[0])
    numbers = {player.casefold(): number for number, player in enumerate(names)}
    lineups = {
        text: [numbers.get(player.casefold(), -1) for player in split_lineup(text)]
        for text in {row.text("lineup") for _, row in entries}
    }
    size = max(map(len, lineups.values()), default=0)
    if not size or not 0 < len(names) <= MAX_PLAYERS:
        raise InputError(f"{name} shows no NFL lineups, or no ownership. {_EXPORT}")
    if abs(sum(owned) / size - 1) > 0.2:
        # A spreadsheet keeps 34.5% as 0.345.
        if abs(100 * sum(owned) / size - 1) > 0.2:
            raise InputError(
                f"The ownership in {name} adds up to {sum(owned):.0%}, not {size:.0%}. Export it"
                " again once every game has begun, and delete no players."
            )
        owned = [100 * share for share in owned]
    picks = np.full((len(entries), size), -1, np.int16)
    for number, (_, row) in enumerate(entries):
        if len(lineup := lineups[row.text("lineup")]) == size:
            picks[number] = lineup
    wanted = (entrant or "").casefold()
    return Standings(
        names,
        np.array(owned),
        np.array(scored),
        np.array([points for points, _ in entries]).round(2),
        picks,
        [n for n, (_, row) in enumerate(entries) if wanted and _entrant(row) == wanted],
        not any(row.number("remaining") for _, row in entries),
        sheets[0].lines[-1][0] >= MAX_ROWS,
    )


def _is_entry(row: Row) -> bool:
    """In a small contest the players go on below the entries, beside blanks or NA."""
    return any(row.text(field) not in ("", "NA") for field in ("entrant", "lineup"))


def _points(row: Row) -> float:
    if (points := row.number("points")) is None:
        raise row.fault("the entry has no points", _EXPORT)
    return points


def _entrant(row: Row) -> str:
    return _ENTRY_NUMBER.sub("", row.text("entrant")).casefold()


def _players(rows: Sequence[Row]) -> tuple[list[str], list[float], list[float]]:
    """Newer files give a player a line for each slot. A captain's points come multiplied."""
    owned: dict[str, float] = {}
    scored: dict[str, float] = {}
    for row in rows:
        name = " ".join(row.text("player").split())[:80]
        if not name or (share := row.number("owned")) is None:
            continue
        if not 0 <= share <= 100:
            raise row.fault(f'"{row.text("owned")[:20]}" is not a percentage', _EXPORT)
        owned[name] = owned.get(name, 0.0) + share / 100
        times = CAPTAIN_MULTIPLIER if row.text("role").upper() == "CPT" else 1
        scored[name] = (row.number("scored") or 0.0) / times
    return list(owned), list(owned.values()), [scored[name] for name in owned]
