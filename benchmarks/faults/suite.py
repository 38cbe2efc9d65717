"""Kills and outages, on the real `frontoffice serve` process. It needs Linux, and no recordings."""

import asyncio
import itertools
import signal
from collections.abc import AsyncIterator, Iterable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.faults import input as faults_input
from benchmarks.faults import outages
from benchmarks.faults.kills import KINDS, Trial
from benchmarks.faults.live import kills_of_the_live_post
from benchmarks.faults.outages import counted
from benchmarks.faults.rig import cpu_seconds, rigged
from benchmarks.figures import Figure, at_least, at_most
from benchmarks.options import words_of

KILLS = 200
STOPS = 21

_CHECKS = {
    "damage": "failed integrity checks",
    "lost": "acknowledged changes lost",
    "doubled": "posts doubled",
    "dropped": "posts dropped",
    "late": "posts not begun within 45 seconds",
    "processes": "processes left",
    "files": "temporary files left",
    "tracebacks": "tracebacks",
}


def run(data: Path, only: str | None) -> Iterable[Figure]:
    words = words_of(only) or [""]
    for word in words:
        yield from faults_input.run(data, word)
    parts = {
        "kills": partial(_signals, sent=signal.SIGKILL, times=KILLS),
        "live post kills": kills_of_the_live_post,
        "stops": partial(_signals, sent=signal.SIGTERM, times=STOPS),
        "sleeper": partial(outages.platform_down, name="Sleeper"),
        "espn": partial(outages.platform_down, name="ESPN"),
        "discord": outages.discord_trouble,
        "disk": outages.disk_full,
        "stan": outages.fit_failing,
    }
    for name, part in parts.items():
        if any(word in name for word in words):
            with TemporaryDirectory() as folder:
                yield from asyncio.run(_all_of(part(Path(folder))))
    yield at_most("CPU minutes", cpu_seconds() / 60, 8)


async def _all_of(figures: AsyncIterator[Figure]) -> list[Figure]:
    return [figure async for figure in figures]


async def _signals(folder: Path, sent: signal.Signals, times: int) -> AsyncIterator[Figure]:
    async with rigged(folder) as rig:
        rig.discord.delay = 0.02
        trial = Trial(rig)
        await trial.set_up()
        # Kind by kind, or every life would spend its time on the fit that an earlier one lost.
        for kind in sorted(itertools.islice(itertools.cycle(KINDS), times), key=KINDS.index):
            await trial.strike(kind, sent)
        await trial.finish()
    name = sent.name
    yield Figure(f"{name}: signals sent", trial.sent.total())
    for kind, aimed in trial.sent.items():
        yield at_least(f"{name}: landed inside {kind}, of {aimed}", trial.landed[kind], 1)
    yield Figure(f"{name}: changes acknowledged", trial.acknowledged)
    yield Figure(f"{name}: posts owed", len(trial.trades))
    yield Figure(f"{name}: landed between a post's arrival and its record", trial.unconfirmed)
    for check, words in _CHECKS.items():
        yield counted(f"{name}: {words}", trial.faults[check])
    if sent == signal.SIGTERM:
        yield counted(f"{name}: exit codes other than 0", trial.faults["unclean"])
        # The bot cuts a hang short by itself, with code 0 and inside the ten seconds.
        yield counted(f"{name}: stops that gave up on stuck work", trial.faults["stuck"])
        yield at_most(f"{name}: most seconds to the end", max(trial.seconds_to_end), 10)
