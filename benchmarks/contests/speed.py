"""CPU seconds to play a contest and to build a portfolio, beside a peer's plain lineups."""

import json
import resource
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from analytics.dfs.arena import Arena
from analytics.dfs.contest import PRESETS
from analytics.dfs.crowd import shipped_crowd
from analytics.dfs.market import Market
from analytics.players.model import shipped_model
from analytics.seeds import generator_for
from benchmarks.figures import Figure, at_least, at_most
from benchmarks.lineups.peers import COUNT
from benchmarks.lineups.suite import REFERENCE, run_python
from bot.commands.dfs.simulate import warm_up
from storage.sources.files.salaries import read_salaries

_PEER = "pydfs-lineup-optimizer"
_TIMES_FASTER = 10


def speed(data: Path) -> Iterator[Figure]:
    path = (data / "dfs/salaries" / REFERENCE).resolve()
    if not path.exists():
        return
    # A process of its own, so that the memory is the portfolio's alone.
    ours = json.loads(
        run_python("-m", __name__, str(path), OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    )
    yield at_most("CPU seconds to draw fields of 10,000 and play 10,000 times", ours["play"], 1.4)
    yield Figure("CPU seconds for one double-up lineup, judged", ours["double-up"])
    seconds = ours["tournament"]
    yield Figure(f"CPU seconds for {COUNT} entries against 200,000, judged", seconds)
    yield at_most("megabytes at the most", ours["megabytes"], 1024)
    allowed = str(1.5 * _TIMES_FASTER * ours["wall"])
    output = run_python("-m", "benchmarks.lineups.peers", _PEER, str(path), "plain", allowed)
    times = [json.loads(line)[0] for line in output.splitlines() if line[:1] == "["]
    bound = f" (a lower bound: stopped at lineup {len(times)})" if len(times) < COUNT else ""
    title = f"times faster than {_PEER}'s plain {COUNT}, by the clock{bound}"
    yield at_least(title, times[-1] / ours["wall"], _TIMES_FASTER)


def _arena(path: Path, preset: str, size: int, entries: int) -> Arena:
    slate = read_salaries(path.name, path.read_bytes()).slate
    market = Market(slate, np.array([max(player.average or 0.0, 0) for player in slate.players]))
    return Arena(market, PRESETS[preset].contest(size), entries, shipped_crowd(), shipped_model())


def _measure(path: Path) -> dict[str, float]:
    """From the salary file to the answer, once the kernels are compiled."""
    warm_up()
    rng, figures = generator_for("speed"), {}
    start = time.process_time()
    _arena(path, "tournament", 10_001, 1).play(10_000, rng)
    figures["play"] = time.process_time() - start
    for goal, size, entries in (("double-up", 10_000, 1), ("tournament", 200_000 + COUNT, COUNT)):
        start, clock = time.process_time(), time.perf_counter()
        arena = _arena(path, goal, size, entries)
        lineups = arena.choose(goal, rng)
        if len(lineups) < entries:
            raise RuntimeError(f"Only {len(lineups)} lineups were found.")
        arena.judge(lineups, rng)
        figures |= {goal: time.process_time() - start, "wall": time.perf_counter() - clock}
    unit = 2**20 if sys.platform == "darwin" else 2**10
    return figures | {"megabytes": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / unit}


if __name__ == "__main__":
    print(json.dumps(_measure(Path(sys.argv[1]))))
