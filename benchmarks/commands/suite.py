"""Every declared command, through Discord and the terminal, on a small and a large league.

It prints a table of every timing, and then the figures. `--only` takes small, large, discord,
terminal or part of a command's name.
"""

import asyncio
import compileall
import os
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from benchmarks.commands.cases import Case, Scene, cases, scenes
from benchmarks.figures import Figure, at_most
from benchmarks.load.stage import PATIENCE, Bot, member_id, serving
from storage.store.backups import back_up
from testbed.loopback import Loopback

_LATER_CALLS = 2
# Seconds. A start varies by a quarter from run to run, so this is run several times.
_TERMINAL_LIMITS = {"--help": 0.3}
_STARTS = 7
_FRONT_ENDS = ("discord", "terminal")
_FIRST, _LATER, _TERMINAL, _SUGGESTION = _WAYS = (
    "Discord, first call",
    "Discord, later calls",
    "terminal",
    "autocomplete",
)
_LIMITS = {_FIRST: 1, _LATER: 1, _SUGGESTION: 0.1}


@dataclass
class Timings:
    # By command, then by way of asking.
    seconds: dict[str, dict[str, float]] = field(default_factory=lambda: defaultdict(dict))
    # By command: each run in the terminal.
    starts: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    # By command: why it was refused.
    refused: dict[str, str] = field(default_factory=dict)
    # Crashes, which would otherwise pass for commands that do not apply.
    faults: list[str] = field(default_factory=list)
    # Commands that show their progress, and are not held to a second.
    long: set[str] = field(default_factory=set)


def run(data: Path, only: str | None) -> Iterator[Figure]:
    # As an install does, whatever PYTHONDONTWRITEBYTECODE says.
    for package in ("analytics", "bot", "storage"):
        compileall.compile_dir(Path(__file__).parents[2] / package, quiet=1)
    every = scenes(data)
    for scene in [scene for scene in every if scene.name == only] or every:
        for figure in asyncio.run(_measure(scene, only)):
            yield replace(figure, name=f"{scene.name}: {figure.name}")


async def _measure(scene: Scene, only: str | None) -> list[Figure]:
    part = "" if only in (None, "small", "large", *_FRONT_ENDS) else only
    setting_up, asked = cases(scene)
    asked = [case for case in asked if part in case.label]
    timings = Timings(long={case.label for case in asked if case.is_long} | {"demo"})
    with tempfile.TemporaryDirectory() as folder, Loopback(scene.service) as sleeper:
        home, copy = Path(folder, "bot"), Path(folder, "terminal")
        async with serving(sleeper, home) as bot:
            await bot.until_warm()
            loaded = len(bot.lines_with("[cache] data"))
            for case in setting_up:
                await bot.discord.time(member_id(0, 1), case.command.name, **case.options)
            await bot.until_idle()
            # The terminal starts from the same league, whatever the commands then change.
            back_up(sleeper.settings(home).store_path, sleeper.settings(copy).store_path)
            for case in asked if only != "terminal" else ():
                await _through_discord(bot, case, timings)
            timings.faults += bot.lines_with("Traceback")
            late = bot.lines_with("[cache] data")[loaded:]
            print(*late, sep="", end="")
            figures = [
                at_most("peak memory, MB", bot.peak_megabytes(), 550),
                at_most("kernels loaded after the warm-up", len(late), 0),
            ]
        if only != "discord":
            typed = {case.label: case.typed(copy) for case in asked}
            own = {"--help": [], "backup": [f"--to={copy}/a.db"], "restore": [f"{copy}/a.db"]}
            own["demo"] = [f"--out={copy}"]
            typed |= {name: [name, *more] for name, more in own.items() if part in name}
            for label, arguments in typed.items():
                for _ in range(_STARTS if label in _TERMINAL_LIMITS else 1):
                    await _in_terminal(label, arguments, sleeper.environment(copy), timings)
    _print_table(scene.name, timings)
    return [*figures, *_summary(timings)]


async def _through_discord(bot: Bot, case: Case, timings: Timings) -> None:
    asker, name = member_id(0, 1), case.command.name
    first, *later = [
        await bot.discord.time(asker, name, **case.options)
        for _ in range(1 if case.is_long else 1 + _LATER_CALLS)
    ]
    if first.was_refused:
        timings.refused[case.label] = first.exchange.text
        return
    seconds = timings.seconds[case.label]
    seconds[_FIRST] = first.answered
    # Some, such as /team unlink, can be done only once.
    if repeats := [call.answered for call in later if not call.was_refused]:
        seconds[_LATER] = statistics.mean(repeats)
    for option in (option.name for option in case.command.options if option.complete):
        typed = await bot.discord.time(asker, name, typing=option, **{option: "ja"})
        seconds[_SUGGESTION] = max(seconds.get(_SUGGESTION, 0), typed.answered)


async def _in_terminal(
    label: str, arguments: list[str], settings: dict[str, str], timings: Timings
) -> None:
    start = time.perf_counter()
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot.terminal", *arguments),
        env=os.environ | settings,
        stdin=asyncio.subprocess.DEVNULL,
        stdout=asyncio.subprocess.DEVNULL,
        stderr=asyncio.subprocess.PIPE,
    )
    _, said = await asyncio.wait_for(process.communicate(), PATIENCE)
    if process.returncode:
        # Bad input exits with 2.
        timings.faults += [label] * (process.returncode != 2)
        timings.refused.setdefault(label, said.decode().strip())
    else:
        timings.starts[label].append(time.perf_counter() - start)
        timings.seconds[label][_TERMINAL] = statistics.median(timings.starts[label])


def _print_table(scene: str, timings: Timings) -> None:
    print(f"{scene + ', s':30}", *(f"{way:>20}" for way in _WAYS))
    for label, taken in timings.seconds.items():
        print(
            f"{label:30}", *(f"{taken[way]:20.2f}" if way in taken else " " * 20 for way in _WAYS)
        )
    for label, why in timings.refused.items():
        print(f"Not timed, {label}: {why}")


def _summary(timings: Timings) -> Iterator[Figure]:
    quick = {label: taken for label, taken in timings.seconds.items() if label not in timings.long}
    for way in _WAYS:
        if taken := {label: seconds[way] for label, seconds in quick.items() if way in seconds}:
            slowest = max(taken, key=taken.__getitem__)
            yield Figure(f"{way}: median of {len(taken)}, s", statistics.median(taken.values()))
            name, worst = f"{way}: slowest ({slowest}), s", taken[slowest]
            yield at_most(name, worst, _LIMITS[way]) if way in _LIMITS else Figure(name, worst)
    for label, seconds in timings.seconds.items():
        if label in timings.long and _FIRST in seconds:
            yield Figure(f"Discord, with progress shown: {label}, s", seconds[_FIRST])
        elif (limit := _TERMINAL_LIMITS.get(label)) and _TERMINAL in seconds:
            yield at_most(f"terminal: {label}, median of {_STARTS}, s", seconds[_TERMINAL], limit)
            yield at_most(f"terminal: {label}, slowest, s", max(timings.starts[label]), limit)
    yield at_most("crashes and faults", len(timings.faults), 0)
    if refused := timings.refused:
        yield Figure(f"not timed, as they do not apply ({', '.join(refused)})", len(refused))
