"""Sleeper's addresses, and the difference between a feed we need and one we can do without."""

import asyncio
import re
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

from pydantic import TypeAdapter

from analytics.errors import InputError
from storage.errors import UnavailableError
from storage.sources.calls import OPTIONAL_ATTEMPTS, PATIENT_ATTEMPTS, Getter, rehost

T = TypeVar("T")


class Sleeper:
    """A client for Sleeper's API."""

    def __init__(self, getter: Getter, base: object | None = None, *, hurry: bool = False) -> None:
        self._getter = getter
        self._base = base
        # Somebody is waiting, and would rather have stored data than a retry.
        self.hurry = hurry
        # Held for a reply of many megabytes, so that memory never holds a crowd of them.
        self.large_reply = asyncio.Semaphore(3)

    async def get(self, path: str, shape: type[T], attempts: int = PATIENT_ATTEMPTS) -> T | None:
        """Fetch a path as `shape`, or return None where Sleeper answers 404 or `null`."""
        return await self.read(path, _adapter(cast(Any, shape)).validate_json, attempts)

    async def read(
        self, path: str, parse: Callable[[bytes], T | None], attempts: int = PATIENT_ATTEMPTS
    ) -> T | None:
        """Fetch a path with the caller's own parser, which raises ValueError for a bad reply."""
        host = "api.sleeper.app" if path.startswith("v1/") else "api.sleeper.com"
        url = rehost(f"https://{host}/{path}", self._base)
        return await self._getter.get("Sleeper", url, parse, 1 if self.hurry else attempts)

    async def get_optional(self, path: str, shape: type[T]) -> T | None:
        """Fetch a path as `shape`, or return None if it is absent or the feed is down."""
        try:
            return await self.get(path, shape, OPTIONAL_ATTEMPTS)
        except UnavailableError:
            return None


def league_id_in(text: str) -> str:
    """Read a Sleeper league's id from its web address, or as typed."""
    found = re.fullmatch(
        r"<?(?:\S*sleeper\.\w+/leagues/)?([0-9]{6,20})(?:[/?#]\S*)?>?", text.strip()
    )
    if not found:
        raise InputError(
            f'"{text}" is not a Sleeper league id or address. The id is the long number under'
            " League Settings, General in Sleeper's app, or after sleeper.com/leagues/ on the web."
        )
    return found[1]


@cache
def _adapter(shape: Any) -> TypeAdapter[Any]:
    return TypeAdapter(shape | None)
