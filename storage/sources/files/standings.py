"""DraftKings' export of a contest's standings: entries on the left, players on the right."""

import re
from collections.abc import Sequence
from itertools import repeat
from operator import itemgetter

import numpy as np

from analytics.dfs.sites import CAPTAIN_MULTIPLIER, FORMATS
from analytics.dfs.standings import ContestStandings
from analytics.errors import InputError
from storage.sources.files.formats import TooBigError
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
_BEFORE_SLOT = re.compile(r" (?=(?:qb|rb|wr|te|flex|dst|cpt) )")
_ORDERS = [
    [f"{slot.name.lower()} " for slot in FORMATS[kind].slots]
    for kind in ("dk-classic", "dk-showdown")
]
# By the size of a lineup: its slots, and where each comes in the alphabet.
_SLOTS = {
    len(o): (o, itemgetter(*np.argsort(o, kind="stable").argsort(kind="stable").tolist()))
    for o in _ORDERS
}
_ENTRY_NUMBER = re.compile(r" \(\d+/\d+\)$")


def is_standings(sheet: Sheet) -> bool:
    """Tell whether a sheet is DraftKings' export of a contest's standings."""
    return sheet.find_table(_FIELDS, _REQUIRED) is not None


def split_lineup(text: str) -> list[str]:
    """Split "RB Al Ace QB Bo Bell ..." into lower-case names in slot order.

    None unless they fill a lineup.
    """
    seats = _BEFORE_SLOT.split(_plain(text).casefold())
    if len(seats) not in _SLOTS:
        return []
    slots, in_slot_order = _SLOTS[len(seats)]
    seats = in_slot_order(sorted(seats))
    is_lineup = all(map(str.startswith, seats, slots))
    return list(map(str.removeprefix, seats, slots)) if is_lineup else []


def read_standings(name: str, content: bytes, entrant: str | None = None) -> ContestStandings:
    """Read a contest's standings, picking out the entries of the site's user `entrant`."""
    try:
        sheets = read_sheets(name, content, max_bytes=MAX_BYTES, max_rows=MAX_ROWS, top=MAX_ROWS)
    except TooBigError as error:
        step = f"If it is, send a copy with only its first {MAX_ROWS:,} lines."
        raise InputError(f"{error} {step}") from error
    tables = [table for sheet in sheets if (table := sheet.find_table(_FIELDS, _REQUIRED))]
    if len(tables) > 1:
        raise InputError(f"{name} holds {len(tables)} contests. Upload one at a time.")
    table = tables[0] if tables else sheets[0].table(_FIELDS, _REQUIRED, _EXPORT)
    rows = table.rows
    names, owned, scored = _players(rows)
    entries = [row for row in rows if _is_entry(row)]
    points = np.array([_points(row) for row in entries])
    best_first = np.argsort(-points, kind="stable")
    entries = [entries[place] for place in best_first.tolist()]
    numbers = {player.casefold(): number for number, player in enumerate(names)}
    texts = [row.text("lineup") for row in entries]
    lineups = {text: tuple(map(numbers.get, split_lineup(text), repeat(-1))) for text in set(texts)}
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
    picks = [
        each if len(each) == size else (-1,) * size for each in map(lineups.__getitem__, texts)
    ]
    wanted = (entrant or "").casefold()
    return ContestStandings(
        names,
        np.array(owned),
        np.array(scored),
        points[best_first].round(2),
        np.array(picks, np.int16),
        [n for n, row in enumerate(entries) if _is_by(row, wanted)] if wanted else [],
        not any(row.number("remaining") for row in entries),
        table.sheet.lines[-1][0] >= MAX_ROWS,
        tuple(sheet.name for sheet in sheets if sheet is not table.sheet),
    )


def _plain(text: str) -> str:
    """An editor may curl the apostrophe of a name in one column and not in the other."""
    return " ".join(text.replace("\u2019", "'").split())


def _is_entry(row: Row) -> bool:
    """In a small contest the players go on below the entries, beside blanks or NA."""
    return row.text("entrant") not in ("", "NA") or row.text("lineup") not in ("", "NA")


def _points(row: Row) -> float:
    if (points := row.number("points")) is None:
        raise row.fault("the entry has no points", _EXPORT)
    return points


def _is_by(row: Row, entrant: str) -> bool:
    typed = row.text("entrant").casefold()
    return typed.startswith(entrant) and _ENTRY_NUMBER.sub("", typed) == entrant


def _players(rows: Sequence[Row]) -> tuple[list[str], list[float], list[float]]:
    """Newer files give a player a line for each slot. A captain's points come multiplied."""
    owned: dict[str, float] = {}
    scored: dict[str, float] = {}
    for row in rows:
        if not row.text("player") or (share := row.number("owned")) is None:
            continue
        name = _plain(row.text("player"))[:80]
        if not 0 <= share <= 100:
            raise row.fault(f'"{row.text("owned")[:20]}" is not a percentage', _EXPORT)
        owned[name] = owned.get(name, 0.0) + share / 100
        times = CAPTAIN_MULTIPLIER if row.text("role").upper() == "CPT" else 1
        scored[name] = (row.number("scored") or 0.0) / times
    return list(owned), list(owned.values()), [scored[name] for name in owned]
