"""One bot with a generated league, between a loopback Discord and a loopback platform."""

import asyncio
import multiprocessing
import os
import threading
import time
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

import psutil

from bot.app import App
from testbed.generated import GeneratedService
from testbed.loopback import Loopback
from testbed.loopback_discord import TOKEN, LoopbackDiscord, until

PATIENCE = 90

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["benchmarks.faults.process"])


def _run_serve(*arguments) -> None:
    from benchmarks.faults.process import run_serve

    run_serve(*arguments)


class Bot:
    """A process of `frontoffice serve`."""

    def __init__(self, rig: "Rig", on_work: Callable[["Bot", str], None] | None = None) -> None:
        self.inside = Counter[str]()
        self.on_work = on_work
        self._seconds = rig.seconds
        self._news, theirs = _FORKS.Pipe(duplex=False)
        self.process = _FORKS.Process(
            target=_run_serve, args=(rig.discord.url, rig.environment, rig.log, theirs)
        )
        self.process.start()
        theirs.close()
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()

    def _listen(self) -> None:
        with suppress(EOFError, OSError), self._news:
            while True:
                work, seconds = self._news.recv()
                self.inside[work] += 1 if seconds is None else -1
                if seconds is not None:
                    self._seconds[work].append(seconds)
                elif self.on_work:
                    self.on_work(self, work)

    async def ended(self) -> int:
        """Its exit code. `inside` then holds the work that was cut off."""
        await until(lambda: self.process.exitcode is not None, PATIENCE)
        await asyncio.to_thread(self._listener.join, PATIENCE)
        return self.process.exitcode

    def descendants(self) -> list[psutil.Process]:
        found = []
        for pid in psutil.pids():
            with suppress(ProcessLookupError, psutil.NoSuchProcess):
                if os.getpgid(pid) == self.process.pid != pid:
                    process = psutil.Process(pid)
                    found += [process] * (process.status() != psutil.STATUS_ZOMBIE)
        return found


class Rig:
    def __init__(self, folder: Path, discord: LoopbackDiscord, platform: Loopback) -> None:
        self.folder, self.discord, self.platform = folder, discord, platform
        self.service = platform.answer
        self.home, self.temporary, self.log = folder / "home", folder / "tmp", folder / "log"
        self.temporary.mkdir()
        self.settings = {"DISCORD_TOKEN": TOKEN, "TMPDIR": str(self.temporary)}
        # How long each kind of work took, whenever it was finished.
        self.seconds = defaultdict[str, list[float]](list)

    @property
    def store(self) -> Path:
        return self.home / "frontoffice.db"

    @property
    def environment(self) -> dict[str, str]:
        return self.platform.environment(self.home) | self.settings

    def app(self) -> App:
        """As the terminal would open it."""
        return App(self.platform.settings(self.home))

    @asynccontextmanager
    async def bot(self, on_work=None, *, online: bool = True) -> AsyncIterator[Bot]:
        await until(lambda: self.discord.intents is None)
        bot = Bot(self, on_work)
        try:
            if online:
                await until(lambda: self.discord.intents or not bot.process.is_alive(), PATIENCE)
            yield bot
        except TimeoutError as error:
            error.add_note(self.log.read_text()[-3000:])
            raise
        finally:
            bot.process.kill()
            await bot.ended()
            for process in bot.descendants():
                with suppress(psutil.NoSuchProcess):
                    process.kill()

    async def ask(self, member: str, command: str, **given) -> tuple[str, float]:
        """The answer, and the seconds that it took."""
        began = time.monotonic()
        exchange = await self.discord.ask(member, command, seconds=PATIENCE, **given)
        if command == "keepers list":
            # Its second page follows in a moment.
            with suppress(TimeoutError):
                await until(lambda: "fetched" in exchange.text, 5)
        return exchange.text, time.monotonic() - began


@asynccontextmanager
async def rigged(folder: Path, service: GeneratedService | None = None) -> AsyncIterator[Rig]:
    service = service or GeneratedService(datetime.now(UTC) - timedelta(days=1))
    async with LoopbackDiscord() as discord:
        with Loopback(service) as platform:
            yield Rig(folder, discord, platform)


def cpu_seconds() -> float:
    """Of this process and all that it has started."""
    me = psutil.Process()
    return sum(sum(each.cpu_times()[:4]) for each in (me, *me.children()))
