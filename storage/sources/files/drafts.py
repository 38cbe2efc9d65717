"""A league's past drafts, one pick a row."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from analytics.errors import InputError
from storage.sources.files.player_cells import (
    FIRST_SEASON,
    PLAYER_FIELDS,
    SEASON_FIELD,
    Mention,
    fantasy_team,
    is_remark,
    mention,
    team_columns_by_sheet,
    whole_number,
)
from storage.sources.files.reading import Reading, reading_of
from storage.sources.files.tables import Row, Sheet, read_sheets

MAX_TEAMS = 32
MAX_ROUNDS = 60
_MOST_POINTS = 10_000
# Tried in turn where nothing shows the number of teams: the first that divides the picks.
_USUAL_TEAMS = (12, 10, 14, 8, 16)

_FIELDS = {
    **SEASON_FIELD,
    "pick": (
        *("Pick", "Overall", "Overall Pick", "Pick Number", "Pick No", "Pick Num", "Draft Pick"),
        *("Pick in Round", "Round Pick", "Selection", "Overall Selection"),
    ),
    "round": ("Round", "Rd", "Rnd"),
    **PLAYER_FIELDS,
    "points": ("Points", "Pts", "FPTS", "Fantasy Points", "Total Points", "Season Points"),
    "keeper": ("Keeper", "Is Keeper", "Kept", "Keepers"),
    "price": ("Price", "Auction Price", "Bid"),
}
_REQUIRED = ("pick", "player", "position")
_STEP = "A draft history needs the columns season, pick, player and position."
_KEPT = {
    **dict.fromkeys(("yes", "y", "true", "t", "1", "1.0", "x", "k", "keeper", "kept"), True),
    **dict.fromkeys(("", "no", "n", "false", "f", "0", "0.0", "-", "na", "n/a"), False),
}
# 4.09; but 12.0 is how some programs write 12.
_DOTTED = re.compile(r"(\d{1,2})[.,](?!0+$)(\d{1,2})")


@dataclass(frozen=True, slots=True)
class FilePick:
    """One pick as a file gives it, before its player is matched."""

    number: int
    # Without a name where the pick was not used.
    player: Mention
    owner: str
    points: float | None
    keeper: bool
    price: int | None


@dataclass(frozen=True)
class FileDraft:
    """One season's draft as a file gives it."""

    season: int
    teams: int
    # Whether nothing in the file or the options gave the number of teams.
    assumes_teams: bool
    marks_keepers: bool
    picks: tuple[FilePick, ...]


@dataclass(frozen=True)
class FileDrafts:
    """All the drafts of an upload, and what was read and left."""

    # Oldest first.
    drafts: list[FileDraft]
    reading: Reading


def is_surely_draft(sheet: Sheet) -> bool:
    """Tell whether a table has picks that cannot be the ranks of a list of projections."""
    table = sheet.find_table(_FIELDS, ("player",))
    if not table or not holds_draft(sheet) or any("proj" in name for name in table.headings):
        return False
    if table.columns.keys() & {"round", "keeper"}:
        return True
    return table.headings[table.columns["pick"]] != "overall" or "season" in table.columns


def holds_draft(sheet: Sheet) -> bool:
    """Tell whether a sheet has the columns of a draft."""
    signs = (("pick", "player"), ("season", "keeper", "player"), ("season", "round", "player"))
    return any(sheet.find_table(_FIELDS, required) for required in signs)


def read_drafts(
    name: str,
    content: bytes,
    latest: int,
    season: int | None = None,
    teams: int | None = None,
    known_teams: Mapping[int, int] | None = None,
) -> FileDrafts:
    """Read the drafts on every sheet of an upload. None may be later than the year `latest`.

    `season` and `teams` fill in for what the file does not show, and failing `teams`, the league's
    `known_teams` by season do.
    """
    sheets = read_sheets(name, content)
    tables = [t for sheet in sheets if (t := sheet.find_table(_FIELDS, _REQUIRED))]
    by_season: dict[int, list[Row]] = {}
    for table in tables or [sheets[0].table(_FIELDS, _REQUIRED, _STEP)]:
        table.refuse_side_by_side("player")
        for row in table.rows:
            if not is_remark(row):
                by_season.setdefault(_season(row, season, latest), []).append(row)
    if not by_season:
        raise InputError(f"{name} has no picks under its header. Check that it is the right file.")
    if season is not None and set(by_season) != {season}:
        raise InputError(f"{name} names other seasons than {season}. Leave out that option.")
    known = dict(known_teams or {})
    drafts = []
    for year in sorted(by_season):
        before = known.get(year) or (known[max(known)] if known else None)
        drafts.append(_draft(year, by_season[year], teams, before, year == max(by_season)))
    taken = (row for rows in by_season.values() for row in rows)
    return FileDrafts(drafts, reading_of(sheets, tables, taken))


def _season(row: Row, given: int | None, latest: int) -> int:
    if "season" in row.columns:
        return whole_number(row, "season", range(FIRST_SEASON, latest + 1))
    # A workbook may give each year a sheet, whose title ends its name.
    titled = re.search(r"\(\D*(\d{4})\D*\)$", row.sheet.name)
    year = given or (int(titled[1]) if titled else None)
    if year is None or not FIRST_SEASON <= year <= latest:
        raise InputError(
            f'{row.sheet.name} has no "Season" column. Add one, or set season to its year,'
            f" {latest} at the latest."
        )
    return year


