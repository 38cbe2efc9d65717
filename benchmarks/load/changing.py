"""A service whose leagues and NFL feeds change from one sync to the next."""

import json
import random
import re
import time
from bisect import bisect_right
from collections import Counter

from benchmarks.load.services import COPY, WEEK, YEAR
from testbed.loopback import Answer, Request

_OF_A_LEAGUE = re.compile(r"v1/league/(\d+)/?(.*)")
# Questions name players of teams 1 and 2, so those two never trade.
_FIRST_TRADER = 3
_POINTS_A_CORRECTION = 0.1


class Changing:
    """Lays trades, stat corrections, injuries and new projections over another service."""

    def __init__(self, answer: Answer) -> None:
        self._answer = answer
        # By league. Each number stands for other rosters, or other scores, and 0 for no change.
        self.trades, self.corrections = Counter[str](), Counter[str]()
        # Players who are now out, and those whose projection for the coming week has doubled.
        self.injured, self.promoted = set[str](), set[str]()
        self.called_at: list[float] = []

    def change(self, league: str, turns: int = 1) -> None:
        """Give a league rosters and scores that it has not had before."""
        self.trades[league] += turns
        self.corrections[league] += turns

    def calls_in_last_minute(self) -> int:
        since = time.perf_counter() - 60
        return len(self.called_at) - bisect_right(self.called_at, since)

    def __call__(self, path: Request):
        self.called_at.append(time.perf_counter())
        body = self._answer(path)
        asked = _OF_A_LEAGUE.fullmatch(path)
        if asked and (self.trades[asked[1]] or self.corrections[asked[1]]) and body:
            reply = self._of_league(asked[1], asked[2], json.loads(body))
        elif path == "v1/players/nfl" and self.injured:
            reply = json.loads(body)
            for player in self.injured:
                reply[player]["injury_status"] = "Out"
        elif path == f"projections/nfl/{YEAR}/{WEEK}" and self.promoted:
            reply = json.loads(body)
            for row in (row for row in reply if row["player_id"] in self.promoted):
                row["stats"] = {stat: 2 * value for stat, value in row["stats"].items()}
        else:
            return body
        return json.dumps(reply).encode()

    def _of_league(self, league: str, part: str, reply):
        # Every team gains the same, so no result is overturned.
        points = self.corrections[league] * _POINTS_A_CORRECTION
        if part in ("rosters", f"matchups/{WEEK}"):
            swaps = self._swaps(league)
            for side in reply:
                for key in ("players", "starters"):
                    side[key] = [swaps.get(player, player) for player in side.get(key) or []]
        if part == "rosters":
            for roster in reply:
                _add_to_totals(roster["settings"], points)
        elif part == f"matchups/{WEEK - 1}":
            for side in reply:
                _add_to_score(side, points)
        elif part == "users" and COPY.fullmatch(league):
            for user in reply:
                user["metadata"] = {"team_name": f"{user['display_name']} {league[-3:]}"}
        elif not part and COPY.fullmatch(league):
            reply["name"] = f"League {league[-3:]}"
        return reply

    def _swaps(self, league: str) -> dict[str, str]:
        """Pair the teams off, and have each pair swap the starters of one slot."""
        if not self.trades[league]:
            return {}
        rng = random.Random(f"{league} {self.trades[league]}")
        rosters = json.loads(self._answer(Request(f"v1/league/{league}/rosters")))
        traders = [roster for roster in rosters if roster["roster_id"] >= _FIRST_TRADER]
        rng.shuffle(traders)
        swaps = {}
        for pair in zip(traders[::2], traders[1::2], strict=False):
            slot = rng.randrange(5)
            one, other = (roster["starters"][slot] for roster in pair)
            if "0" not in (one, other):
                swaps |= {one: other, other: one}
        return swaps


def _add_to_totals(settings: dict, points: float) -> None:
    for name in ("fpts", "fpts_against"):
        hundredths = 100 * settings.get(name, 0) + settings.get(f"{name}_decimal", 0)
        settings[name], settings[f"{name}_decimal"] = divmod(hundredths + round(100 * points), 100)


def _add_to_score(side: dict, points: float) -> None:
    first, scored = side["starters"][0], side["players_points"]
    side["points"] = round(side["points"] + points, 2)
    scored[first] = round(scored.get(first, 0) + points, 2)
    side["starters_points"] = [scored.get(player, 0) for player in side["starters"]]
