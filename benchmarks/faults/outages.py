"""A platform, Discord, the disk or Stan fails under a running bot, which must keep answering."""

import asyncio
import resource
import shutil
import sqlite3
import statistics
import threading
import time
from collections.abc import AsyncIterator
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import psutil

from benchmarks.faults.rig import PATIENCE, Rig, rigged
from benchmarks.figures import Figure, at_most
from bot.jobs.cmdstan import compiled_model
from bot.settings import Settings
from testbed import asking
from testbed.checks import damage, rows
from testbed.generated import LEAGUE_ID
from testbed.generated_espn import ADDRESS, GeneratedEspn
from testbed.loopback_discord import ADMIN, ANN, until
from testbed.outages import platform_faults

_AGE = "fetched 3 hours ago"
_TRADE = {"give": "1", "get": "100"}
_FITTED = "SELECT 1 FROM fits WHERE passed AND name NOT LIKE '%prior'"


async def platform_down(folder: Path, name: str) -> AsyncIterator[Figure]:
    espn, over = name == "ESPN", threading.Event()
    async with rigged(folder, GeneratedEspn() if espn else None) as rig:
        _connect(rig, ADDRESS if espn else LEAGUE_ID)
        async with rig.bot() as bot:
            await rig.ask(ADMIN, "admin sync")
            await until(lambda: len(rows(rig.store, _FITTED)) >= 2, PATIENCE)
            good, _ = await rig.ask(ANN, "keepers list")
            seasons, wrong = rows(rig.store, "SELECT body FROM seasons"), []
            _age(rig)
            for fault, answer in platform_faults(rig.service, over).items():
                rig.platform.answer = answer
                rig.platform.requests.clear()
                times = 9 if fault == "silence" else 2
                answers = [await rig.ask(ANN, "keepers list") for _ in range(times)]
                wrong += [(fault, text) for text, _ in answers if not _is_like(good, text)]
                if fault != "silence":
                    said, _ = await rig.ask(ADMIN, "admin sync")
                    wrong += [(fault, said)] * (name not in said and "Sleeper" not in said)
            asked = len(rig.platform.requests)
            changed = seasons != rows(rig.store, "SELECT body FROM seasons")
            rig.platform.answer = rig.service
            over.set()
            said, _ = await rig.ask(ADMIN, "admin sync")
            wrong += [("afterwards", said)] * ("up to date" not in said)
            bot.process.terminate()
            await bot.ended()
        wrong += _tracebacks(rig) + ["the league changed"] * changed
        yield counted(f"{name} failing in 8 ways: wrong answers and tracebacks", wrong)
        typical = statistics.median(seconds for _, seconds in answers)
        yield at_most(f"{name} silent: median seconds of 9 answers", typical, 1)
        yield at_most(f"{name} silent: requests for those 9 answers", asked, 2)


async def discord_trouble(folder: Path) -> AsyncIterator[Figure]:
    async with rigged(folder) as rig:
        discord, wrong = rig.discord, []
        _connect(rig, LEAGUE_ID)
        discord.gateway_is_down = True
        async with rig.bot(online=False) as bot:
            await bot.ended()
        wrong += ["no gateway at the start"] * ("Discord cannot be" not in rig.log.read_text())
        discord.gateway_is_down = False
        rig.log.write_text("")
        async with rig.bot() as bot:
            for discord.may_resume in (True, False):
                before = (discord.resumes, discord.logins_left)
                await discord.drop_gateway()
                await until(lambda b=before: (discord.resumes, discord.logins_left) != b, PATIENCE)
                said, _ = await rig.ask(ANN, "keepers list")
                wrong += [("dropped", said)] * ("fetched" not in said)

            discord.limited = 3
            await rig.ask(ADMIN, "admin post", send=True)
            await until(lambda: discord.posts, PATIENCE)
            discord.confirming.clear()
            await discord.slash(ADMIN, "admin post", post="recap", send=True)
            await until(lambda: len(discord.posts) > 1, PATIENCE)

            released = threading.Event()
            rig.platform.answer = lambda path: released.wait(PATIENCE) and rig.service(path)
            (await discord.slash(ADMIN, "admin sync")).expired = True
            released.set()
            await until(lambda: discord.direct_messages, PATIENCE)
            wrong += ["expired"] * ("up to date" not in discord.direct_messages[0].text)

            began = time.monotonic()
            bot.process.terminate()
            wrong += ["exit code"] * (await bot.ended() != 0)
            seconds = time.monotonic() - began
        wrong += _tracebacks(rig) + ["posts"] * (len(discord.posts) != 2)
        yield counted("Discord failing in 6 ways: wrong outcomes and tracebacks", wrong)
        yield at_most("Discord silent on a post: seconds from SIGTERM to the end", seconds, 5)


