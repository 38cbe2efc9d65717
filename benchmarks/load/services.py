"""Sleeper at the size of the live service, in the middle of a season that is being played now."""

import io
import json
import re
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

import pandas as pd
from arro3.core import Array, DataType
from arro3.io import read_parquet, write_parquet

from analytics.league.slots import POSITIONS
from bot.posts.weeks import sunday_kickoff
from testbed.loopback import Answer, Request
from testbed.replay import WEEK_9, Recordings

REDRAFT = "903202500000000000"
# The redraft league again, 30 picks into its draft.
DRAFTING = "903202500000000999"

YEAR, WEEK = 2025, 10
_PLAYERS = 11_000
_PROJECTION_ROWS = 9_000
_PICKS_MADE = 30
_FILLER_POSITIONS = (*POSITIONS[:4], "LB", "DB", "DL", "OL")
COPY = re.compile(r"7\d{17}")
_MAY_BE_EMPTY = re.compile(r"(traded_picks|bracket|transactions/\d+)$")


def copy_id(number: int) -> str:
    """Under each such id a recorded league is served again."""
    return f"7{number:017}"


class LiveSized:
    """Pads the list of players to 11,000 whole records, and projections to 9,000 rows."""

    def __init__(self, answer: Answer, data: Path) -> None:
        self._answer = answer
        recorded = Recordings(data)
        players = json.loads(recorded(Request("v1/players/nfl")) or b"")
        self._record = max(players.values(), key=len)
        self._row = json.loads(recorded(Request("projections/nfl/2026")) or b"")[0]
        self._padded = cache(self._pad)

    def __call__(self, path: Request):
        is_big = path == "v1/players/nfl" or path.startswith("projections/")
        return self._padded(path) if is_big else self._answer(path)

    def _pad(self, path: Request) -> bytes | None:
        body = self._answer(path)
        if not (listed := json.loads(body or "null")):
            return body
        fillers = [str(900_000 + number) for number in range(_PLAYERS)]
        if isinstance(listed, dict):
            listed |= {player: self._filler(player) for player in fillers[len(listed) :]}
            listed = {k: dict.fromkeys(self._record) | v for k, v in listed.items()}
        else:
            is_week = path.count("/") == 3
            adp = {stat: 999.0 for stat in self._row["stats"] if stat.startswith("adp")}
            stub = {"team": None, "stats": {"adp_dd_ppr": 1000.0} if is_week else adp}
            listed += [stub | {"player_id": p} for p in fillers[len(listed) : _PROJECTION_ROWS]]
            listed = [self._row | row for row in listed]
        return json.dumps(listed, separators=(",", ":")).encode()

    def _filler(self, player: str) -> dict[str, object]:
        position = _FILLER_POSITIONS[int(player) % len(_FILLER_POSITIONS)]
        surname = "".join("bacedifogu"[int(digit)] for digit in player).title()
        own = {"last_name": surname, "position": position, "fantasy_positions": [position]}
        return self._record | own | {"player_id": player, "team": None, "espn_id": None}


class MidSeason:
    """The recordings in week 10, which is played on the coming Sunday.

    `league` is turned back to that week, and served again under each `copy_id`.
    """

    def __init__(self, data: Path, league: str) -> None:
        self._recordings = cache(Recordings(data, WEEK_9))
        self._league = league

    def __call__(self, path: Request) -> bytes | None:
        if copy := COPY.search(path):
            body = self(Request(path.replace(copy[0], self._league)))
            return body and body.replace(self._league.encode(), copy[0].encode())
        if DRAFTING in path:
            return self._drafting(path)
        # The redraft league was recorded in that week.
        is_rewound = self._league in path and self._league != REDRAFT
        body = self._rewound(path) if is_rewound else self._recordings(path)
        # With a hole in its recording, a finished season would be read again at every sync.
        if body in (None, b"null") and _MAY_BE_EMPTY.search(path):
            return b"[]"
        return _brought_forward(body) if path.endswith("games.parquet") else body

    def _rewound(self, path: Request) -> bytes | None:
        """Rosters and records stay those of the season's end, which costs the same to answer."""
        week = int(number[1]) if (number := re.search(r"/(\d\d?)$", path)) else 0
        if path.endswith("bracket") or ("transactions" in path and week >= WEEK):
            return b"[]"
        reply = json.loads(self._recordings(path) or "null")
        if path.endswith(self._league):
            reply["status"] = "in_season"
            reply["settings"] |= {"leg": WEEK, "last_scored_leg": WEEK - 1}
        elif week >= WEEK:
            reply = [game | {"points": 0, "players_points": {}} for game in reply or []]
        return json.dumps(reply).encode()

    def _drafting(self, path: Request) -> bytes:
        recorded_draft = f"{REDRAFT[:-1]}1"
        source = recorded_draft if path.startswith("v1/draft") else REDRAFT
        reply = json.loads(self._recordings(Request(path.replace(DRAFTING, source))) or "null")
        under_way = {"status": "drafting", "league_id": DRAFTING, "draft_id": DRAFTING}
        match path.split("/")[1], path.rpartition("/")[2]:
            case "league", last if last == DRAFTING:
                reply |= under_way
                reply["settings"] |= {"leg": 1, "last_scored_leg": 0}
            case "draft", last if last == DRAFTING:
                reply |= under_way
            case _, "drafts":
                reply = [draft | under_way for draft in reply]
            case _, "picks":
                reply = reply[:_PICKS_MADE]
            case _, "rosters":
                reply = [team | {"players": [], "starters": [], "settings": {}} for team in reply]
            case _, last if last != "users":
                reply = []
        return json.dumps(reply).encode()


@cache
def _brought_forward(parquet: bytes) -> bytes:
    table = read_parquet(io.BytesIO(parquet)).read_all()
    games = pd.DataFrame({name: table[name].to_pylist() for name in ("season", "week", "gameday")})
    days, this_year = pd.to_datetime(games.gameday), games.season == YEAR
    sunday = days[this_year & (games.week == WEEK)].mode()[0].date()
    later = (days + (sunday_kickoff(datetime.now(UTC)).date() - sunday)).dt.strftime("%Y-%m-%d")
    moved = Array(later.where(this_year, games.gameday).tolist(), DataType.string())
    buffer = io.BytesIO()
    write_parquet(table.set_column(table.column_names.index("gameday"), "gameday", moved), buffer)
    return buffer.getvalue()


def starters(service: Answer, league: str, team: int) -> dict[str, str]:
    """Map the id of each of a team's starters to his name, as it would be typed."""
    players = json.loads(service(Request("v1/players/nfl")))
    rosters = json.loads(service(Request(f"v1/league/{league}/rosters")))
    ids = next(roster["starters"] for roster in rosters if roster["roster_id"] == team)
    return {p: f"{players[p]['first_name']} {players[p]['last_name']}" for p in ids if p != "0"}
