"""Members ask while the league changes, and each answer must equal the one worked out afresh.

The bot's clock stands still, so that an answer depends on the store alone.
"""

import asyncio
import difflib
import itertools
import re
import sqlite3
import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path

from benchmarks.builds import Build
from benchmarks.figures import Figure, at_least, at_most
from benchmarks.load.afresh import Question, Shown, answers_afresh, shown
from benchmarks.load.changing import Changing
from benchmarks.load.leagues import copy_store
from benchmarks.load.services import WEEK, YEAR, MidSeason, starters
from benchmarks.load.stage import PATIENCE, Bot, member_id, server_id, serving
from storage.store.times import time_text
from testbed.discord_process import ending, frontoffice
from testbed.loopback import Loopback
from testbed.loopback_discord import Exchange

# A league of one season, so that a whole sync takes few calls.
_LEAGUE = "904202500000000000"
_COMMISSIONER = member_id(0, 1)
_SEATS = (2, 3, 4)
# Between making the list of players old and fetching it again, the small print says so.
_INJURIES_AGE = re.compile(r", injuries [^.]* ago")


@dataclass(frozen=True)
class _Asked:
    question: Question
    exchange: Exchange
    began: float
    ended: float


class _Changes:
    """The ways in which a league changes under a running bot."""

    def __init__(self, bot: Bot, build: Build, sleeper: Loopback, home: Path, clock: Path) -> None:
        self._bot, self._build, self._service = bot, build, sleeper.answer
        self._store = sleeper.settings(home).store_path
        self._environment = sleeper.environment(home) | build.environment
        self._environment["TESTBED_CLOCK"] = str(clock)
        self._now = datetime.fromisoformat(clock.read_text())
        self._players = list(starters(self._service, _LEAGUE, 2).items())

    def each(self) -> dict[str, Callable[[], Awaitable[None]]]:
        (passer, _), (back, _), (_, third), (_, fourth), (_, fifth), *_ = self._players
        own = ("mine.csv", f"Player,Points\n{fifth},31\n".encode())
        discord, terminal = self._in_discord, self._in_terminal
        return {
            "a sync brings trades": partial(self._trade, discord),
            "a sync corrects scores": self._correct,
            "a sync brings an injury": partial(self._injure, back),
            "a sync brings projections": partial(self._promote, passer),
            "an admin rules a player out": partial(
                discord, "admin player", name=third, until="season"
            ),
            "an admin imports projections": partial(
                discord, "admin import", file=own, kind="projections", week=WEEK
            ),
            "a terminal syncs trades": partial(self._trade, terminal),
            "a terminal rules a player out": partial(
                terminal, "admin player", name=fourth, until="season"
            ),
            "an admin takes a ruling back": partial(
                discord, "admin player", name=third, clear=True
            ),
        }

    async def _trade(self, asking: Callable[[str], Awaitable[None]]) -> None:
        self._service.trades[_LEAGUE] += 1
        await asking("admin sync")

    async def _correct(self) -> None:
        self._service.corrections[_LEAGUE] += 25
        await self._in_discord("admin sync")

    async def _injure(self, player: str) -> None:
        self._service.injured.add(player)
        await self._sync_feed("feed = 'players'", timedelta(days=1))

    async def _promote(self, player: str) -> None:
        self._service.promoted.add(player)
        feed = f"feed = 'projections' AND season = {YEAR} AND week = {WEEK}"
        await self._sync_feed(feed, timedelta(minutes=10))

    async def _sync_feed(self, feed: str, age: timedelta) -> None:
        """Make a feed just old enough for a sync to fetch it, and sync."""
        with closing(sqlite3.connect(self._store, timeout=PATIENCE)) as db, db:
            db.execute(
                f"UPDATE nfl_feeds SET fetched_at = ? WHERE {feed}", [time_text(self._now - age)]
            )
        await self._in_discord("admin sync")

    async def _in_discord(self, command: str, /, **options: object) -> None:
        await self._bot.discord.answered(_COMMISSIONER, command, **options)

    async def _in_terminal(self, command: str, /, **options: object) -> None:
        typed = [
            f"--{name}={value}" for name, value in (options | {"server": server_id(0)}).items()
        ]
        async with frontoffice(
            self._bot.discord,
            self._environment,
            *command.split(),
            *typed,
            python=self._build.python,
        ) as process:
            code, printed = await ending(process, PATIENCE)
        if code:
            raise RuntimeError(f"The terminal refused {command}: {printed}")


