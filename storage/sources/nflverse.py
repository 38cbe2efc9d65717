"""Kickoffs, byes and betting lines, from nflverse (CC BY 4.0), and DynastyProcess's ids."""

import io
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any
from zoneinfo import ZoneInfo

import pandas as pd
from arro3.io import read_parquet

from analytics.league.nfl import Game, team_code
from storage.sources.calls import OPTIONAL_ATTEMPTS, Getter, rehost
from storage.sources.unreadable import ShapeError, require_columns

GAMES_URL = "https://github.com/nflverse/nflverse-data/releases/download/schedules/games.parquet"
CROSSWALK_URL = "https://github.com/dynastyprocess/data/raw/master/files/db_playerids.csv"

_COLUMNS = (
    *("season", "game_type", "week", "gameday", "gametime"),
    *("home_team", "away_team", "spread_line", "total_line"),
)
# Sleeper's first season. Kickoffs matter only in a season that is still being played.
_FIRST_SEASON = 2017
_EASTERN = ZoneInfo("America/New_York")
_USUAL_KICKOFF = "13:00"


async def fetch_games(
    getter: Getter, base: object | None, attempts: int
) -> tuple[Game, ...] | None:
    """Download the NFL's regular-season games, or return None if the file is not there."""
    return await getter.get("nflverse", rehost(GAMES_URL, base), read_games, attempts)


async def fetch_crosswalk(
    getter: Getter, base: object | None, attempts: int = OPTIONAL_ATTEMPTS
) -> dict[int, str] | None:
    """Download the map from ESPN's player ids to Sleeper's, or return None if it is not there."""
    url = rehost(CROSSWALK_URL, base)
    return await getter.get("DynastyProcess", url, read_crosswalk, attempts)


def read_crosswalk(body: bytes) -> dict[int, str]:
    """Read DynastyProcess's CSV as a map from ESPN's player ids to Sleeper's."""
    wanted = ("espn_id", "sleeper_id")
    ids = pd.read_csv(io.BytesIO(body), usecols=wanted.__contains__, dtype=str, na_filter=False)
    require_columns(wanted, [*ids.columns])
    ids = ids[ids["espn_id"].str.isdecimal() & ids["sleeper_id"].str.isdecimal()]
    # An id that is given to two players identifies neither.
    ids = ids.drop_duplicates().drop_duplicates("espn_id", keep=False)
    return dict(zip(map(int, ids["espn_id"]), ids["sleeper_id"], strict=True))


def read_games(parquet: bytes) -> tuple[Game, ...]:
    """Read the regular-season games in nflverse's schedule. Raises ValueError if it is broken."""
    # pandas would need pyarrow for this, which takes 100 MB more memory than arro3.
    try:
        table = read_parquet(io.BytesIO(parquet)).read_all()
    except BaseException as error:  # arro3 meets a broken file with a panic, which is no Exception.
        raise ShapeError("it is not a Parquet file, or is cut short") from error
    require_columns(_COLUMNS, table.column_names)
    try:
        games = _games(zip(*(table[name].to_pylist() for name in _COLUMNS), strict=True))
    except (TypeError, AttributeError) as error:
        raise ShapeError("a game lacks its season, week or teams") from error
    if not games:
        raise ShapeError("no game has the game_type REG")
    return games


def _games(rows: Iterable[tuple[Any, ...]]) -> tuple[Game, ...]:
    return tuple(
        Game(
            season=int(season),
            week=int(week),
            home=team_code(home),
            away=team_code(away),
            kickoff=datetime.fromisoformat(f"{day} {time or _USUAL_KICKOFF}")
            .replace(tzinfo=_EASTERN)
            .astimezone(UTC),
            spread=None if spread is None else float(spread),
            total=None if total is None else float(total),
        )
        for season, kind, week, day, time, home, away, spread, total in rows
        if kind == "REG" and season >= _FIRST_SEASON
    )
