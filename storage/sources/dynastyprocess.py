"""DynastyProcess's dynasty values, and its copy of the ranks of FantasyPros' experts."""

import csv
import io
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache
from typing import TypeVar

from analytics.league.market import RankList, RankSource
from analytics.league.matching import Matcher
from analytics.league.names import position_code
from analytics.league.nfl import Player, team_code
from analytics.league.rank_lists import ListKind
from storage.sources.calls import OPTIONAL_ATTEMPTS, Getter, rehost
from storage.sources.nflverse import CROSSWALK_URL
from storage.sources.unreadable import ShapeError, require_columns

T = TypeVar("T")

VALUES_URL = "https://github.com/dynastyprocess/data/raw/master/files/values-players.csv"
RANKS_URL = "https://github.com/dynastyprocess/data/raw/master/files/db_fpecr_latest.csv"


@dataclass(frozen=True)
class RankedRow:
    """A player as one of these files names him."""

    fantasypros_id: str
    name: str
    position: str
    team: str


@dataclass(frozen=True)
class PublishedList:
    """A list as it came, best first, before its rows are matched to our players."""

    kind: ListKind
    source: RankSource
    published: date
    rows: Sequence[RankedRow]


async def fetch_values(
    getter: Getter, base: object | None, attempts: int = OPTIONAL_ATTEMPTS
) -> list[PublishedList]:
    """Download the dynasty lists for one and two quarterbacks; none if the file is not there."""
    return await _fetch(getter, VALUES_URL, base, _read_values, attempts) or []


async def fetch_ranks(
    getter: Getter, base: object | None, attempts: int = OPTIONAL_ATTEMPTS
) -> list[PublishedList]:
    """Download the experts' list for this season; none if the file is not there."""
    return await _fetch(getter, RANKS_URL, base, _read_ranks, attempts) or []


async def fetch_ids(
    getter: Getter, base: object | None, attempts: int = OPTIONAL_ATTEMPTS
) -> dict[str, str] | None:
    """Download the map from FantasyPros' player ids to Sleeper's; None if it is not there."""
    return await _fetch(getter, CROSSWALK_URL, base, _read_ids, attempts)


def match_players(
    lists: Sequence[PublishedList], ids: Mapping[str, str], players: Mapping[str, Player]
) -> dict[ListKind, RankList]:
    """Turn lists into ranks by our ids. Whoever lacks an id, as rookies do, is found by name."""
    matcher, signed = Matcher(players.values()), {p.id for p in players.values() if p.team}

    @cache
    def identify(row: RankedRow, season: int) -> str | None:
        if ids.get(row.fantasypros_id) in players:
            return ids[row.fantasypros_id]
        found = matcher.candidates(row.name, [row.position], row.team, season, signed)
        return found[0].id if len(found) == 1 else None

    matched: dict[ListKind, RankList] = {}
    for each in lists:
        ranks: dict[str, float] = {}
        for rank, row in enumerate(each.rows, 1):
            if player := identify(row, each.published.year):
                ranks.setdefault(player, float(rank))
        matched[each.kind] = RankList(each.source, each.published, ranks)
    return matched


async def _fetch(
    getter: Getter, url: str, base: object | None, parse: Callable[[bytes], T], attempts: int
) -> T | None:
    return await getter.get("DynastyProcess", rehost(url, base), parse, attempts)


def _records(body: bytes, *columns: str) -> Iterator[dict[str, str]]:
    """Yield those columns of a CSV file's rows. Raises ValueError if it is broken or cut short."""
    rows = csv.reader(io.StringIO(body.decode("utf-8-sig")), strict=True)
    try:
        header = next(rows, [])
        require_columns(columns, header)
        places = {column: header.index(column) for column in columns}
        for row in filter(None, rows):
            if len(row) != len(header):
                raise ShapeError("a row does not fit the header")
            yield {column: row[place] for column, place in places.items()}
    except csv.Error as error:
        raise ShapeError("it is not a CSV file") from error


def _published_list(
    kind: ListKind, source: RankSource, records: Sequence[dict[str, str]], id_column: str, by: str
) -> PublishedList:
    """Make a list of records that are in order `by` a column. Raises ValueError if it is void."""
    if len({each[by] for each in records}) < 2:
        raise ShapeError(f"no overall list has figures that differ in the column {by}")
    rows = [
        RankedRow(
            each[id_column], each["player"], position_code(each["pos"]), team_code(each["team"])
        )
        for each in records
    ]
    published = max(date.fromisoformat(each["scrape_date"]) for each in records)
    return PublishedList(kind, source, published, rows)


def _read_values(body: bytes) -> list[PublishedList]:
    figures = ("value_1qb", "value_2qb", "ecr_1qb", "ecr_2qb")
    records = list(_records(body, "player", "pos", "team", "fp_id", "scrape_date", *figures))

    def ordered(kind: ListKind, value: str, rank: str) -> PublishedList:
        # Values are whole numbers, so the least of them tie.
        valued = sorted(
            (each for each in records if each[value] != "NA"),
            key=lambda each: (-float(each[value]), float(each[rank].replace("NA", "inf"))),
        )
        return _published_list(kind, "DynastyProcess", valued, "fp_id", value)

    return [
        ordered("dynasty 1qb", "value_1qb", "ecr_1qb"),
        ordered("dynasty 2qb", "value_2qb", "ecr_2qb"),
    ]


def _read_ranks(body: bytes) -> list[PublishedList]:
    columns = ("fp_page", "page_type", "player", "pos", "team", "id", "ecr", "scrape_date")
    overall = [
        each
        for each in _records(body, *columns)
        if each["page_type"] == "redraft-overall" and each["ecr"] != "NA"
    ]
    overall.sort(key=lambda each: float(each["ecr"]))
    if in_season := [each for each in overall if "/ros-" in each["fp_page"]]:
        return [_published_list("rest of season", "FantasyPros", in_season, "id", "ecr")]
    return [_published_list("draft", "FantasyPros", overall, "id", "ecr")]


def _read_ids(body: bytes) -> dict[str, str]:
    pairs = {
        (each["fantasypros_id"], each["sleeper_id"])
        for each in _records(body, "fantasypros_id", "sleeper_id")
        if each["fantasypros_id"].isdecimal() and each["sleeper_id"].isdecimal()
    }
    # An id that is given to two players identifies neither.
    uses = Counter(theirs for theirs, _ in pairs)
    return {theirs: ours for theirs, ours in pairs if uses[theirs] == 1}
