"""Signals at random moments of each kind of work, and the checks after each."""

import asyncio
import os
import random
import shutil
import signal
import sqlite3
import sys
import threading
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import UTC, datetime
from functools import partial

from sqlite_utils import Database

from analytics.errors import InputError
from benchmarks.faults.rig import PATIENCE, Bot, Rig
from bot.commands.context import Context
from bot.snapshot.keepers import keeper_costs
from storage.store.database import Store
from storage.store.migrations import MIGRATIONS, NAMES
from testbed import asking, checks
from testbed.draft_night import without_platform_keepers
from testbed.generated import LEAGUE, LEAGUE_ID
from testbed.loopback_discord import ADMIN, ANN, until

KINDS = ("sync", "import", "keepers", "writing a post", "sending a post", "fit", "migration")

_NAME = "SELECT name FROM leagues"
_KEEPER = "SELECT group_concat(player) FROM keeper_declarations"
_ADP = "SELECT avg(value) FROM own_projections, json_each(body, '$.adp')"
_FITS = "SELECT count(*) FROM fits WHERE passed AND name NOT LIKE '%prior'"
_SENT = "SELECT 1 FROM outbox WHERE sent_at IS NOT NULL"
_TRADE_IDS = "SELECT json_extract(value, '$.id') FROM seasons, json_each(body, '$.transactions')"
_STAN_SECONDS = 2