def _draft(
    year: int, rows: Sequence[Row], given: int | None, before: int | None, is_last: bool
) -> FileDraft:
    """Number one season's picks, working out how many teams it had."""
    fields = team_columns_by_sheet(rows)
    places = _places(rows)
    owners = {fantasy_team(row, fields[row.sheet][0]).casefold() for row in rows} - {""}
    # Rounds show the size best. Some files count picks within them, and others throughout.
    restarts = any(round_ > 1 and pick <= round_ for round_, pick in places) or (
        len({pick for _, pick in places}) < 0.75 * len(places) and all(r for r, _ in places)
    )
    last = max(pick for _, pick in places)
    if restarts:
        shown = [_busiest_round(places)]
    else:
        misfits = {
            size: sum(r not in (0, (pick - 1) // size + 1) for r, pick in places)
            for size in range(2, MAX_TEAMS + 1)
        }
        shown = [size for size, wrong in misfits.items() if wrong == min(misfits.values())]
    if given and given not in shown and is_last:
        raise InputError(
            f"The {year} rounds have {shown[0]} picks, not {given}. Leave out the option teams."
        )
    usual = [size for size in _USUAL_TEAMS if last % size == 0]
    preferred = (given, len(owners), before, *usual, _USUAL_TEAMS[0], shown[0])
    teams = next(size for size in preferred if size in shown)

    picks: dict[int, FilePick] = {}
    seen: dict[int, Row] = {}
    for row, (round_, pick) in zip(rows, places, strict=True):
        number = (round_ - 1) * teams + pick if restarts else pick
        if round_ not in (0, (number - 1) // teams + 1):
            raise row.fault(f"with {teams} teams, round {round_} has no pick {pick}")
        if number > teams * MAX_ROUNDS:
            raise row.fault(f"pick {number} is past the limit of {MAX_ROUNDS} rounds")
        if number in picks:
            raise row.fault(f"pick {number} of {year} is also on {seen[number].place_from(row)}")
        picks[number], seen[number] = _pick(row, number, *fields[row.sheet]), row
    _refuse_stray_pick(rows, list(picks), teams)
    _require_all_points(rows, list(picks.values()))
    assumed = len(shown) > 1 and teams not in (given, len(owners), before)
    marked = any("keeper" in row.columns for row in rows)
    return FileDraft(year, teams, assumed, marked, tuple(picks[n] for n in sorted(picks)))


def _places(rows: Sequence[Row]) -> list[tuple[int, int]]:
    """Each row's round, or 0 where the file has none, and its pick."""
    dotted = [_DOTTED.fullmatch(row.text("pick")) for row in rows]
    # A spreadsheet turns 1.10 into 1.1, which only its neighbours 1.01 to 1.09 give away.
    padded = any(found and found[2].startswith("0") for found in dotted)
    rounds, picks = range(1, MAX_ROUNDS + 1), range(1, MAX_TEAMS * MAX_ROUNDS + 1)
    plain = 2 * sum(map(bool, dotted)) <= len(rows)
    places = []
    for row, found in zip(rows, dotted, strict=True):
        if plain:
            round_ = whole_number(row, "round", rounds) if "round" in row.columns else 0
            places.append((round_, whole_number(row, "pick", picks)))
        elif found and int(found[1]):
            places.append((int(found[1]), int(found[2].ljust(2, "0") if padded else found[2])))
        else:
            raise row.fault(f'"{row.text("pick")[:20]}" is not a pick like the others, as in 4.09')
    return places


def _busiest_round(places: Sequence[tuple[int, int]]) -> int:
    """The highest pick that two rounds share, so that one typo cannot resize the league."""
    picks = sorted((pick for _, pick in places), reverse=True)
    shared = next((a for a, b in pairwise(picks) if a == b), picks[0])
    first_round = {pick for round_, pick in places if round_ == 1}
    while shared + 1 in first_round:
        shared += 1
    return min(max(shared, 2), MAX_TEAMS)


def _pick(row: Row, number: int, owner: str, club: str) -> FilePick:
    player, points = mention(row, club), row.number("points")
    if player.name and not player.position:
        raise row.fault(f"{player.name} has no position")
    if points and not player.name:
        raise row.fault("there are points but no player")
    if points is not None and abs(points) > _MOST_POINTS:
        raise row.fault(f"{points:g} is not a number of fantasy points")
    keeper = _KEPT.get(row.text("keeper").casefold())
    if keeper is None:
        raise row.fault(f'"{row.text("keeper")[:20]}" is not a keeper mark', "Write yes or no.")
    price = row.number("price")
    return FilePick(
        number,
        player,
        fantasy_team(row, owner),
        points if player.name else None,
        keeper,
        round(price) if price and price > 0 else None,
    )


def _refuse_stray_pick(rows: Sequence[Row], numbers: Sequence[int], teams: int) -> None:
    """One typo far past the end of a full draft would add rounds that the league never had."""
    *others, last = sorted(numbers)
    is_full = len(others) >= teams and len(others) >= 0.9 * others[-1]
    if is_full and last > others[-1] + 2 * teams:
        raise rows[numbers.index(last)].fault(
            f"pick {last} is far past that year's other picks, which end at {others[-1]}"
        )


def _require_all_points(rows: Sequence[Row], picks: Sequence[FilePick]) -> None:
    """A blank could be a bust or a gap, and leaving busts out would flatter every pick."""
    if any(pick.points is not None for pick in picks):
        for row, pick in zip(rows, picks, strict=True):
            if pick.player.name and pick.points is None and not pick.keeper:
                raise row.fault(
                    f"{pick.player.name} has no points, unlike others that year",
                    "Write 0 if he never scored.",
                )
