"""Kickoffs, byes and betting lines, from nflverse (CC BY 4.0), and DynastyProcess's ids."""

import csv
import io
from collections import Counter
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from analytics.elsewhere import run_elsewhere
from analytics.league.nfl import Game, team_code
from storage.errors import UnavailableError
from storage.sources.calls import OPTIONAL_ATTEMPTS, Getter, rehost
from storage.sources.parquet import read_columns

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
    """Regular-season games; none where the feed is down."""
    try:
        url = rehost(GAMES_URL, base)
        return await getter.get("nflverse", url, read_games, attempts) or ()
    except (UnavailableError, OSError):
        return ()


async def fetch_crosswalk(getter: Getter, base: object | None) -> dict[int, str]:
    """From ESPN's id for a player to Sleeper's; empty where the feed is down."""
    try:
        url = rehost(CROSSWALK_URL, base)
        return await getter.get("DynastyProcess", url, read_crosswalk, OPTIONAL_ATTEMPTS) or {}
    except UnavailableError:
        return {}


def read_crosswalk(body: bytes) -> dict[int, str]:
    rows = csv.DictReader(io.StringIO(body.decode(), newline=""), restval="")
    try:
        listed = {(row["espn_id"], row["sleeper_id"]) for row in rows}
    except (KeyError, csv.Error) as error:
        raise ValueError("not a list of ids") from error
    pairs = sorted((espn, ours) for espn, ours in listed if espn.isdecimal() and ours.isdecimal())
    # An id that is given to two players identifies neither.
    uses = Counter(espn for espn, _ in pairs)
    return {int(espn): ours for espn, ours in pairs if uses[espn] == 1}


def read_games(parquet: bytes) -> tuple[Game, ...]:
    # Elsewhere, as the reader would keep 20 MB for good.
    rows = zip(*run_elsewhere(read_columns, parquet, _COLUMNS), strict=True)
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