class Trial:
    def __init__(self, rig: Rig) -> None:
        self.rig, self.random = rig, random.Random(7)
        self.promises, self.trades, self._traded = checks.Promises(), [], set()
        self.faults = defaultdict[str, list[object]](list)
        self.sent, self.landed, self.acknowledged = Counter[str](), Counter[str](), 0
        # Signals after which Discord had a post, and the store did not know.
        self.unconfirmed = 0
        self.seconds_to_end: list[float] = []
        self._strays, self._turn, self._hit_at = set(), 0, None

    async def set_up(self) -> None:
        rig = self.rig
        without_platform_keepers(rig.service)
        with rig.app() as app:
            ask = partial(asking.ask, app)
            ask("admin connect", league=LEAGUE_ID)
            ask("admin rules", keepers=3, confirm=True)
            ask("team link", asking.ANN, team="1")
            ask("admin schedule", switch="off", zone="UTC")
            ask("admin schedule", post="trades", switch="on")
            context = Context(app, asking.ADMIN)
            players, costs = context.nfl.players(), keeper_costs(context.snapshot)
            names = Counter(player.name for player in players.values())
            self._players = {id_: p for id_, p in players.items() if names[p.name] == 1}
            own = [id_ for id_ in context.league.current.team(1).players if id_ in self._players]
            self._keepable = []
            for id_ in filter(costs.__contains__, own):
                with suppress(InputError):
                    ask("keepers declare", asking.ANN, players=players[id_].name)
                    self._keepable.append(id_)
        # Undisturbed at first, to learn how long each kind of work takes.
        self._trade()
        async with rig.bot() as bot:
            for kind in ("sync", "import", "keepers") * 3:
                await self._request(kind, bot)
            await until(lambda: rig.discord.posts and self._is_fitted(), PATIENCE)
        # The first may have compiled a kernel.
        rig.seconds["writing a post"].clear()
        self._trade()
        async with rig.bot():
            await until(self._has_posted_all, PATIENCE)
        self._strays = checks.stray_files(rig.home, rig.temporary)

    def _is_fitted(self) -> bool:
        return checks.rows(self.rig.store, _FITS)[0][0] >= 2

    def _has_posted_all(self) -> bool:
        return len(checks.rows(self.rig.store, _SENT)) >= len(self.trades)

    async def strike(self, kind: str, signal_: signal.Signals) -> None:
        rig, home = self.rig, self.rig.home
        self._hit_at = None
        aim = self._aim(kind, signal_)
        if kind == "migration":
            rig.home = rig.folder / "old"
            held = self._make_old_store(home)
            if not self.sent[kind]:
                rig.seconds[kind].clear()
                async with rig.bot():
                    pass
                held = self._make_old_store(home)
        elif kind == "fit":
            with closing(sqlite3.connect(rig.store, isolation_level=None)) as db:
                db.execute("DELETE FROM fits WHERE name NOT LIKE '%prior'")
        at_start = kind in ("fit", "migration")
        async with rig.bot(aim if at_start else None, online=not at_start) as bot:
            if not at_start:
                # The sync of every start, which a request would otherwise join.
                await until(lambda: "sync" in bot.inside and not bot.inside["sync"], PATIENCE)
            if kind.endswith("post"):
                with suppress(TimeoutError):
                    await until(self._has_posted_all, PATIENCE)
                self._trade()
                bot.on_work = aim
                await self._sync_until_hit(bot)
            elif not at_start:
                await self._request(kind, bot)
                bot.on_work = aim
                await self._request(kind, bot)
            code = await bot.ended()
            if self._hit_at is None:
                raise RuntimeError(f"The bot ended by itself: {rig.log.read_text()[-3000:]}")
            if signal_ == signal.SIGTERM:
                self.seconds_to_end.append(time.monotonic() - self._hit_at)
                self.faults["unclean"] += [(kind, code)] * (code != 0)
                self.landed[kind] += self._was_inside
            else:
                self.landed[kind] += bot.inside[kind] > 0
            self.sent[kind] += 1
            left = await asyncio.to_thread(checks.survivors, bot.descendants, _STAN_SECONDS)
            self.faults["processes"] += left
        with checks.copy_of(rig.store) as copy:
            self.faults["damage"] += checks.damage(copy)
            if kind == "migration":
                Store(copy).close()
                self.faults["lost"] += [q for q in held if checks.rows(copy, q) != held[q]]
                for backup in rig.home.glob("backups/*.db"):
                    self.faults["damage"] += checks.damage(backup)
            else:
                self.faults["lost"] += self.promises.broken(copy)
                self.unconfirmed += len(rig.discord.posts) > len(checks.rows(copy, _SENT))
        if kind == "migration":
            await self._start_again()
            rig.home = home
        else:
            self._check_strays()
        print(f"{signal_.name} {self.sent.total()}: {kind}", end="\r", file=sys.stderr)

    async def _sync_until_hit(self, bot: Bot) -> None:
        exchange = await self.rig.discord.slash(ADMIN, "admin sync")
        try:
            await until(lambda: self._hit_at, PATIENCE / 2)
        except TimeoutError:
            held = checks.rows(self.rig.store, _TRADE_IDS)[-2:]
            self.faults["late"].append((len(self.trades), held, exchange.text, dict(bot.inside)))
            self._hit_at, self._was_inside = time.monotonic(), False
            bot.process.terminate()

    def _check_strays(self) -> None:
        """What one life left must be gone after the next start."""
        now = checks.stray_files(self.rig.home, self.rig.temporary)
        self.faults["files"] += sorted((now & self._strays) - set(self.faults["files"]))
        self._strays = now

    async def _start_again(self) -> None:
        left = checks.stray_files(self.rig.home, self.rig.temporary) - self._strays
        if left:
            async with self.rig.bot():
                self.faults["files"] += [path for path in left if path.exists()]

    async def finish(self) -> None:
        """One more life, in which whatever is still owed must be done."""
        rig = self.rig
        async with rig.bot() as bot:
            with suppress(TimeoutError):
                await until(lambda: self._has_posted_all() and self._is_fitted(), PATIENCE)
            bot.process.terminate()
            await bot.ended()
        self._check_strays()
        found = checks.doubled_and_dropped(self.trades, [p.text for p in rig.discord.posts])
        self.faults["doubled"], self.faults["dropped"] = found
        self.faults["lost"] += ["the fit"] * (not self._is_fitted())
        log = rig.log.read_text()
        self.faults["tracebacks"] = log.split("Traceback")[1:]
        self.faults["stuck"] = [line for line in log.splitlines() if "without waiting" in line]

    def _aim(self, kind: str, signal_: signal.Signals) -> Callable[[Bot, str], None]:
        def hit(bot: Bot) -> None:
            self._hit_at, self._was_inside = time.monotonic(), bot.inside[kind] > 0
            os.kill(bot.process.pid, signal_)

        def on_work(bot: Bot, work: str) -> None:
            if work == kind:
                bot.on_work = None
                # Some fall just after the work, when its answer is on the way.
                took = sorted(self.rig.seconds[kind])
                wait = self.random.uniform(0, 1.1) * took[len(took) // 3]
                threading.Timer(wait, hit, [bot]).start()

        return on_work

    async def _request(self, kind: str, bot: Bot) -> None:
        """Change something, and note whether the bot said that it had."""
        self._turn += 1
        slash = self.rig.discord.slash
        if kind == "sync":
            value = self.rig.service.replies[LEAGUE]["name"] = f"League {self._turn}"
            query, word, asking_ = _NAME, f"{value} is up to date", slash(ADMIN, "admin sync")
        elif kind == "import":
            query, value, word = _ADP, self._turn, "has its own"
            lines = [f"{p.name},{p.position},{value}" for p in self._players.values()]
            file = ("adp.csv", "\n".join(["Player,Position,ADP", *lines]).encode())
            asking_ = slash(ADMIN, "admin import", file=file)
        else:
            query, value = _KEEPER, self._keepable[self._turn % len(self._keepable)]
            word, asking_ = " keeps ", slash(ANN, "keepers declare", players=self._name(value))
        exchange = await asking_
        await until(lambda: exchange.is_answered or not bot.process.is_alive(), PATIENCE)
        done = word in exchange.text
        if not done and self._hit_at is None:
            raise RuntimeError(f"The {kind} failed by itself: {exchange.text}")
        self.promises.asked(query, value, acknowledged=done)
        self.acknowledged += done

    def _name(self, player: str) -> str:
        return self._players[player].name

    def _trade(self) -> None:
        """Two teams swap players who have not been traded before."""
        replies = self.rig.service.replies
        one, other = self.random.sample(replies[f"{LEAGUE}/rosters"][1:], 2)
        first, second = (
            next(
                player
                for player in reversed(roster["players"])
                if player in self._players and player not in self._traded
            )
            for roster in (one, other)
        )
        self._traded |= {first, second}
        for roster, old, new in ((one, first, second), (other, second, first)):
            for players in (roster["players"], roster["starters"]):
                players[:] = [new if player == old else player for player in players]
        teams = [one["roster_id"], other["roster_id"]]
        replies.setdefault(f"{LEAGUE}/transactions/10", []).append(
            {
                "transaction_id": str(len(self.trades) + 1),
                "type": "trade",
                "status": "complete",
                "leg": 10,
                "status_updated": int(datetime.now(UTC).timestamp() * 1000),
                "roster_ids": teams,
                "adds": dict(zip((second, first), teams, strict=True)),
                "drops": dict(zip((first, second), teams, strict=True)),
            }
        )
        self.trades.append((self._name(first), self._name(second)))

    def _make_old_store(self, home) -> dict[str, list[tuple]]:
        """The league as an earlier release kept it. Returns queries, with their answers."""
        shutil.rmtree(self.rig.home, ignore_errors=True)
        self.rig.home.mkdir()
        queries = []
        with (
            checks.copy_of(home / self.rig.store.name) as newer,
            closing(sqlite3.connect(self.rig.store)) as connection,
        ):
            db = Database(connection)
            db.enable_wal()
            MIGRATIONS.apply(db, stop_before=self.random.choice(NAMES[1:]))
            tables = [table for table in db.tables if not table.name.startswith(("_", "sqlite"))]
            columns = {
                table.name: ", ".join(f'"{c}"' for c in table.columns_dict) for table in tables
            }
            db.attach("newer", newer)
            for table, names in columns.items():
                # Triggers fill that one.
                if table != "player_rows":
                    db.execute(f"INSERT INTO main.{table} SELECT {names} FROM newer.{table}")
                queries += [f"SELECT {names} FROM {table}"] * (
                    table not in ("leagues", "nfl_feeds")
                )
            db.commit()
        return {query: checks.rows(self.rig.store, query) for query in queries}
