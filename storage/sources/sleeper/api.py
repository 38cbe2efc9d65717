"""Sleeper's addresses, and the difference between a feed we need and one we can do without."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Iterable
from functools import cache
from typing import Any, Protocol, TypeVar, cast

from pydantic import TypeAdapter
from yarl import URL

from analytics.errors import InputError
from storage.errors import UnavailableError
from storage.sources.urls import rehost

T = TypeVar("T")

_PATIENT_ATTEMPTS = 5
# An optional feed that is down fails for every week at once, and must not eat the rate limit.
OPTIONAL_ATTEMPTS = 3


class Getter(Protocol):
    async def get(
        self, service: str, url: URL, parse: Callable[[bytes], T], attempts: int
    ) -> T | None: ...


class Sleeper:
    def __init__(self, getter: Getter, base: object | None = None, *, hurry: bool = False) -> None:
        self._getter = getter
        self._base = base
        # Somebody is waiting, and would rather have stored data than a retry.
        self.hurry = hurry
        # Held for a reply of many megabytes, so that memory never holds a crowd of them.
        self.large_reply = asyncio.Semaphore(3)

    async def get(self, path: str, shape: type[T], attempts: int = _PATIENT_ATTEMPTS) -> T | None:
        """None where Sleeper has no such thing, which it says with 404 or with `null`."""
        return await self.read(path, _adapter(cast(Any, shape)).validate_json, attempts)

    async def read(
        self, path: str, parse: Callable[[bytes], T | None], attempts: int = _PATIENT_ATTEMPTS
    ) -> T | None:
        """With a parser of the caller's own, which raises ValueError for a bad reply."""
        host = "api.sleeper.app" if path.startswith("v1/") else "api.sleeper.com"
        url = rehost(f"https://{host}/{path}", self._base)
        return await self._getter.get("Sleeper", url, parse, 1 if self.hurry else attempts)

    async def get_optional(self, path: str, shape: type[T]) -> T | None:
        """None also where the feed is down."""
        try:
            return await self.get(path, shape, OPTIONAL_ATTEMPTS)
        except UnavailableError:
            return None


def league_id_in(text: str) -> str:
    """The id in a league's web address, or as typed."""
    found = re.fullmatch(
        r"<?(?:\S*sleeper\.\w+/leagues/)?([0-9]{6,20})(?:[/?#]\S*)?>?", text.strip()
    )
    if not found:
        raise InputError(
            f'"{text}" is not a Sleeper league id or address. The id is the long number under'
            " League Settings, General in Sleeper's app, or after sleeper.com/leagues/ on the web."
        )
    return found[1]


async def together(calls: Iterable[Awaitable[T]]) -> list[T]:
    """Like `gather`, but the first failure cancels the rest."""
    tasks = [asyncio.ensure_future(call) for call in calls]
    try:
        return await asyncio.gather(*tasks)
    finally:
        for task in tasks:
            task.cancel()


@cache
def _adapter(shape: Any) -> TypeAdapter[Any]:
    return TypeAdapter(shape | None)
