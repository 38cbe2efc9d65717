"""The real `frontoffice serve` process under load.

`--only` takes any of night, rush, portfolios, soak, posts and changes. Another commit is measured
only in the rush.
"""

import asyncio
import itertools
import random
import statistics
import tempfile
import time
from bisect import bisect_right
from collections.abc import Awaitable, Iterator
from dataclasses import dataclass
from pathlib import Path

from benchmarks.builds import Build, builds_for
from benchmarks.figures import Figure, at_least, at_most, times_faster
from benchmarks.inputs import Inputs
from benchmarks.load.changes import answers_under_change
from benchmarks.load.changing import Changing
from benchmarks.load.leagues import make_posts_due, season_ids, seed
from benchmarks.load.services import DRAFTING, LiveSized, MidSeason, starters
from benchmarks.load.stage import PATIENCE, Bot, Timed, member_id, serving
from benchmarks.options import chosen_parts
from testbed.checks import rows
from testbed.loopback import Loopback
from testbed.loopback_discord import until

FEW, MANY, MANAGERS, RUSH, SOAK = 10, 200, 12, 100, 20_000
_DRAFT_SERVER, _NEW_SERVER = FEW, FEW + 1
_POSTS_SECONDS = 300
_LAST_ANSWER = "rush: last answer"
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


@dataclass(frozen=True)
class _Setting:
    """What every part runs on."""

    league: str
    service: Changing
    sleeper: Loopback
    # A request for 150 tournament entries.
    portfolio: Ask
    folder: Path

    def connected(self, build: Build) -> Path:
        """The home folder in which that build has connected the league once."""
        return self.folder / f"one league in {build.name}"


def run(data: Path, only: str | None, against: str | None, inputs: Inputs) -> Iterator[Figure]:
    among_few = {"night": _draft_night, "rush": _rush, "portfolios": _portfolios, "soak": _soak}
    parts = chosen_parts(only, [*among_few, "posts", "changes"])
    chosen = [part for name, part in among_few.items() if name in parts]
    ours, theirs = builds_for(against)
    service = Changing(LiveSized(MidSeason(data, inputs.busy_league), data))
    salaries = ("DKSalaries.csv", (data / "dfs" / inputs.salaries).read_bytes())
    portfolio = "dfs lineups", {"salaries": salaries, "goal": "tournament", "count": 150}
    with tempfile.TemporaryDirectory() as folder, Loopback(service) as sleeper:
        setting = _Setting(inputs.busy_league, service, sleeper, portfolio, Path(folder))
        for number, league in enumerate(season_ids(setting.league, MANY)):
            service.change(league, number)
        if chosen or "posts" in parts:
            asyncio.run(_connect(ours, setting))
        if chosen:
            figures = asyncio.run(_among_few(ours, setting, chosen))
            yield from figures
        if theirs and "rush" in parts:
            asyncio.run(_connect(theirs, setting))
            yield from _rush_ratios(figures, asyncio.run(_among_few(theirs, setting, [_rush])))
        if "posts" in parts:
            yield from asyncio.run(_posts(ours, setting))
        if "changes" in parts:
            yield from asyncio.run(answers_under_change(ours, data, Path(folder)))


async def _connect(build: Build, setting: _Setting) -> None:
    async with serving(build, setting.sleeper, setting.connected(build)) as bot:
        await bot.until_warm()
        await _ask(bot, 0, 1, ("admin connect", {"league": setting.league}))
        await bot.until_idle()


async def _among_few(build: Build, setting: _Setting, parts: list) -> list[Figure]:
    """Run the parts in one bot, once it has synced each of its leagues and done what follows."""
    home, ids = setting.folder / f"few in {build.name}", season_ids(setting.league, FEW)
    seed(build, setting.sleeper, setting.connected(build), home, ids)
    async with serving(build, setting.sleeper, home, FEW + 2) as bot:
        await bot.until_warm()
        for server, league in enumerate(ids):
            await _ask(bot, server, 1, ("admin connect", {"league": league}))
        await bot.until_idle()
        figures = [figure for part in parts for figure in await part(bot, setting)]
        return [*figures, at_most(f"{FEW} leagues: peak memory, MB", bot.peak_megabytes(), 650)]


