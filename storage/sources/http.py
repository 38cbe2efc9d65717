"""Polite, patient GET requests."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import TypeVar

import aiohttp
import tenacity
from pydantic import SecretStr
from yarl import URL

from storage.errors import OddReplyError, UnavailableError
from storage.sources.calls import RefusedError
from storage.sources.certificates import certificate_failure, system_trust_connector
from storage.sources.unreadable import why_unreadable

T = TypeVar("T")

# In any 60 seconds. Sleeper allows 1,000, and the terminal may be asking too.
CALLS_A_MINUTE = 900
MAX_REPLY_BYTES = 64 * 2**20
_LONGEST_PAUSE_SECONDS = 60
_SILENT_SECONDS = 20.0
# A host that lets so many requests in a row time out is left alone for a pause.
_SILENCES = 3
_BACKOFF = tenacity.wait_exponential(0.25) + tenacity.wait_random(0, 0.25)

log = logging.getLogger(__name__)


class _TryAgainError(Exception):
    def __init__(self, cause: str, pause: float = 0) -> None:
        super().__init__(cause)
        self.pause = pause


class _UnreadableError(_TryAgainError):
    """A reply came, on which its parser failed."""


class _Host:
    """What all requests to one host share. Its trouble is no other host's."""

    def __init__(self) -> None:
        self.in_flight = asyncio.Semaphore(8)
        self._silences, self._silent_until, self._busy_until = 0, 0.0, 0.0

    def check(self, service: str) -> None:
        """Raise if the host has gone silent, or has asked for a pause that is not over."""
        now = time.monotonic()
        if now < self._silent_until:
            raise UnavailableError(f"{service} is not answering. Try again in a few minutes.")
        if now < self._busy_until:
            raise _TryAgainError("has asked me to slow down", self._busy_until - now)

    def answered(self) -> None:
        self._silences, self._silent_until = 0, 0.0

    def timed_out(self) -> None:
        self._silences += 1
        if self._silences >= _SILENCES:
            self._silent_until = time.monotonic() + _LONGEST_PAUSE_SECONDS

    def asked_to_wait(self, seconds: float) -> None:
        self._busy_until = time.monotonic() + min(seconds, _LONGEST_PAUSE_SECONDS)


class Http:
    """One HTTP session with retries, and with limits for each service and host."""

    def __init__(self) -> None:
        self._session = aiohttp.ClientSession(
            connector=system_trust_connector(),
            timeout=aiohttp.ClientTimeout(total=180, sock_connect=10, sock_read=_SILENT_SECONDS),
            headers={"User-Agent": "frontoffice"},
            trust_env=True,
            # A cookie set in the reply for one league must not be sent for another.
            cookie_jar=aiohttp.DummyCookieJar(),
        )
        self._calls_left = defaultdict[str, asyncio.Semaphore](
            lambda: asyncio.Semaphore(CALLS_A_MINUTE)
        )
        self._hosts = defaultdict[tuple[str, str | None], _Host](_Host)
        # By service. Optional feeds keep their errors to themselves, so the host is told here.
        self.certificate_failures: dict[str, str] = {}
        # The same goes for a reply that could not be parsed.
        self.last_unreadable: OddReplyError | None = None

    async def get(
        self,
        service: str,
        url: URL,
        parse: Callable[[bytes], T],
        attempts: int,
        headers: Mapping[str, str] | None = None,
        cookie: SecretStr | None = None,
    ) -> T | None:
        """Fetch and parse an address, or return None for "not found".

        A reply that fails to parse is tried again.

        A request with a cookie follows no redirect.
        """
        retrying = tenacity.AsyncRetrying(
            retry=tenacity.retry_if_exception_type(_TryAgainError),
            wait=_pause,
            stop=tenacity.stop_after_attempt(attempts),
            reraise=True,
        )
        try:
            return await retrying(self._get_once, service, url, parse, headers or {}, cookie)
        except _UnreadableError as error:
            odd = OddReplyError(service, f"a reply that I could not read: {error}")
            self.last_unreadable = odd
            raise odd from error
        except _TryAgainError as error:
            raise UnavailableError(f"{service} {error}. Try again in a few minutes.") from error

    async def _get_once(
        self,
        service: str,
        url: URL,
        parse: Callable[[bytes], T],
        headers: Mapping[str, str],
        cookie: SecretStr | None,
    ) -> T | None:
        host = self._hosts[service, url.host]
        body = None
        try:
            async with host.in_flight:
                host.check(service)
                body = await self._download(service, host, url, headers, cookie)
            return None if body is None else parse(body)
        except (aiohttp.ClientError, TimeoutError, ValueError) as error:
            if failure := certificate_failure(service, error):
                if service not in self.certificate_failures:
                    log.warning("%s", failure)
                self.certificate_failures[service] = str(failure)
                raise failure from None
            if isinstance(error, TimeoutError):
                host.timed_out()
            trouble = _TryAgainError("could not be reached")
            if body is not None and isinstance(error, ValueError):
                trouble = _UnreadableError(why_unreadable(body, error))
            # aiohttp's errors hold the request's headers, and a parser's quote the reply.
            cause = None if cookie else error
        raise trouble from cause

    async def _download(
        self,
        service: str,
        host: _Host,
        url: URL,
        headers: Mapping[str, str],
        cookie: SecretStr | None,
    ) -> bytes | None:
        # A leaky bucket that allowed a connect's burst could refill at only half this rate.
        await self._calls_left[service].acquire()
        asyncio.get_running_loop().call_later(60, self._calls_left[service].release)
        async with self._session.get(
            url,
            headers={**headers, "Cookie": cookie.get_secret_value()} if cookie else headers,
            allow_redirects=not cookie,
        ) as response:
            host.answered()
            if response.status == 404:
                return None
            if response.status == 429 or response.status >= 500:
                asked = response.headers.get("Retry-After", "")
                pause = int(asked) if asked.isdecimal() else 0
                if pause:
                    host.asked_to_wait(pause)
                raise _TryAgainError(f"is having trouble (error {response.status})", pause)
            if response.status != 200:
                raise RefusedError(service, response.status)
            body = bytearray()
            async for chunk in response.content.iter_any():
                body += chunk
                if len(body) > MAX_REPLY_BYTES:
                    raise UnavailableError(f"{service} sent far too much. Try again later.")
            return bytes(body)

    async def close(self) -> None:
        """Close the session."""
        await self._session.close()


def _pause(state: tenacity.RetryCallState) -> float:
    error = state.outcome.exception() if state.outcome else None
    asked = error.pause if isinstance(error, _TryAgainError) else 0
    return min(max(asked, _BACKOFF(state)), _LONGEST_PAUSE_SECONDS)
