"""A generated league behind a loopback Sleeper and nflverse, for tests to bend as they like."""

import io
import pickle
from datetime import UTC, datetime
from functools import cache
from zoneinfo import ZoneInfo

import fastparquet
import pandas as pd

from storage.sources.demo.service import DEMO_LEAGUE_ID, DemoService

# The Tuesday of the generated league's week 10.
NOW = datetime(2026, 11, 10, 15, tzinfo=UTC)
LEAGUE_ID = DEMO_LEAGUE_ID
LEAGUE = f"v1/league/{LEAGUE_ID}"


class Clock:
    def __init__(self, now=NOW):
        self.now = now

    def __call__(self):
        return self.now


class GeneratedService:
    """Edit `replies` (path to JSON), or put a body or a status in `faults` by part of a path."""

    def __init__(self, now=NOW):
        self._demo = pickle.loads(_generated(now))
        self.replies = self._demo.replies
        self.replies[LEAGUE]["name"] = "Test League"
        self.games = self._demo.games
        self.faults = {}

    def __call__(self, path):
        for part, fault in self.faults.items():
            if part in path:
                return fault
        return self._schedule() if path.endswith("games.parquet") else self._demo.answer(path)

    def _schedule(self):
        eastern = [game.kickoff.astimezone(ZoneInfo("America/New_York")) for game in self.games]
        table = pd.DataFrame(self.games).assign(
            game_type="REG",
            gameday=[f"{kickoff:%Y-%m-%d}" for kickoff in eastern],
            gametime=[f"{kickoff:%H:%M}" for kickoff in eastern],
            spread_line=0.0,
            total_line=45.0,
        )
        table = table.rename(columns={"home": "home_team", "away": "away_team"})
        buffer = io.BytesIO()
        fastparquet.write(buffer, table.drop(columns=["kickoff", "spread", "total"]))
        return buffer.getvalue()


@cache
def _generated(now):
    return pickle.dumps(DemoService(now))
