"""The real `frontoffice serve` process under load.

`--only` takes night, rush, portfolios, soak or posts.
"""

import asyncio
import itertools
import random
import statistics
import tempfile
import time
from bisect import bisect_right
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from functools import partial
from pathlib import Path

from benchmarks.figures import Figure, at_least, at_most
from benchmarks.load.leagues import seed
from benchmarks.load.services import DRAFTING, REDRAFT, LiveSized, MidSeason, starters
from benchmarks.load.stage import PATIENCE, Bot, Timed, member_id, serving
from testbed.checks import rows
from testbed.loopback import Answer, Loopback, Request
from testbed.loopback_discord import until

FEW, MANY, MANAGERS, RUSH, SOAK = 10, 200, 12, 100, 20_000
_DRAFT_SERVER, _NEW_SERVER = FEW, FEW + 1
_POSTS_SECONDS = 300
_FEEDS = "SELECT digest FROM nfl_feeds"

Ask = tuple[str, dict[str, object]]
# What managers ask in season. Each simulates, draws a chart or both.
_HEAVY: list[Ask] = [
    ("trade check", {"give": "1", "get": "20, 30"}),
    ("week lineup", {}),
    ("league odds", {}),
    ("week matchup", {}),
    ("picks curve", {}),
    ("week waivers", {}),
]
_LIGHT: list[Ask] = [("help", {}), ("team alerts", {}), ("admin log", {}), ("admin schedule", {})]
_HEAVY_IN_SOAK = 100
_TYPED = ("j", "ja", "jam", "m", "mcc", "brown", "1, wil")


def run(data: Path, only: str | None) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder, asyncio.Runner() as runner:
        parts = _measure(data, Path(folder), lambda part: (only or "") in part)

        async def next_part() -> list[Figure] | None:
            return await anext(parts, None)

        while figures := runner.run(next_part()):
            yield from figures


async def _measure(
    data: Path, folder: Path, wanted: Callable[[str], bool]
) -> AsyncIterator[list[Figure]]:
    service = LiveSized(MidSeason(data), data)
    first = folder / "first"
    with Loopback(service) as sleeper:
        async with serving(sleeper, first) as bot:
            await _answered(bot.discord.time(member_id(0, 1), "admin connect", league=REDRAFT))
            await bot.until_idle()
        parts = {
            "night": _draft_night,
            "rush": partial(_rush, data=data),
            "portfolios": partial(_portfolios, data=data, service=service),
            "soak": _soak,
        }
        if chosen := [part for name, part in parts.items() if wanted(name)]:
            seed(sleeper, first, folder / "few", FEW, posts_due=False)
            async with serving(sleeper, folder / "few", FEW + 2) as bot:
                await bot.until_warm()
                for part in chosen:
                    yield await part(bot)
                yield [at_most(f"{FEW} leagues: peak memory, MB", bot.peak_megabytes(), 650)]
    if wanted("posts"):
        yield await _posts(service, first, folder / "many")


async def _answered(asking: Awaitable[Timed]) -> Timed:
    """A refusal is quick, and would flatter the figures."""
    timed = await asking
    if timed.was_refused:
        raise RuntimeError(f"The bot refused: {timed.exchange.text}")
    return timed


def _ask(bot: Bot, server: int, seat: int, ask: Ask) -> Awaitable[Timed]:
    return _answered(bot.discord.time(member_id(server, seat), ask[0], **ask[1]))


async def _draft_night(bot: Bot) -> list[Figure]:
    seats = range(1, MANAGERS + 1)
    await _ask(bot, _DRAFT_SERVER, 1, ("admin connect", {"league": DRAFTING}))
    for seat in seats:
        await _ask(bot, _DRAFT_SERVER, seat, ("team link", {"team": str(seat)}))
    await bot.until_idle()
    asked = [_ask(bot, _DRAFT_SERVER, seat, ("draft suggest", {})) for seat in seats]
    last = max(timed.answered for timed in await asyncio.gather(*asked))
    return [at_most(f"draft night: last answer of {MANAGERS} managers at once, s", last, 5)]


def _portfolio(data: Path) -> Ask:
    salaries = (data / "dfs" / "salaries" / "dk-classic-2025-wk01.csv").read_bytes()
    options = {"salaries": ("DKSalaries.csv", salaries), "goal": "tournament", "count": 150}
    return "dfs lineups", options