async def disk_full(folder: Path) -> AsyncIterator[Figure]:
    """Every write of the bot's process fails, by a limit of 0 on the size of its files."""
    async with rigged(folder) as rig:
        _connect(rig, LEAGUE_ID)
        async with rig.bot() as bot:
            await until(lambda: len(rows(rig.store, _FITTED)) >= 2, PATIENCE)
            process = psutil.Process(bot.process.pid)
            free = process.rlimit(resource.RLIMIT_FSIZE)
            process.rlimit(resource.RLIMIT_FSIZE, (0, free[1]))
            wrong = await answers_without_room(rig)
            process.rlimit(resource.RLIMIT_FSIZE, free)
            said, _ = await rig.ask(ADMIN, "admin sync")
            wrong += [said] * ("up to date" not in said)
        yield counted("Full disk: wrong answers and damage", wrong + damage(rig.store))


async def answers_without_room(rig: Rig) -> list[object]:
    _age(rig)
    _change(rig, "UPDATE fits SET inputs = 'of an earlier week'")
    wrong: list[object] = []
    for command in ("league odds", "week lineup", "week waivers", "draft suggest", "picks curve"):
        said, _ = await rig.ask(ANN, command)
        wrong += [(command, said)] * (_AGE not in said)
    said, _ = await rig.ask(ADMIN, "admin rules", keepers=2)
    return wrong + [said] * ("disk is full" not in said)


async def fit_failing(folder: Path) -> AsyncIterator[Figure]:
    async with rigged(folder) as rig:
        _connect(rig, LEAGUE_ID)
        with rig.app() as app:
            good = asking.ask(app, "trade check", asking.ANN, **_TRADE).headline
        _change(rig, "UPDATE fits SET inputs = 'of an earlier week'")
        real = [compiled_model(Settings().cache, name) for name in ("pick_value", "pick_points")]
        rig.settings["FRONTOFFICE_CACHE"] = str(folder / "cache")
        models = shutil.copytree(real[0].parent, folder / "cache" / real[0].parent.name)
        wrong = []
        for script in ("exit 70", "kill -KILL $$", "exit 0", "{} $@ && truncate -s 9000 */*/*.csv"):
            for model in real:
                (models / model.name).write_text(f"#!/bin/sh\n{script.format(model)}\n")
                (models / model.name).chmod(0o755)
            async with rig.bot():
                said, _ = await rig.ask(ANN, "trade check", **_TRADE)
                while "still being fitted" in said and len(rig.seconds["fit"]) < 20:
                    await asyncio.sleep(1)
                    said, _ = await rig.ask(ANN, "trade check", **_TRADE)
            wrong += [(script, said)] * (good not in said or "could not be run" not in said)
        yield counted("Stan failing in 4 ways: wrong answers, tracebacks", wrong + _tracebacks(rig))


def counted(name: str, faults: list) -> Figure:
    for fault in faults[:5]:
        print(f"{name}: {fault}"[:1000])
    return at_most(name, len(faults), 0)


def _is_like(good: str, text: str) -> bool:
    return _AGE in text and text.splitlines()[0] == good.splitlines()[0]


def _connect(rig: Rig, league: str) -> None:
    with rig.app() as app:
        asking.ask(app, "admin connect", league=league)
        asking.ask(app, "admin rules", keepers=3, confirm=True)
        asking.ask(app, "team link", asking.ANN, team="1")


def _age(rig: Rig) -> None:
    then = datetime.now(UTC) - timedelta(hours=3, minutes=1)
    _change(rig, f"UPDATE leagues SET synced_at = '{then.isoformat()}'")


def _change(rig: Rig, statement: str) -> None:
    with closing(sqlite3.connect(rig.store, isolation_level=None)) as db:
        db.execute(statement)


def _tracebacks(rig: Rig) -> list[object]:
    return [*rig.log.read_text().split("Traceback")[1:]]
