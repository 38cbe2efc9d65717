"""Every declared command, through Discord and the terminal, on a small and a large league.

The two leagues run side by side, a core each. `--only` takes small, large, discord, terminal or
part of a command's name, and then lists every timing.
"""

import asyncio
import os
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from benchmarks.commands.cases import Case, Scene, cases, scenes
from benchmarks.figures import Figure, at_most
from benchmarks.load.stage import PATIENCE, Bot, member_id, serving
from benchmarks.loopback import Loopback

_LATER_CALLS = 2
_FRONT_ENDS = ("discord", "terminal")
# A host has neither library: only the benchmarks' peers install them.
_TERMINAL = (
    "import sys; sys.modules.update(pyarrow=None, polars=None);"
    " from bot.terminal.main import main; main()"
)

# By way of asking, then by case: the seconds that each call took.
Timings = defaultdict[str, dict[str, float]]


def run(data: Path, only: str | None) -> Iterator[Figure]:
    async def side_by_side() -> list[list[Figure]]:
        every = scenes(data)
        chosen = [scene for scene in every if scene.name == only] or every
        return await asyncio.gather(*(_measure(scene, only) for scene in chosen))

    for figures in asyncio.run(side_by_side()):
        yield from figures


async def _measure(scene: Scene, only: str | None) -> list[Figure]:
    part = "" if only in (None, "small", "large", *_FRONT_ENDS) else only
    setting_up, asked = cases(scene)
    asked = [case for case in asked if part in case.label]
    timings: Timings = defaultdict(dict)
    with tempfile.TemporaryDirectory() as home, Loopback(scene.service) as sleeper:
        async with serving(sleeper, Path(home)) as bot:
            await bot.until_warm()
            loaded = len(bot.lines_with("[cache] data"))
            for case in setting_up:
                await bot.discord.time(member_id(0, 1), case.command.name, **case.options)
            await bot.until_idle()
            for case in asked if only != "terminal" else ():
                await _through_discord(bot, case, timings, scene.name if only else None)
            late = bot.lines_with("[cache] data")[loaded:]
            print(*late, sep="", end="")
            figures = [
                at_most("peak memory, MB", bot.peak_megabytes(), 400),
                at_most("kernels loaded after the warm-up", len(late), 0),
            ]
        if only != "discord":
            await _in_terminal(asked, sleeper, Path(home), timings, scene.name if only else None)
    return [
        Figure(f"{scene.name}: {figure.name}", figure.value, figure.target, figure.met)
        for figure in (*figures, *_summary(timings))
    ]


async def _through_discord(bot: Bot, case: Case, timings: Timings, listed: str | None) -> None:
    calls, spent = [], []
    for _ in range(1 if case.is_long else 1 + _LATER_CALLS):
        before = bot.cpu_seconds()
        calls.append(await bot.discord.time(member_id(0, 1), case.command.name, **case.options))
        spent.append(bot.cpu_seconds() - before)
    first, *later = (call.answered for call in calls)
    if calls[0].was_refused:
        timings["refused"][case.label] = first
    elif case.is_long:
        timings["long"][case.label] = first
    else:
        timings["Discord, first call"][case.label] = first
        timings["Discord, later calls"][case.label] = statistics.mean(later)
    if listed:
        shown = " ".join(f"{c.answered:.2f} ({s:.2f})" for c, s in zip(calls, spent, strict=True))
        said = " ".join(calls[0].exchange.text.split())[:70]
        print(f"{listed} /{case.label:26} {shown} {bot.peak_megabytes():.0f} MB  {said}")
    for option in (option.name for option in case.command.options if option.complete):
        typed = await bot.discord.time(
            member_id(0, 1), case.command.name, typing=option, **{option: "ja"}
        )
        timings["autocomplete"][f"{case.command.name} {option}"] = typed.answered


async def _in_terminal(
    asked: list[Case], sleeper: Loopback, home: Path, timings: Timings, listed: str | None
) -> None:
    async def seconds(*arguments: str) -> tuple[float, int]:
        start = time.perf_counter()
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-c", _TERMINAL, *arguments),
            env=os.environ | sleeper.environment(home),
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.DEVNULL,
            stderr=asyncio.subprocess.DEVNULL,
        )
        code = await asyncio.wait_for(process.wait(), PATIENCE)
        return time.perf_counter() - start, code

    timings["help"]["--help"] = statistics.median([(await seconds("--help"))[0] for _ in range(3)])
    for case in (case for case in asked if not case.is_long):
        taken, code = await seconds(*case.typed(home))
        timings["refused" if code else "terminal"][case.label] = taken
        if listed:
            print(f"{listed} frontoffice {case.label:26} {taken:.2f} exit {code}")


def _summary(timings: Timings) -> Iterator[Figure]:
    for way, limit in (("Discord, first call", 1), ("Discord, later calls", 1), ("terminal", None)):
        if taken := timings[way]:
            slowest = max(taken, key=taken.__getitem__)
            yield Figure(f"{way}: median of {len(taken)}, s", statistics.median(taken.values()))
            name = f"{way}: slowest ({slowest}), s"
            yield at_most(name, taken[slowest], limit) if limit else Figure(name, taken[slowest])
    if taken := timings["autocomplete"]:
        slowest = max(taken, key=taken.__getitem__)
        yield at_most(f"autocomplete: slowest ({slowest}), s", taken[slowest], 0.1)
    for label, seconds in timings["long"].items():
        yield Figure(f"Discord, with progress shown: {label}, s", seconds)
    for label, seconds in timings["terminal"].items():
        if label.startswith("trade check"):
            yield at_most(f"terminal: {label}, s", seconds, 1.5)
    for seconds in timings["help"].values():
        yield at_most("frontoffice --help, s", seconds, 0.3)
    if refused := timings["refused"]:
        yield Figure(f"not timed, as they do not apply ({', '.join(refused)})", len(refused))
