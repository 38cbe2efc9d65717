"""The time for 150 lineups, for a tournament and under a tight overlap, and how good they are."""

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
from bot.app import App
from bot.replies.reply import File
from testbed.asking import ask
from testbed.loopback import Loopback

_COUNT, _REPEATS, _TIMES_FASTER = 150, 3, 3
_JUDGED = {"cash_probability": "an entry's chance to cash", "loss_probability": "chance of a loss"}


async def tournament_entries(
    builds: list[Build], scene: Scene, salaries: Path, folder: Path
) -> list[Figure]:
    """Time each build through Discord, and judge all their entries by our /dfs simulate."""
    uploads = [salary_file(salaries, number) for number in range(_REPEATS)]
    title, seconds, figures = f"{_COUNT} tournament entries", [], []
    with Loopback(scene.service) as sleeper:
        for build in builds:
            async with serving(build, sleeper, folder / f"entries of {build.name}") as bot:
                await bot.until_warm()
                await bot.until_idle()
                wanted = {"goal": "tournament", "count": _COUNT}
                answers = [
                    await bot.discord.answered(
                        member_id(0, 1), "dfs lineups", salaries=one, **wanted
                    )
                    for one in uploads
                ]
                await bot.until_idle()
            seconds.append(statistics.median(answer.answered for answer in answers))
            with App(sleeper.settings(folder / "judge")) as app:
                verdicts = [
                    _judged(app, upload, answer.exchange.files["draftkings-lineups.csv"])
                    for upload, answer in zip(uploads, answers, strict=True)
                ]
            for key, words in _JUDGED.items():
                values = [100 * verdict[key] for verdict in verdicts]
                name = (
                    f"{title} of {build.name}: {words}, % ({min(values):.1f} to {max(values):.1f})"
                )
                figures.append(Figure(name, statistics.mean(values)))
    name = f"{title}, median of {_REPEATS}"
    if len(builds) == 1:
        return [Figure(f"{name}, s", seconds[0]), *figures]
    return [times_faster(name, *seconds, _TIMES_FASTER), *figures]


def _judged(app: App, salaries: tuple[str, bytes], lineups: bytes) -> dict:
    files = {"salaries": File(*salaries), "lineups": File("lineups.csv", lineups)}
    return ask(app, "dfs simulate", contest="tournament", **files).data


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
