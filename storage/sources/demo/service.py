"""The demo as a stand-in for Sleeper, so that it loads the way a real league does."""

import json
from collections.abc import Callable
from datetime import UTC, datetime, time, timedelta
from typing import TypeVar

import numpy as np
from yarl import URL

from analytics.league.nfl import Game
from analytics.league.rank_lists import week_begins
from storage.sources.demo.football import WEEKS, FootballSeason, invent_athletes, play_seasons
from storage.sources.demo.league import LAST_WEEK, LeagueWriter, Replies
from storage.sources.demo.managers import average_picks
from storage.sources.demo.opinions import foreseen_weeks, opinion_files

T = TypeVar("T")

PAST_SEASONS = 4
WEEKS_SCORED = 9
DEMO_LEAGUE_ID = f"100000{PAST_SEASONS + 1}"

_SEED = 26
_FRIDAY, _SUNDAY = 4, 6


class DemoService:
    """Answers Sleeper's and DynastyProcess's addresses for the demo league.

    It has four finished seasons, one at week 10, and next year's draft set up.

    Only the dates depend on `now`: week 10 kicks off on the next Sunday.
    """

    def __init__(self, now: datetime) -> None:
        rng = np.random.default_rng(_SEED)
        self.year = now.year - (now.month < 9)
        self._athletes = invent_athletes(rng)
        # An unpublished first season, so that even the oldest draft has keepers.
        *played, coming = play_seasons(self._athletes, PAST_SEASONS + 3, rng)
        writer = LeagueWriter(self._athletes, rng)
        self.replies: Replies = {}
        for index, football in enumerate(played):
            year = self.year - PAST_SEASONS - 1 + index
            scored = WEEKS_SCORED if year == self.year else LAST_WEEK
            previous = f"100000{index - 1}" if index > 1 else "0"
            season = writer.season(f"100000{index}", previous, year, football, scored)
            if index:
                self.replies |= season | self._stats(year, football, scored)
        writer.open_next_draft(self.replies, DEMO_LEAGUE_ID, self.year + 1, coming)
        self.replies |= self._present(played[-1], coming)
        foreseen = foreseen_weeks(self._athletes, played[-1], WEEKS_SCORED)
        for week in range(WEEKS_SCORED + 1, WEEKS):
            rows = self._rows(foreseen[:, week].tolist())
            self.replies[f"projections/nfl/{self.year}/{week + 1}"] = rows
        today = min(now.date(), week_begins(self.year, WEEKS_SCORED + 1))
        friday = today - timedelta(days=(today.weekday() - _FRIDAY) % 7)
        left = foreseen[:, WEEKS_SCORED:].sum(axis=1)
        # DynastyProcess's, by name.
        self.files = opinion_files(self._athletes, left, coming.preseason, friday, rng)
        sunday = now.date() + timedelta(days=(_SUNDAY - now.weekday()) % 7 or 7)
        week_10 = datetime.combine(sunday, time(18), UTC)
        self.games = tuple(
            Game(self.year, week, home, away, week_10 + timedelta(weeks=week - WEEKS_SCORED - 1))
            for week, games in enumerate(played[-1].games, 1)
            for home, away in games
        )

    def answer(self, path: str) -> bytes | None:
        """Return what the real service would send for a path, if anything."""
        if path.endswith(".csv"):
            return self.files.get(path.rpartition("/")[2])
        return json.dumps(self.replies[path]).encode() if path in self.replies else None

    async def get(
        self, service: str, url: URL, parse: Callable[[bytes], T], attempts: int
    ) -> T | None:
        """Parse the demo's answer for an address, in place of a request."""
        body = self.answer(url.path.lstrip("/"))
        return None if body is None else parse(body)

    async def fetch_games(self) -> tuple[Game, ...]:
        """Return the invented schedule, in place of nflverse's."""
        return self.games

    def _stats(self, year: int, football: FootballSeason, scored: int) -> Replies:
        return {
            f"v1/stats/nfl/regular/{year}/{week + 1}": {
                athlete.id: athlete.stat_line(points) | {"gp": 1}
                for athlete, points in zip(
                    self._athletes, football.scored[:, week].tolist(), strict=True
                )
                if points
            }
            for week in range(WEEKS if scored == LAST_WEEK else scored)
        }

    def _present(self, football: FootballSeason, coming: FootballSeason) -> Replies:
        replies: Replies = {
            "v1/state/nfl": {
                "season": self.year,
                "season_type": "regular",
                "week": WEEKS_SCORED + 1,
            },
            "v1/players/nfl": {
                athlete.id: vars(athlete) | {"injury_status": "Out" if hurt else None}
                for athlete, hurt in zip(
                    self._athletes, football.hurt[:, WEEKS_SCORED], strict=True
                )
            },
        }
        for year, season in ((self.year, football), (self.year + 1, coming)):
            rows = replies[f"projections/nfl/{year}"] = self._rows(season.preseason.tolist())
            adp = average_picks(self._athletes, season.preseason).tolist()
            for row, pick in zip(rows, adp, strict=True):
                row["stats"]["adp_half_ppr"] = pick
        for week in range(WEEKS_SCORED + 1):
            points = football.projected[:, week].tolist()
            replies[f"projections/nfl/{self.year}/{week + 1}"] = self._rows(points)
        return replies

    def _rows(self, points: list[float]) -> list[Replies]:
        return [
            {"player_id": athlete.id, "team": athlete.team, "stats": athlete.stat_line(each)}
            for athlete, each in zip(self._athletes, points, strict=True)
        ]
