"""What every source's calls have in common. Apart from `http`, which imports aiohttp."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from typing import Protocol, TypeVar

from yarl import URL

from storage.errors import UnavailableError

T = TypeVar("T")

PATIENT_ATTEMPTS = 5
# An optional feed that is down fails for every week at once, and must not eat the rate limit.
OPTIONAL_ATTEMPTS = 3


class Getter(Protocol):
    """Anything that answers GET requests: the network, or the demo."""

    async def get(
        self, service: str, url: URL, parse: Callable[[bytes], T], attempts: int
    ) -> T | None:
        """Fetch and parse an address, or return None if there is nothing there."""


class RefusedError(UnavailableError):
    """A service's refusal, which asking again would not change."""

    def __init__(self, service: str, status: int) -> None:
        super().__init__(f"{service} refused a request (error {status}). Try again later.")
        self.status = status


def certificate_advice(service: str) -> str:
    """Say that a service's certificate failed, and what the host can do about it."""
    return (
        f"I could not verify {service}'s security certificate. The bot's host should check that"
        " machine's clock and update its system certificates; a proxy or antivirus that inspects"
        " traffic needs its own certificate installed there."
    )


def rehost(url: str, base: object | None) -> URL:
    """Put `base`, if there is one, in place of an address's scheme and host."""
    return URL(url) if base is None else URL(str(base).rstrip("/") + URL(url).path_qs)


async def together(calls: Iterable[Awaitable[T]]) -> list[T]:
    """Await all the calls at once, and cancel the rest at the first failure."""
    tasks = [asyncio.ensure_future(call) for call in calls]
    try:
        return await asyncio.gather(*tasks)
    finally:
        for task in tasks:
            task.cancel()
