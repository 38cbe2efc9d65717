"""The recorded keeper league's 2025, as Sleeper would have told it at any moment of that year."""

import json
import re
from datetime import UTC, datetime, timedelta
from functools import cache

from testbed.recordings import DATA
from testbed.replay import Recordings

LAST_YEAR, THIS_YEAR, NEXT_YEAR = (f"901{year}00000000000" for year in (2024, 2025, 2026))
LEAGUE, DRAFT = f"v1/league/{THIS_YEAR}", "v1/draft/901202500000000001"
DRAFTED = datetime(2025, 9, 4, 1, 30, tzinfo=UTC)
RENEWED = datetime(2026, 3, 1, tzinfo=UTC)
WEEKS, REGULAR_WEEKS = 17, 14
# For its first day as final, this week shows the wrong winner in its first game.
CORRECTED_WEEK = 5


def final_at(week):
    return datetime(2025, 9, 2, 8, tzinfo=UTC) + timedelta(weeks=week)


def time_of(move):
    return datetime.fromtimestamp(move["status_updated"] / 1000, UTC)


class RecordedYear:
    def __init__(self, clock):
        self._clock, self._recordings = clock, cache(Recordings(DATA))

    def recorded(self, path):
        return json.loads(self._recordings(path))

    @property
    def scored(self):
        return sum(final_at(week) <= self._clock.now for week in range(1, WEEKS + 1))

    def games(self, week):
        """As they stand now, each with its winner first."""
        sides = [side for side in self._matchups(week) if side["matchup_id"]]
        sides.sort(key=lambda side: (side["matchup_id"], -side["points"]))
        return list(zip(sides[::2], sides[1::2], strict=True))

    def __call__(self, path):
        changed = self._as_of_now(path)
        return self._recordings(path) if changed is None else json.dumps(changed).encode()

    def _as_of_now(self, path):
        now, scored = self._clock.now, self.scored
        drafted, leg = now >= DRAFTED, min(scored + 1, WEEKS)
        if path == "v1/state/nfl":
            phase = "post" if scored == WEEKS else "regular" if drafted else "pre"
            return self.recorded(path) | {"season": "2025", "season_type": phase, "week": leg}
        if asked := re.fullmatch(r"(v1/stats|projections)/nfl/\D*(\d+)/(\d+)", path):
            is_stats = asked[1] != "projections"
            is_future = (int(asked[2]), int(asked[3])) > (2025, scored if is_stats else leg)
            return ({} if is_stats else []) if is_future else None
        if path.endswith("/leagues/nfl/2026"):
            return [self.recorded(f"v1/league/{NEXT_YEAR}")] if now >= RENEWED else []
        if path == f"v1/league/{LAST_YEAR}":
            return self.recorded(path) | {"previous_league_id": None}
        if path == LEAGUE:
            league = self.recorded(path)
            league["settings"] |= {"last_scored_leg": scored, "leg": leg}
            status = "complete" if scored == WEEKS else "in_season" if drafted else "pre_draft"
            return league | {"status": status}
        if path.startswith(f"{LEAGUE}/matchups/"):
            return self._matchups(int(path.rpartition("/")[2]))
        if path.startswith(f"{LEAGUE}/transactions/"):
            return [move for move in self.recorded(path) if time_of(move) <= now]
        if path == f"{LEAGUE}/rosters":
            return [self._roster(roster, drafted, leg) for roster in self.recorded(path)]
        if path == f"{LEAGUE}/winners_bracket":
            return self._bracket(self.recorded(path), scored - REGULAR_WEEKS)
        if drafted:
            return None
        return {
            f"{LEAGUE}/drafts": [self.recorded(DRAFT) | {"status": "pre_draft"}],
            DRAFT: self.recorded(DRAFT) | {"status": "pre_draft"},
            f"{DRAFT}/picks": [],
        }.get(path)

    def _matchups(self, week):
        sides = self.recorded(f"{LEAGUE}/matchups/{week}")
        if week > max(self.scored + 1, REGULAR_WEEKS):
            return []
        if week > self.scored:
            return [{key: side[key] for key in ("roster_id", "matchup_id")} for side in sides]
        if week == CORRECTED_WEEK and self._clock.now < final_at(week) + timedelta(days=1):
            first = (side for side in sides if side["matchup_id"] == 1)
            loser, winner = sorted(first, key=lambda side: side["points"])
            loser["points"] = round(winner["points"] + 0.3, 2)
        return sides

    def _roster(self, roster, drafted, leg):
        team = roster["roster_id"]
        held = f"{LEAGUE}/matchups/{leg}" if drafted else f"v1/league/{LAST_YEAR}/rosters"
        own = next(each for each in self.recorded(held) if each["roster_id"] == team)
        played = range(1, min(self.scored, REGULAR_WEEKS) + 1)
        results = [
            (place, side["points"])
            for week in played
            for game in self.games(week)
            for place, side in enumerate(game)
            if side["roster_id"] == team
        ]
        losses = sum(place for place, _ in results)
        points, cents = divmod(round(100 * sum(points for _, points in results)), 100)
        record = {"wins": len(results) - losses, "losses": losses, "fpts": points}
        kept = [p for p in self.recorded(f"{DRAFT}/picks") if p["is_keeper"] and not drafted]
        return roster | {
            "players": own["players"],
            "starters": own["starters"],
            "reserve": None,
            "keepers": [pick["player_id"] for pick in kept if pick["roster_id"] == team],
            "settings": record | {"fpts_decimal": cents},
        }

    def _bracket(self, games, rounds_played):
        # Nobody knows yet where the teams of the present round will go.
        playing = {g[side] for g in games if g["r"] == rounds_played + 1 for side in ("t1", "t2")}
        for game in games:
            if game["r"] > rounds_played:
                game |= {"w": None, "l": None}
            if game["r"] > rounds_played + 1:
                unknown = (s for s in ("t1", "t2") if game[s] in playing or game.get(f"{s}_from"))
                game |= dict.fromkeys(unknown)
        return games if rounds_played >= 0 else []
