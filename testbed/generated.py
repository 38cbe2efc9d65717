"""A generated league behind a loopback Sleeper and nflverse, for tests to bend as they like."""

import io
import json
import pickle
from collections import UserDict
from datetime import UTC, datetime
from functools import cache
from zoneinfo import ZoneInfo

from arro3.core import Array, DataType, Table
from arro3.io import write_parquet

from storage.sources.demo.service import DEMO_LEAGUE_ID, DemoService
from testbed.quirks import as_sleeper_projects

# The Tuesday of the generated league's week 10.
NOW = datetime(2026, 11, 10, 15, tzinfo=UTC)
LEAGUE_ID = DEMO_LEAGUE_ID
LEAGUE = f"v1/league/{LEAGUE_ID}"
# Nine tenths of all replies' size. None of these shares an object with another reply.
_BULKY = ("v1/stats/", "projections/", "/matchups/")


class Clock:
    def __init__(self, now=NOW):
        self.now = now

    def __call__(self):
        return self.now


class Replies(UserDict):
    """JSON by path. One that is given as bytes is parsed only if a test looks at it."""

    def __getitem__(self, path):
        if isinstance(self.data[path], bytes):
            self.data[path] = json.loads(self.data[path])
        return self.data[path]

    def body(self, path):
        reply = self.data[path]
        return reply if isinstance(reply, bytes) else json.dumps(reply).encode()


class GeneratedService:
    """Edit `replies` (path to JSON), or put a body or a status in `faults` by part of a path."""

    def __init__(self, now=NOW):
        packed, bulky = _generated(now)
        replies, self.games, self.files = pickle.loads(packed)
        self.replies = Replies(replies | bulky)
        self.replies[LEAGUE]["name"] = "Test League"
        self.faults = {}

    def __call__(self, path):
        for part, fault in self.faults.items():
            if part in path:
                return fault
        if path.endswith("games.parquet"):
            return self._schedule()
        if path.endswith(".csv"):
            return self.files.get(path.rpartition("/")[2])
        return self.replies.body(path) if path in self.replies else None

    def _schedule(self):
        eastern = [game.kickoff.astimezone(ZoneInfo("America/New_York")) for game in self.games]
        text, whole, real = DataType.string(), DataType.int32(), DataType.float64()
        columns = {
            "season": Array([game.season for game in self.games], whole),
            "game_type": Array(["REG"] * len(eastern), text),
            "week": Array([game.week for game in self.games], whole),
            "gameday": Array([f"{kickoff:%Y-%m-%d}" for kickoff in eastern], text),
            "gametime": Array([f"{kickoff:%H:%M}" for kickoff in eastern], text),
            "home_team": Array([game.home for game in self.games], text),
            "away_team": Array([game.away for game in self.games], text),
            "spread_line": Array([0.0] * len(eastern), real),
            "total_line": Array([45.0] * len(eastern), real),
        }
        buffer = io.BytesIO()
        write_parquet(Table.from_pydict(columns), buffer)
        return buffer.getvalue()


@cache
def _generated(now):
    demo = DemoService(now)
    listed = demo.replies["v1/players/nfl"]
    for path, rows in demo.replies.items():
        for row in rows if path.startswith("projections/") else ():
            line = {stat: value for stat, value in row["stats"].items() if value}
            if any(not stat.startswith("adp") for stat in line):
                position = listed[row["player_id"]]["position"]
                row["stats"] = as_sleeper_projects(
                    line, position, whole_season=path.count("/") == 2
                )
    paths = [path for path in demo.replies if any(part in path for part in _BULKY)]
    bulky = {path: json.dumps(demo.replies.pop(path)).encode() for path in paths}
    return pickle.dumps((demo.replies, demo.games, demo.files)), bulky
