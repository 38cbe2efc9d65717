"""Kickoffs, byes and betting lines, from nflverse (CC BY 4.0), and DynastyProcess's ids."""

import io
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pandas as pd
from arro3.io import read_parquet

from analytics.league.nfl import Game, team_code
from storage.errors import UnavailableError
from storage.sources.calls import OPTIONAL_ATTEMPTS, Getter, rehost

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


async def fetch_games(getter: Getter, base: object | None, attempts: int) -> tuple[Game, ...]:
    """Download the NFL's regular-season games, or return none if the feed is down."""
    try:
        url = rehost(GAMES_URL, base)
        return await getter.get("nflverse", url, read_games, attempts) or ()
    except UnavailableError:
        return ()


async def fetch_crosswalk(getter: Getter, base: object | None) -> dict[int, str]:
    """Download the map from ESPN's player ids to Sleeper's. It is empty if the feed is down."""
    try:
        url = rehost(CROSSWALK_URL, base)
        return await getter.get("DynastyProcess", url, read_crosswalk, OPTIONAL_ATTEMPTS) or {}
    except UnavailableError:
        return {}


def read_crosswalk(body: bytes) -> dict[int, str]:
    """Read DynastyProcess's CSV as a map from ESPN's player ids to Sleeper's."""
    ids = pd.read_csv(
        io.BytesIO(body), usecols=["espn_id", "sleeper_id"], dtype=str, na_filter=False
    )
    ids = ids[ids["espn_id"].str.isdecimal() & ids["sleeper_id"].str.isdecimal()]
    # An id that is given to two players identifies neither.
    ids = ids.drop_duplicates().drop_duplicates("espn_id", keep=False)
    return dict(zip(map(int, ids["espn_id"]), ids["sleeper_id"], strict=True))


def read_games(parquet: bytes) -> tuple[Game, ...]:
    """Read the regular-season games in nflverse's schedule. Raises ValueError if it is broken."""
    # pandas would need pyarrow for this, which takes 100 MB more memory than arro3.
    try:
        table = read_parquet(io.BytesIO(parquet)).read_all()
        rows = zip(*(table[name].to_pylist() for name in _COLUMNS), strict=True)
    except BaseException as error:  # arro3 meets a broken file with a panic, which is no Exception.
        raise ValueError("not the table expected") from error
    return tuple(
        Game(
            season=int(season),
            week=int(week),
            home=team_code(home),
            away=team_code(away),
            kickoff=datetime.fromisoformat(f"{day} {time or _USUAL_KICKOFF}")
            .replace(tzinfo=_EASTERN)
            .astimezone(UTC),
            spread=spread,
            total=total,
        )
        for season, kind, week, day, time, home, away, spread, total in rows
        if kind == "REG" and season >= _FIRST_SEASON
    )