def _rush_ratios(ours: list[Figure], theirs: list[Figure]) -> Iterator[Figure]:
    last = (
        next(f.value for f in side if f.name == f"{_LAST_ANSWER}, s") for side in (ours, theirs)
    )
    yield from (Figure(f"the other build's {figure.name}", figure.value) for figure in theirs)
    yield times_faster(_LAST_ANSWER, *last, 5)


def _ask(bot: Bot, server: int, seat: int, ask: Ask) -> Awaitable[Timed]:
    return bot.discord.answered(member_id(server, seat), ask[0], **ask[1])


async def _draft_night(bot: Bot, _: _Setting) -> list[Figure]:
    seats = range(1, MANAGERS + 1)
    await _ask(bot, _DRAFT_SERVER, 1, ("admin connect", {"league": DRAFTING}))
    for seat in seats:
        await _ask(bot, _DRAFT_SERVER, seat, ("team link", {"team": str(seat)}))
    await bot.until_idle()
    asked = [_ask(bot, _DRAFT_SERVER, seat, ("draft suggest", {})) for seat in seats]
    last = max(timed.answered for timed in await asyncio.gather(*asked))
    return [at_most(f"draft night: last answer of {MANAGERS} managers at once, s", last, 5)]


async def _rush(bot: Bot, setting: _Setting) -> list[Figure]:
    """One member floods the bot, and then a hundred others each ask once."""
    # Setting up has used much of the rate limit. By the time that is back, each league is old
    # enough for its first asker to wait for a refresh, as on any day.
    await until(lambda: setting.service.calls_in_last_minute() < 100, PATIENCE)
    await _ask(bot, _NEW_SERVER, 1, ("admin connect", {"league": setting.league}))
    building = asyncio.ensure_future(_ask(bot, _NEW_SERVER, 2, setting.portfolio))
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
            await asyncio.sleep(0.1)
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
    after = max((seconds for at, seconds in suggestions.items() if at > slowest), default=0)
    return [
        at_least("rush: a fit and a portfolio were running (1 is yes)", overlapped, 1),
        at_most(f"rush: slowest acknowledgement of {RUSH} commands at once, s", slowest, 1),
        Figure(f"{_LAST_ANSWER}, s", max(timed.answered for timed in answers)),
        at_most("rush: autocomplete, median, s", statistics.median(every), 0.1),
        at_most("rush: autocomplete, 95th percentile, s", late, 0.1),
        at_most("rush: autocomplete, slowest once the crowd is acknowledged, s", after, 0.1),
        at_most("rush: autocomplete, slowest of all, s", max(every), 0.1),
        at_most("rush: autocomplete, answers with no suggestion", unhelped, 0),
        Figure("rush: commands run of one member's 30, at most 5 at a time", served),
    ]


async def _portfolios(bot: Bot, setting: _Setting) -> list[Figure]:
    """Three members ask for a portfolio at once, and the first then checks a trade."""
    lineups = ([*starters(setting.service, setting.league, team).values()] for team in (1, 2))
    theirs, mine = (", ".join(names[1:3]) for names in lineups)
    built = asyncio.gather(*(_ask(bot, server, 2, setting.portfolio) for server in range(3)))
    await asyncio.sleep(1)
    trade = await _ask(bot, 0, 2, ("trade check", {"give": mine, "get": theirs}))
    return [
        at_most("three portfolios: a trade check meanwhile, s", trade.answered, 1),
        Figure("three portfolios: last answer, s", max(timed.answered for timed in await built)),
    ]


async def _soak(bot: Bot, _: _Setting) -> list[Figure]:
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


async def _posts(build: Build, setting: _Setting) -> list[Figure]:
    """Timed from the bot's start, so its warm-up and its first round of syncs are in the way."""
    sleeper, connected, home = setting.sleeper, setting.connected(build), setting.folder / "many"
    seed(build, sleeper, connected, home, season_ids(setting.league, MANY))
    make_posts_due(sleeper, home)
    start, waits = time.perf_counter(), []
    async with serving(build, sleeper, home, MANY) as bot:
        posted, rng = bot.discord.posted, random.Random(2)
        await bot.until_warm()
        while len(posted) < MANY and time.perf_counter() - start < _POSTS_SECONDS:
            timed = await _ask(bot, rng.randrange(MANY), 2, rng.choice(_HEAVY))
            waits.append(timed.answered)
            await asyncio.sleep(3)
        peak = bot.peak_megabytes()
    calls = sorted(at for at in setting.service.called_at if at >= start)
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
