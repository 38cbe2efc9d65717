"""Read tournaments as JSON, and print the entries chosen for them, with the CPU seconds taken.

Any build's Python can run it, as it uses only what every release has.
"""

import json
import sys
import time

import numpy as np

from analytics.dfs.arena import Arena
from analytics.dfs.contest import PRESETS
from analytics.dfs.crowd import shipped_crowd
from analytics.dfs.market import Market
from analytics.dfs.slate import Slate, SlatePlayer
from analytics.players.model import shipped_model


def arena_from(task: dict) -> Arena:
    slate = Slate("dk-classic", tuple(SlatePlayer(*player) for player in task["players"]))
    market = Market(slate, np.array(task["points"]), task["lines"], dict(task["last_week"]))
    contest = PRESETS[task["contest"]].contest()
    return Arena(market, contest, task["entries"], shipped_crowd(), shipped_model())


def _choose(task: dict) -> dict[str, object]:
    start = time.process_time()
    lineups = arena_from(task).choose("tournament", np.random.default_rng(task["seed"]))
    return {"lineups": lineups, "seconds": time.process_time() - start}


if __name__ == "__main__":
    print(json.dumps([_choose(task) for task in json.load(sys.stdin)]))
