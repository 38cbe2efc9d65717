"""A league's own projections, for a season or a week: stat lines, bare points or ADP."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from analytics.league.own_projections import ADP
from analytics.league.scoring import GIVEN_POINTS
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
from storage.sources.files.tables import Sheet, Table, heading, read_sheets

_LARGEST = 20_000
_FIELDS = {
    **PLAYER_FIELDS,
    **SEASON_FIELD,
    "week": ("Week", "Wk"),
    GIVEN_POINTS: POINTS_HEADINGS,
    ADP: ("ADP", "Average Draft Position", "AVG"),
}

# A heading such as "Passing Yards" is a play and a measure. FantasyPros gives the measure alone.
_PLAYS = {"pass": "pass(?:ing)?", "rush": "rush(?:ing)?", "rec": "rec(?:eiving)?"}
_MEASURES = {
    **dict.fromkeys(("att", "atts", "attempts"), "att"),
    **dict.fromkeys(("yd", "yds", "yard", "yards"), "yd"),
    **dict.fromkeys(("td", "tds", "touchdowns"), "td"),
    **dict.fromkeys(("fd", "firstdowns"), "fd"),
    "2pt": "2pt",
}
_OFFENCE = {
    **dict.fromkeys(("cmp", "comp", "completions", "passcmp", "passcomp"), "pass_cmp"),
    **dict.fromkeys(("int", "ints", "interceptions", "passint", "passints"), "pass_int"),
    **dict.fromkeys(("rec", "receptions", "catches"), "rec"),
    **dict.fromkeys(("tgt", "targets", "rectgt"), "rec_tgt"),
    **dict.fromkeys(("fl", "fumlost", "fumbleslost"), "fum_lost"),
    "carries": "rush_att",
}
_KICKING = {
    **dict.fromkeys(("fg", "fgm", "fgmade"), "fgm"),
    **dict.fromkeys(("xpt", "xp", "xpm", "epm", "pat"), "xpm"),
    "fga": "fga",
}
_DEFENCE = {
    **dict.fromkeys(("sack", "sacks"), "sack"),
    **dict.fromkeys(("int", "ints"), "int"),
    **dict.fromkeys(("td", "deftd"), "def_td"),
    **dict.fromkeys(("safety", "safe"), "safe"),
    **dict.fromkeys(("pa", "ptsallow", "pointsallowed"), "pts_allow"),
    **dict.fromkeys(("ydsagn", "ydsallow", "yardsallowed"), "yds_allow"),
    "fr": "fum_rec",
    "ff": "ff",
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
    player: Mention
    # Under Sleeper's names for stats, beside GIVEN_POINTS and ADP.
    figures: Mapping[str, float]
    # What the columns show of a row without a position: a passer's, say, or any receiver's.
    positions: tuple[str, ...]

    def line(self, position: str) -> dict[str, float]:
        """His stats where the file has those that matter at his position; else points, or ADP."""
        stats = {s: v for s, v in self.figures.items() if s not in (GIVEN_POINTS, ADP)}
        is_blank = not any(stats.values()) and self.figures.get(GIVEN_POINTS)
        if position in _ESSENTIAL and _ESSENTIAL[position] <= stats.keys() and not is_blank:
            return stats
        return next(({s: self.figures[s]} for s in (GIVEN_POINTS, ADP) if s in self.figures), {})


@dataclass(frozen=True)
class FileProjections:
    rows: tuple[FileProjection, ...]
    # From columns of those names.
    season: int | None
    week: int | None


def holds_projections(sheet: Sheet) -> bool:
    return _table(sheet) is not None


def read_league_projections(name: str, content: bytes) -> FileProjections:
    sheets = read_sheets(name, content)
    tables = [table for sheet in sheets if (table := _table(sheet))]
    if not tables:
        step = 'Projections need a "Player" column, and stats or a "Points" column.'
        fields = {**_FIELDS, GIVEN_POINTS: ("Points",)}
        sheets[0].table(fields, ("player", GIVEN_POINTS), step)
    rows = tuple(row for table in tables for row in _projections(table))
    check_count(name, len(rows))
    season = _the_one(tables, "season", range(FIRST_SEASON, 2101))
    return FileProjections(rows, season, _the_one(tables, "week", range(19)))


def _table(sheet: Sheet) -> Table | None:
    table = sheet.find_table(_FIELDS, ("player",))
    return table if table and _figures(table) else None


def _the_one(tables: list[Table], column: str, allowed: range) -> int | None:
    found = None
    for row in (row for table in tables for row in table.rows if row.text(column)):
        if not is_remark(row):
            value = whole_number(row, column, allowed)
            if found not in (None, value):
                raise row.fault(f"a second {column} begins", f"Upload one {column} at a time.")
            found = value
    return found


def _projections(table: Table) -> Iterator[FileProjection]:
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
        yield FileProjection(mention(row, "team"), figures, positions)


def _figures(table: Table) -> dict[str, int]:
    """The place of each stat, of the points, or else of the ADP."""
    columns = _stat_columns(table.headings)
    if not any(stats <= columns.keys() for stats in _ESSENTIAL.values()):
        columns = {}
    if GIVEN_POINTS in table.columns:
        columns[GIVEN_POINTS] = table.columns[GIVEN_POINTS]
    if columns or ADP not in table.columns:
        return columns
    # "AVG" is an average draft position only in a list of ranks.
    is_adp = table.headings[table.columns[ADP]] != heading("AVG") or "rank" in table.headings
    return {ADP: table.columns[ADP]} if is_adp else {}


def _stat_columns(headings: list[str]) -> dict[str, int]:
    # A table of defences has no plays of its own, and gives "INT" and "TD" another meaning.
    of_defences = {"sack", "pts_allow"} <= {_DEFENCE.get(name) for name in headings}
    named = _DEFENCE if of_defences else {**_OFFENCE, **_KICKING}
    columns: dict[str, int] = {}
    play = ""
    for place, name in enumerate(headings):
        stat = named.get(name)
        if stat is None and not of_defences:
            stat = _play_stat(name)
        if stat == "rec":
            play = "rec"
        elif stat == "pass_cmp":
            play = "pass"
        elif stat is None and name in _MEASURES and not of_defences:
            if _MEASURES[name] == "att":
                beside = [_OFFENCE.get(each) for each in headings[max(place - 1, 0) : place + 2]]
                play = "pass" if "pass_cmp" in beside else "rush"
            stat = f"{play}_{_MEASURES[name]}"
            follows = {"yd": ("att", "cmp", "rec", "tgt"), "td": ("yd",)}.get(_MEASURES[name])
            previous = next(reversed(columns), "")
            in_order = not follows or (previous.startswith(play) and previous.endswith(follows))
            if not play or not in_order or stat in columns:
                # In an order that I don't know, there is no telling whose yards are whose.
                return {}
        if stat:
            columns.setdefault(stat, place)
    return columns


def _play_stat(name: str) -> str | None:
    for play, spelling in _PLAYS.items():
        if (found := re.fullmatch(f"{spelling}(.+)", name)) and found[1] in _MEASURES:
            return f"{play}_{_MEASURES[found[1]]}"
    return None
