"""What our tournament entries win in fresh simulations, beside those of an earlier commit."""

import json
import os
import subprocess
from collections.abc import Iterator, Sequence
from dataclasses import astuple

import numpy as np

from analytics.dfs.market import Market
from analytics.seeds import generator_for
from benchmarks.builds import Build, builds_for
from benchmarks.contests import chosen_entries
from benchmarks.contests.data import Recorded
from benchmarks.figures import Figure, at_least

_WEEKS = 9
_CONTESTS = ("tournament", "large-tournament", "small-tournament")
_ENTRIES = (150, 20)
_JUDGED = 100_000


def portfolios(recorded: Sequence[Recorded], against: str | None) -> Iterator[Figure]:
    """Judge every build's entries in the same simulations, which none of them chose by.

    They follow this checkout's models, which favours it over a commit that has other models.
    """
    markets = [*{each.week: each.plain for each in recorded if each.is_full_slate}.values()]
    if len(markets) < _WEEKS:
        return
    spread = [markets[(2 * turn + 1) * len(markets) // (2 * _WEEKS)] for turn in range(_WEEKS)]
    builds = [build for build in builds_for(against) if build]
    for entries in _ENTRIES:
        tasks = [_task(market, entries, turn) for turn, market in enumerate(spread)]
        chosen = [_chosen(build, tasks) for build in builds]
        # Both are [week, build].
        returns, cashes = np.array([*map(_judged, tasks, *chosen)]).transpose(2, 0, 1)
        title = f"{entries} entries in {_WEEKS} weeks"
        for place, build in enumerate(builds):
            seconds = np.median([each["seconds"] for each in chosen[place]])
            yield Figure(f"{title}, {build.name}: CPU seconds to choose, median", seconds)
            yield Figure(f"{title}, {build.name}: prizes over fees", returns[:, place].mean())
        if against:
            yield _no_worse(f"{title}: more prize money, %", returns[:, 0] / returns[:, 1] - 1)
            yield _no_worse(f"{title}: more chance to cash, points", cashes[:, 0] - cashes[:, 1])


def _task(market: Market, entries: int, turn: int) -> dict:
    return {
        "players": [astuple(player)[:7] for player in market.slate.players],
        "points": market.points.tolist(),
        "lines": market.lines,
        "last_week": list(market.last_week.items()),
        "contest": _CONTESTS[turn % len(_CONTESTS)],
        "entries": entries,
        "seed": turn,
    }


def _chosen(build: Build, tasks: list[dict]) -> list[dict]:
    environment = os.environ | build.environment | {"OPENBLAS_NUM_THREADS": "1"}
    script, text = build.running(chosen_entries.__file__), json.dumps(tasks)
    return json.loads(subprocess.check_output(script, input=text, env=environment, text=True))


def _judged(task: dict, *chosen: dict) -> list[tuple[float, float]]:
    played = chosen_entries.arena_from(task).play(_JUDGED, generator_for(task["seed"], "judging"))
    outcomes = [played.outcomes(each["lineups"]) for each in chosen]
    return [(o.prizes.mean() / (task["entries"] * o.fee), o.cash_chance) for o in outcomes]


def _no_worse(name: str, gains: np.ndarray) -> Figure:
    """A loss counts if it is more than two standard errors between weeks."""
    error = 100 * gains.std(ddof=1) / np.sqrt(len(gains))
    return at_least(f"{name} (± {error:.2f})", 100 * gains.mean(), round(-2 * error, 2))
