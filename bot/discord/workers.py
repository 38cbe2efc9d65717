"""The threads that run handlers, shared fairly. The event loop only talks."""

import asyncio
import threading
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, contextmanager
from typing import TypeVar

from analytics.errors import InputError
from bot.app import App
from bot.background.preparing import keep_prepared
from bot.discord.lanes import Lane
from bot.discord.warming import import_handlers, warm_handlers
from bot.runtime.right_of_way import RightOfWay
from bot.runtime.runner import StoppedError

T = TypeVar("T")

# Python runs one at a time, so more would finish no sooner, and each slows a suggestion down.
WORKERS = 3
REQUESTS_PER_MEMBER = 5


class Ticket:
    """One request's place in the queue. Calling it reports progress."""

    def __init__(self, member: int, typists: RightOfWay) -> None:
        self.member = member
        self.gives_way_to = [typists]
        self.latest: tuple[str, float | None] = ("Waiting for my turn", None)
        self.has_begun = False
        self.stopped = threading.Event()

    def __call__(self, step: str, done: float | None = None, /) -> None:
        for others in self.gives_way_to:
            others.give_way()
        if self.stopped.is_set():
            raise StoppedError
        self.latest = (step, done)


class Workers:
    """The thread pools that run handlers, with a limit on each member's requests."""

    def __init__(self, askers: RightOfWay) -> None:
        # Posts give way to all who ask, contests to quick questions, and all to those who type.
        self._askers = askers
        self._quick_askers = RightOfWay()
        self._typists = RightOfWay()
        self._pool = ThreadPoolExecutor(WORKERS, "command")
        self._contests = ThreadPoolExecutor(1, "contest")
        # Suggestions have three seconds and cannot be deferred, so they never share a queue.
        self._quick = ThreadPoolExecutor(2, "autocomplete")
        self._loader = ThreadPoolExecutor(1, "warm-up")
        self._preparer: threading.Thread | None = None
        self._slow_places = asyncio.Semaphore(WORKERS - 1)
        self._requests: Counter[int] = Counter()
        self._turns: dict[int, defaultdict[Lane, asyncio.Lock]] = {}
        self._imported = self._loader.submit(import_handlers)

    def warm_up(self, app: App, when_warm: Callable[[], None]) -> None:
        """Compile and draw in the background, and from then on keep leagues prepared."""
        cache = app.settings.cache.expanduser()
        self._loader.submit(warm_handlers, cache, app.jobs.stopping, when_warm)
        # On a pool's thread, this endless work would keep a host's process from exiting.
        self._preparer = threading.Thread(target=keep_prepared, args=[app], daemon=True)
        self._loader.submit(self._preparer.start)

    async def until_imported(self) -> None:
        """Wait until the handlers' modules are imported."""
        # Two threads that import a large library at once can each be handed half a module.
        if not self._imported.done():
            await asyncio.shield(asyncio.wrap_future(self._imported))

    @contextmanager
    def admit(self, member: int) -> Iterator[Ticket]:
        """Give a member's request a ticket, or raise InputError if they have too many running."""
        if self._requests[member] >= REQUESTS_PER_MEMBER:
            raise InputError(
                f"I am still working on {REQUESTS_PER_MEMBER} things for you. Ask again when one"
                " of them is done."
            )
        self._requests[member] += 1
        try:
            yield Ticket(member, self._typists)
        finally:
            self._requests[member] -= 1
            if not self._requests[member]:
                del self._requests[member]
                self._turns.pop(member, None)

    async def run(self, ticket: Ticket, work: Callable[[], T], lane: Lane) -> T:
        """Run a request's work on a thread when its turn in the lane comes; return the result."""

        def begin() -> T:
            ticket.has_begun = True
            ticket("Working on it")
            return work()

        await self.until_imported()
        async with AsyncExitStack() as held:
            if lane is Lane.QUICK:
                held.enter_context(self._quick_askers.taken())
            else:
                turns = self._turns.setdefault(ticket.member, defaultdict(asyncio.Lock))
                await held.enter_async_context(turns[lane])
            if lane is Lane.SLOW:
                await held.enter_async_context(self._slow_places)
            if lane is Lane.CONTEST:
                ticket.gives_way_to.append(self._quick_askers)
            else:
                held.enter_context(self._askers.taken())
            pool = self._contests if lane is Lane.CONTEST else self._pool
            return await asyncio.get_running_loop().run_in_executor(pool, begin)

    async def run_quickly(self, work: Callable[[], T]) -> T:
        """Run autocomplete's work on threads of its own, while commands pause for it."""
        await self.until_imported()
        with self._askers.taken(), self._typists.taken():
            return await asyncio.get_running_loop().run_in_executor(self._quick, work)

    def close(self) -> None:
        """Drop the work that is queued, and wait for the work that has begun."""
        for pool in (self._pool, self._contests, self._quick, self._loader):
            pool.shutdown(cancel_futures=True)
        if self._preparer and self._preparer.is_alive():
            self._preparer.join()