async def answers_under_change(build: Build, data: Path, folder: Path) -> list[Figure]:
    """Make each change while members ask, and count the answers that fit no state of the store."""
    service, now = Changing(MidSeason(data, _LEAGUE)), datetime.now(UTC)
    home, clock, questions = folder / "changing", folder / "clock", _questions(service)
    clock.write_text(now.isoformat())
    counts = dict.fromkeys(("answers", "during", "wrong", "felt"), 0)
    with Loopback(service) as sleeper:
        copies = (folder / f"afresh {number}" for number in itertools.count())

        def afresh() -> dict[Question, Shown]:
            copy_store(sleeper, home, copy := next(copies))
            return answers_afresh(sleeper.settings(copy), now, server_id(0), questions)

        async with serving(build, sleeper, home, TESTBED_CLOCK=str(clock)) as bot:
            await bot.until_warm()
            await bot.discord.answered(_COMMISSIONER, "admin connect", league=_LEAGUE)
            for seat in _SEATS:
                await bot.discord.answered(member_id(0, seat), "team link", team=str(seat))
            await bot.until_idle()
            changes = _Changes(bot, build, sleeper, home, clock).each()
            after = await asyncio.to_thread(afresh)
            for name, change in changes.items():
                asked, began, ended = await _ask_throughout(bot, questions, change)
                await bot.until_idle()
                before, after = after, await asyncio.to_thread(afresh)
                counts["felt"] += before != after
                for each in asked:
                    right = [after[each.question]] if each.ended > began else []
                    if each.began < ended:
                        right.append(before[each.question])
                    counts["answers"] += 1
                    counts["during"] += len(right) > 1
                    counts["wrong"] += not _is_among(each, right, name)
                print(f"When {name}: {counts['wrong']} wrong of {counts['answers']} so far")
            crashes = len(bot.lines_with("Traceback"))
    return [
        at_least("changes: those that altered an answer", counts["felt"], len(changes)),
        Figure("changes: answers compared, text and pictures", counts["answers"]),
        at_least(
            "changes: answers given while a change was under way", counts["during"], len(changes)
        ),
        at_most("changes: answers unlike the one worked out afresh", counts["wrong"], 0),
        at_most("changes: crashes", crashes, 0),
    ]


def _questions(service: Changing) -> list[Question]:
    theirs, mine = ([*starters(service, _LEAGUE, team).values()] for team in (1, 2))
    second, third, fourth = (member_id(0, seat) for seat in _SEATS)
    return [
        Question(second, "trade check", (("give", ", ".join(mine[1:3])), ("get", theirs[1]))),
        Question(second, "week lineup"),
        Question(second, "week matchup"),
        Question(third, "week matchup"),
        Question(third, "league odds"),
        Question(third, "trade find"),
        Question(third, "team roster"),
        Question(fourth, "week waivers"),
        Question(fourth, "league standings"),
        Question(fourth, "player rankings"),
    ]


async def _ask_throughout(
    bot: Bot, questions: list[Question], change: Callable[[], Awaitable[None]]
) -> tuple[list[_Asked], float, float]:
    """Ask every question before a change, over and over during it, and again after it.

    Returns the answers, and when the change began and ended.
    """
    asked: list[_Asked] = []
    is_over = asyncio.Event()

    async def ask(question: Question) -> None:
        began = time.perf_counter()
        timed = await bot.discord.time(question.member, question.command, **dict(question.options))
        asked.append(_Asked(question, timed.exchange, began, began + timed.answered))

    async def keep_asking(member: str) -> None:
        own = [question for question in questions if question.member == member]
        for question in itertools.cycle(own):
            if is_over.is_set():
                break
            await ask(question)
        for question in own:
            await ask(question)

    # Whatever the bot remembers is then there to go stale.
    for question in questions:
        await ask(question)
    askers = asyncio.gather(*(keep_asking(member_id(0, seat)) for seat in _SEATS))
    began = time.perf_counter()
    try:
        await change()
    finally:
        ended = time.perf_counter()
        is_over.set()
        await askers
    return asked, began, ended


def _is_among(asked: _Asked, right: list[Shown], change: str) -> bool:
    """Tell whether an answer is one of the right ones, and print how it differs if not."""
    text, pictures = shown(asked.exchange.messages)
    if len(right) > 1:
        text = _INJURIES_AGE.sub("", text)
    if (text, pictures) in right:
        return True
    lines = ([*words.splitlines(), *digests] for words, digests in (right[0], (text, pictures)))
    differences = list(difflib.unified_diff(*lines, n=0, lineterm=""))[2:12]
    when = "during" if len(right) > 1 else "outside"
    print(
        f"/{asked.question.command}, {when} the change in which {change}:", *differences, sep="\n  "
    )
    return False
