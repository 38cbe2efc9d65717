"""Kickoffs, byes and betting lines, from nflverse (CC BY 4.0), and DynastyProcess's ids."""

import io
from collections.abc import Callable
from datetime import UTC, datetime
from typing import TypeVar
from zoneinfo import ZoneInfo

from analytics.elsewhere import with_pandas
from analytics.league.nfl import Game, team_code
from storage.errors import UnavailableError
from storage.sources.sleeper.api import Getter
from storage.sources.urls import rehost

T = TypeVar("T")

GAMES_URL = "https://github.com/nflverse/nflverse-data/releases/download/schedules/games.parquet"
CROSSWALK_URL = "https://github.com/dynastyprocess/data/raw/master/files/db_playerids.csv"

_COLUMNS = [
    *("season", "game_type", "week", "gameday", "gametime"),
    *("home_team", "away_team", "spread_line", "total_line"),
]
# Sleeper's first season. Kickoffs matter only in a season that is still being played.
_FIRST_SEASON = 2017
_EASTERN = ZoneInfo("America/New_York")
_USUAL_KICKOFF = "13:00"


async def fetch_games(getter: Getter, base: object | None, attempts: int) -> tuple[Game, ...]:
    """Regular-season games; none where the feed is down."""
    try:
        url = rehost(GAMES_URL, base)
        return await getter.get("nflverse", url, _apart(read_games), attempts) or ()
    except (UnavailableError, OSError):
        return ()


async def fetch_crosswalk(getter: Getter, base: object | None) -> dict[int, str]:
    """From ESPN's id for a player to Sleeper's; empty where the feed is down."""
    try:
        url = rehost(CROSSWALK_URL, base)
        return await getter.get("DynastyProcess", url, _apart(read_crosswalk), 3) or {}
    except (UnavailableError, OSError):
        return {}


def _apart(read: Callable[[bytes], T]) -> Callable[[bytes], T]:
    return lambda body: with_pandas(read, body)


def read_crosswalk(csv: bytes) -> dict[int, str]:
    import pandas as pd

    table = pd.read_csv(io.BytesIO(csv), usecols=["espn_id", "sleeper_id"], dtype=str)
    ids = table.apply(pd.to_numeric, errors="coerce").dropna().astype(int).drop_duplicates()
    # An id that is given to two players identifies neither.
    ids = ids.drop_duplicates("espn_id", keep=False)
    return dict(zip(ids.espn_id.tolist(), map(str, ids.sleeper_id), strict=True))


def read_games(parquet: bytes) -> tuple[Game, ...]:
    import pandas as pd
    from fastparquet import ParquetFile

    try:
        table = ParquetFile(io.BytesIO(parquet)).to_pandas(_COLUMNS)
    except Exception as error:  # fastparquet has no one error for a broken file.
        raise ValueError("not a schedule") from error
    table = table[(table.game_type == "REG") & (table.season >= _FIRST_SEASON)]
    return tuple(
        Game(
            season=int(row["season"]),
            week=int(row["week"]),
            home=team_code(row["home_team"]),
            away=team_code(row["away_team"]),
            kickoff=datetime.fromisoformat(f"{row['gameday']} {row['gametime']}")
            .replace(tzinfo=_EASTERN)
            .astimezone(UTC),
            spread=None if pd.isna(row["spread_line"]) else float(row["spread_line"]),
            total=None if pd.isna(row["total_line"]) else float(row["total_line"]),
        )
        for row in table.fillna({"gametime": _USUAL_KICKOFF}).to_dict("records")
    )