async def _rush(bot: Bot, data: Path) -> list[Figure]:
    """One member floods the bot, and then a hundred others each ask once."""
    await _ask(bot, _NEW_SERVER, 1, ("admin connect", {"league": REDRAFT}))
    building = asyncio.ensure_future(_ask(bot, _NEW_SERVER, 2, _portfolio(data)))
    await until(bot.process.children, PATIENCE)
    flood = asyncio.gather(*(bot.discord.time(member_id(0, 1), "league odds") for _ in range(30)))
    crowd = [
        _ask(bot, number % FEW, 2 + number // FEW, ask)
        for number, ask in zip(range(RUSH), itertools.cycle(_HEAVY))
    ]
    rush = asyncio.gather(*crowd)
    start, overlapped = time.perf_counter(), not building.done()
    # By the second of the rush at which it was typed: how long each suggestion took.
    suggestions: dict[float, float] = {}
    unhelped = 0
    async with asyncio.timeout(PATIENCE):
        while not rush.done():
            await asyncio.sleep(0.25)
            turn, at = len(suggestions), time.perf_counter() - start
            typist, text = member_id(turn % FEW, 1), _TYPED[turn % len(_TYPED)]
            typed = await bot.discord.time(typist, "trade check", typing="give", give=text)
            if not typed.exchange.choices:
                unhelped += 1
            suggestions[at] = typed.answered
    answers, flooded = await rush, await flood
    await building
    slowest = max(timed.acknowledged for timed in (*answers, *flooded))
    served = sum(not timed.was_refused for timed in flooded)
    every = list(suggestions.values())
    late = statistics.quantiles(every, n=20, method="inclusive")[-1]
    after = max(seconds for at, seconds in suggestions.items() if at > slowest)
    return [
        at_least("rush: a fit and a portfolio were running (1 is yes)", overlapped, 1),
        at_most(f"rush: slowest acknowledgement of {RUSH} commands at once, s", slowest, 1),
        Figure("rush: last answer, s", max(timed.answered for timed in answers)),
        at_most("rush: autocomplete, median, s", statistics.median(every), 0.1),
        at_most("rush: autocomplete, 95th percentile, s", late, 0.1),
        at_most("rush: autocomplete, slowest once the crowd is acknowledged, s", after, 0.1),
        at_most("rush: autocomplete, slowest of all, s", max(every), 0.1),
        at_most("rush: autocomplete, answers with no suggestion", unhelped, 0),
        at_most("rush: commands run of one member's 30", served, 5),
    ]


async def _portfolios(bot: Bot, data: Path, service: Answer) -> list[Figure]:
    """Three members ask for a portfolio at once, and the first then checks a trade."""
    theirs, mine = (", ".join(starters(service, REDRAFT, team)[1:3]) for team in (1, 2))
    built = asyncio.gather(*(_ask(bot, server, 2, _portfolio(data)) for server in range(3)))
    await asyncio.sleep(1)
    trade = await _ask(bot, 0, 2, ("trade check", {"give": mine, "get": theirs}))
    return [
        at_most("three portfolios: a trade check meanwhile, s", trade.answered, 1),
        Figure("three portfolios: last answer, s", max(timed.answered for timed in await built)),
    ]


async def _soak(bot: Bot) -> list[Figure]:
    """One command in a hundred is heavy. Commissioners ask, as some of the light ones need it."""
    rng, numbers, megabytes = random.Random(1), iter(range(SOAK)), []

    async def keep_asking(server: int) -> None:
        for number in numbers:
            mix = _LIGHT if number % _HEAVY_IN_SOAK else _HEAVY
            await _ask(bot, server, 1, rng.choice(mix))
            if number % 50 == 0:
                megabytes.append(bot.megabytes())

    await asyncio.gather(*map(keep_asking, range(FEW)))
    quarter = len(megabytes) // 4
    early, late = megabytes[quarter : 2 * quarter], megabytes[-quarter:]
    name = f"soak of {SOAK:,} commands: growth from the second quarter to the last, MB"
    return [at_most(name, statistics.median(late) - statistics.median(early), 10)]


async def _posts(service: Answer, connected: Path, home: Path) -> list[Figure]:
    """Timed from the bot's start, so its warm-up and its first round of syncs are in the way."""
    calls: list[float] = []

    def counted(path: Request):
        calls.append(time.perf_counter())
        return service(path)

    with Loopback(counted) as sleeper:
        await asyncio.to_thread(seed, sleeper, connected, home, MANY, posts_due=True)
        start, waits = time.perf_counter(), []
        async with serving(sleeper, home, MANY) as bot:
            posted, rng = bot.discord.posted, random.Random(2)
            await bot.until_warm()
            while len(posted) < MANY and time.perf_counter() - start < _POSTS_SECONDS:
                timed = await _ask(bot, rng.randrange(MANY), 2, rng.choice(_HEAVY))
                waits.append(timed.answered)
                await asyncio.sleep(3)
            peak = bot.peak_megabytes()
    calls.sort()
    busiest = max(bisect_right(calls, at + 60) - index for index, at in enumerate(calls))
    last = max(map(min, posted.values())) - start if len(posted) == MANY else float("inf")
    doubled = sum(len(times) > 1 for times in posted.values())
    one, many = (rows(sleeper.settings(each).store_path, _FEEDS) for each in (connected, home))
    return [
        at_most(f"{MANY} leagues: peak memory, MB", peak, 1000),
        at_most(f"{MANY} leagues: NFL feeds stored beyond one league's", len(many) - len(one), 0),
        at_most(f"{MANY} leagues: calls to Sleeper in the busiest minute", busiest, 1000),
        at_least(f"{MANY} leagues: posts out within {_POSTS_SECONDS} s", len(posted), MANY),
        at_most(f"{MANY} leagues: posts doubled", doubled, 0),
        at_most(f"{MANY} leagues: last post, s", last, _POSTS_SECONDS),
        at_most(f"{MANY} leagues: a command meanwhile, median, s", statistics.median(waits), 1),
        Figure(f"{MANY} leagues: a command meanwhile, slowest, s", max(waits)),
    ]
