"""The time for 150 lineups, for a tournament and under a tight overlap.

The contests benchmark judges how good the tournament entries are, in its part "portfolios".
"""

import json
import os
import statistics
import subprocess
from collections.abc import Iterator
from pathlib import Path

from benchmarks.builds import Build
from benchmarks.commands import overlap
from benchmarks.commands.cases import Scene, salary_file
from benchmarks.figures import Figure, at_least, times_faster
from benchmarks.load.stage import member_id, serving
from testbed.loopback import Loopback

_COUNT, _REPEATS, _TIMES_FASTER = 150, 3, 3


async def tournament_entries(
    builds: list[Build], scene: Scene, salaries: Path, folder: Path
) -> Figure:
    """Time each build through Discord, on slates that it has not seen."""
    medians = []
    with Loopback(scene.service) as sleeper:
        for build in builds:
            taken = []
            async with serving(build, sleeper, folder / f"entries of {build.name}") as bot:
                await bot.until_warm()
                for number in range(_REPEATS):
                    await bot.until_idle()
                    wanted = {
                        "salaries": salary_file(salaries, number),
                        "goal": "tournament",
                        "count": _COUNT,
                    }
                    timed = await bot.discord.answered(member_id(0, 1), "dfs lineups", **wanted)
                    taken.append(timed.answered)
            medians.append(statistics.median(taken))
    name = f"{_COUNT} tournament entries, median of {_REPEATS}"
    if len(builds) == 1:
        return Figure(f"{name}, s", medians[0])
    return times_faster(name, *medians, _TIMES_FASTER)


def _solved(build: Build, salaries: Path, shared: int) -> dict[str, float]:
    script = build.running(overlap.__file__, salaries, shared, _COUNT)
    return json.loads(subprocess.check_output(script, env=os.environ | build.environment))


def tight_overlaps(builds: list[Build], salaries: Path) -> Iterator[Figure]:
    for shared in (2, 3):
        title = f"{_COUNT} lineups with an overlap of {shared}"
        ours, *others = (_solved(build, salaries, shared) for build in builds)
        if not others:
            yield from (Figure(f"{title}: {name}", value) for name, value in ours.items())
        for theirs in others:
            yield times_faster(title, ours["seconds"], theirs["seconds"], _TIMES_FASTER)
            for name in ("found", "proven best", "mean points"):
                yield at_least(f"{title}: {name}", round(ours[name], 2), round(theirs[name], 2))
