"""One thread for all outside requests, so that they share a rate limit and stall nobody."""

import asyncio
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import CancelledError
from typing import TYPE_CHECKING, TypeVar

from bot.runtime.runner import StoppedError

if TYPE_CHECKING:
    from storage.sources.http import Http

T = TypeVar("T")


class Network:
    """An event loop on a thread of its own, with the process's one HTTP client."""

    def __init__(self) -> None:
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="network", daemon=True)
        self._thread.start()
        self._http: Http | None = None
        self._lock = threading.Lock()
        self._closed = False

    def run(self, work: Callable[["Http"], Awaitable[T]]) -> T:
        """Run a coroutine on the network's thread, and wait for its result."""
        with self._lock:
            if self._closed:
                raise StoppedError
            future = asyncio.run_coroutine_threadsafe(self._with_client(work), self._loop)
        try:
            return future.result()
        except CancelledError:
            raise StoppedError from None

    async def _with_client(self, work: Callable[["Http"], Awaitable[T]]) -> T:
        # Most terminal commands never reach the network, and need not pay for importing aiohttp.
        from storage.sources.http import Http

        self._http = self._http or Http()
        return await work(self._http)

    def close(self) -> None:
        """Cancel the requests under way, and end the thread."""
        with self._lock:
            if self._closed:
                return
            self._closed = True
        asyncio.run_coroutine_threadsafe(self._cancel_all(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _cancel_all(self) -> None:
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)
        if self._http:
            await self._http.close()
