"""overlap.py SALARIES OVERLAP COUNT: times the solver under an overlap limit, and prints JSON.

Each build runs this as a script, so it uses only names that every build has.
"""

import json
import statistics
import sys
import time
from pathlib import Path

from analytics.dfs.slate import Wishes
from analytics.dfs.solver import Solver
from storage.sources.files.salaries import read_salaries


def _solve(path: Path, overlap: int, count: int) -> dict[str, float]:
    slate = read_salaries(path.name, path.read_bytes()).slate
    points = [player.average or 0.0 for player in slate.players]
    # A few lineups first, which load the kernels.
    Solver(slate, Wishes(overlap=overlap)).best(points, 20)
    start = time.perf_counter()
    solution = Solver(slate, Wishes(overlap=overlap)).best(points, count)
    return {
        "seconds": time.perf_counter() - start,
        "found": len(solution.lineups),
        "proven best": len(solution.lineups) - solution.unproven,
        "mean points": statistics.mean(slate.points_of(each, points) for each in solution.lineups),
    }


if __name__ == "__main__":
    print(json.dumps(_solve(Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3]))))
