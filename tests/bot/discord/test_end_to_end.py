"""The real `frontoffice serve` process, from connecting a league to its scheduled post."""

import asyncio
import os
import random
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import product

import psutil
import pytest
from discord import Intents

from bot.app import App
from bot.commands.context import Channel
from bot.commands.dispatch import load_handlers
from bot.posts.weeks import sunday_kickoff
from testbed import asking
from testbed.discord_process import ending, frontoffice
from testbed.generated import LEAGUE_ID, GeneratedService
from testbed.loopback import Loopback
from testbed.loopback_discord import ADMIN, ANN, CHANNEL, GUILD, TOKEN, until
from testbed.recordings import DATA, needs_recordings
from testbed.replay import WEEK_9, Recordings, newest_league_id

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGTERM")

# Long enough for a first run, which compiles the models.
PATIENCE = 300


def generated():
    rng = random.Random(1)
    rows = ["Position,Name,ID,Roster Position,Salary,Game Info,TeamAbbrev,AvgPointsPerGame"]
    for away, home in (("CIN", "CLE"), ("TB", "ATL"), ("MIA", "IND")):
        for team, position in product(
            (away, home), ["QB", "RB", "RB", "WR", "WR", "WR", "TE", "DST"]
        ):
            name, salary = f"{team} {position} {len(rows)}", rng.randrange(3000, 8000, 100)
            game = f"{away}@{home} 09/07/2025 01:00PM ET"
            points = salary / 400 + rng.random()
            rows.append(f"{position},{name},{len(rows)},{position},{salary},{game},{team},{points}")
    service = GeneratedService(sunday_kickoff(datetime.now(UTC)) - timedelta(days=1))
    return service, LEAGUE_ID, "\n".join(rows).encode()


def recorded():
    league_id = newest_league_id(DATA / "leagues" / "sleeper" / WEEK_9)
    salaries = DATA / "dfs" / "salaries" / "dk-classic-2025-wk01.csv"
    return Recordings(DATA, WEEK_9), league_id, salaries.read_bytes()


def schedule_for_now(settings):
    """From another process than the bot's, as if the terminal had done it two minutes ago."""
    now = datetime.now(UTC)
    with App(settings, clock=lambda: now - timedelta(minutes=2)) as app:
        asking.ask(
            app,
            "admin schedule",
            replace(asking.ADMIN, server=GUILD, channel=Channel(CHANNEL, "general")),
            day=f"{now:%A}",
            time=f"{now:%H:%M}",
            zone="UTC",
        )


async def peak_memory(process):
    """In bytes, once the process has ended. Stan's own processes are not counted."""
    peak, watched = 0, psutil.Process(process.pid)
    with suppress(psutil.NoSuchProcess):
        while process.returncode is None:
            peak = max(peak, watched.memory_info().rss)
            await asyncio.sleep(0.02)
    return peak


async def use_every_job(discord, league_id, salaries):
    ask = partial(discord.ask, seconds=PATIENCE)
    assert "Connected" in (await ask(ADMIN, "admin connect", league=league_id)).text
    linked = await ask(ANN, "team link", team="3")
    assert "now manages" in linked.text and not linked.original.is_private

    trade = await ask(ANN, "trade check", give="1", get="100")
    (histogram,) = trade.files.values()
    assert histogram.startswith(b"\x89PNG") and "their favour" in trade.text
    assert trade.original.is_private and "Share" in trade.messages[-1].buttons

    assert "best player" in (await ask(ANN, "draft suggest")).text

    lineups = await ask(ANN, "dfs lineups", salaries=("DKSalaries.csv", salaries), count=20)
    await until(lambda: lineups.files)
    upload = lineups.files["draftkings-lineups.csv"]
    header, *entries = upload.decode().splitlines()
    assert header == "QB,RB,RB,WR,WR,WR,TE,FLEX,DST" and len(set(entries)) == 20
    assert all(each.is_private and "Share" not in each.buttons for each in lineups.messages)


@pytest.mark.parametrize("league", [generated, pytest.param(recorded, marks=needs_recordings)])
async def test_a_league_gets_all_four_jobs_from_the_real_process(league, loopback, tmp_path):
    service, league_id, salaries = league()
    # The memory limit leaves compiling aside, so the kernels are put in their cache first.
    load_handlers()
    with Loopback(service) as sleeper:
        environment = sleeper.environment(tmp_path) | {"TESTBED_BRISK": "1"}
        async with frontoffice(loopback, environment, "serve") as first:
            memory = asyncio.create_task(peak_memory(first))
            await until(lambda: loopback.intents, PATIENCE)
            assert loopback.intents == Intents(guilds=True).value
            await use_every_job(loopback, league_id, salaries)

            # It is killed when Discord has the post, and before it has heard so.
            loopback.confirming.clear()
            await asyncio.to_thread(schedule_for_now, sleeper.settings(tmp_path))
            await until(lambda: loopback.posts, PATIENCE)
            first.kill()
            _, printed = await ending(first)
            loopback.confirming.set()

        await until(lambda: loopback.intents is None)
        async with frontoffice(loopback, environment, "serve") as second:
            await until(lambda: loopback.intents, PATIENCE)
            async with asyncio.timeout(PATIENCE):
                shown = ""
                while "went out" not in shown:
                    await asyncio.sleep(0.5)
                    shown = (await loopback.ask(ADMIN, "admin schedule", post="weekly")).text
            second.terminate()
            code, printed_later = await ending(second)

    (post,) = loopback.posts
    assert "Week 10" in post.text and "Check your lineup" in post.text
    assert list(post.files) == ["week.png"] and "My advice" in post.buttons
    assert (code, loopback.syncs) == (0, 1)
    assert "oauth2/authorize" in printed
    assert "Traceback" not in printed + printed_later and TOKEN not in printed + printed_later
    print(f"Peak memory: {await memory / 1e6:.0f} MB")
    assert await memory < 550e6
