"""Kills while the live scoreboard is written, sent or edited. It must stay one message."""

import os
import random
import re
import signal
import sqlite3
import statistics
import threading
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Callable
from contextlib import closing, suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

from benchmarks.faults.outages import counted
from benchmarks.faults.rig import PATIENCE, Bot, Rig, rigged
from benchmarks.figures import Figure, at_least
from testbed import asking, checks
from testbed.generated import LEAGUE, LEAGUE_ID
from testbed.loopback_discord import until

_KINDS = ("writing a post", "sending a post", "editing a post")
_KILLS_OF_A_KIND = 8
_WEEK = 10


class _Week:
    """A week with a game on, in which one team's score keeps rising."""

    def __init__(self, rig: Rig) -> None:
        self._rig, self._points = rig, 10.25
        service, began = rig.service, datetime.now(UTC) - timedelta(minutes=30)
        year = int(service.replies[LEAGUE]["season"])
        service.games = [
            replace(game, kickoff=began) if (game.season, game.week) == (year, _WEEK) else game
            for game in service.games
        ]
        self._side = service.replies[f"{LEAGUE}/matchups/{_WEEK}"][0]
        rosters = {each["roster_id"]: each for each in service.replies[f"{LEAGUE}/rosters"]}
        self._side |= {
            key: rosters[self._side["roster_id"]][key] for key in ("starters", "players")
        }
        self.score()

    def score(self) -> None:
        self._points += 1
        scorer = self._side["starters"][0]
        self._side |= {"points": self._points, "players_points": {scorer: self._points}}

    def is_shown(self) -> bool:
        latest = rf"\b{re.escape(f'{self._points:.2f}')}\b"
        return any(re.search(latest, post.text) for post in self._rig.discord.posts)

    def forget_post(self) -> None:
        """Leave the store and the channel as they were before kickoff."""
        self._rig.discord.posts.clear()
        with closing(sqlite3.connect(self._rig.store, isolation_level=None)) as db:
            db.execute("DELETE FROM outbox")


async def kills_of_the_live_post(folder: Path) -> AsyncIterator[Figure]:
    """Kill the bot, let the score move on, and see that the next start shows it in one message."""
    rng, landed, faults = random.Random(7), Counter[str](), defaultdict[str, list](list)
    unconfirmed = 0
    async with rigged(folder) as rig:
        rig.discord.delay, week = 0.02, _Week(rig)
        with rig.app() as app:
            asking.ask(app, "admin connect", league=LEAGUE_ID)
            asking.ask(app, "admin schedule", switch="off", zone="UTC")
            asking.ask(app, "admin schedule", post="live", switch="on")
        # Undisturbed at first, to learn how long each kind of work takes.
        async with rig.bot():
            for _ in range(3):
                week.score()
                await until(week.is_shown, PATIENCE)
        for kind in _KINDS * _KILLS_OF_A_KIND:
            week.forget_post()
            # Some fall just after the work.
            wait = rng.uniform(0, 1.1) * statistics.median(rig.seconds[kind])
            async with rig.bot(_killer(kind, wait), online=False) as bot:
                await bot.ended()
            landed[kind] += bot.inside[kind] > 0
            with checks.copy_of(rig.store) as copy:
                faults["failed integrity checks"] += checks.damage(copy)
                sent = checks.rows(copy, "SELECT 1 FROM outbox WHERE sent_at IS NOT NULL")
                unconfirmed += len(rig.discord.posts) > len(sent)
            week.score()
            async with rig.bot() as bot:
                with suppress(TimeoutError):
                    await until(week.is_shown, PATIENCE / 2)
                # Whatever is still on its way then arrives.
                bot.process.terminate()
                await bot.ended()
            if not week.is_shown():
                faults["dropped, or left with an old score"].append(kind)
            if len(rig.discord.posts) > 1:
                faults["doubled"].append(kind)
        faults["tracebacks"] = rig.log.read_text().split("Traceback")[1:]
    for kind in _KINDS:
        yield at_least(f"live post: kills inside {kind}, of {_KILLS_OF_A_KIND}", landed[kind], 1)
    yield Figure("live post: kills between its arrival and its record", unconfirmed)
    for check in (
        "doubled",
        "dropped, or left with an old score",
        "failed integrity checks",
        "tracebacks",
    ):
        yield counted(f"live post: {check}", faults[check])


def _killer(kind: str, wait: float) -> Callable[[Bot, str], None]:
    def on_work(bot: Bot, work: str) -> None:
        if work == kind:
            bot.on_work = None
            threading.Timer(wait, os.kill, [bot.process.pid, signal.SIGKILL]).start()

    return on_work
