"""Background work, each piece done once however many ask for it."""

import logging
import math
import sqlite3
import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextvars import ContextVar
from datetime import datetime, timedelta
from typing import Any, Generic, Literal, Protocol, TypeVar, cast

from analytics.errors import InputError
from storage.errors import UnavailableError

T = TypeVar("T")
JobLane = Literal["refresh", "sync", "fit", "simulate"]

_POLL_SECONDS = 0.2
# Somebody is waiting for a refresh, so it never queues behind a long sync.
_THREADS: dict[JobLane, int] = {"refresh": 4, "sync": 4, "fit": 1, "simulate": 1}
log = logging.getLogger(__name__)


class Progress(Protocol):
    """Hears what long work is doing, and the share done where that is known."""

    def __call__(self, step: str, done: float | None = None, /) -> None: ...


def no_progress(step: str, done: float | None = None, /) -> None:
    """Ignore a report of progress."""


class StoppedError(Exception):
    """Raised from a Progress call when nobody wants the work any more."""


class Job(Generic[T]):
    """A piece of background work, with its latest report of progress."""

    def __init__(self, *, follows_failure: bool = False) -> None:
        self.future: Future[T] = Future()
        self.latest: tuple[str, float | None] = ("Waiting for my turn", None)
        self.asked_at = time.monotonic()
        self.has_begun = False
        # Of a refresh: the last one of its key failed.
        self.follows_failure = follows_failure

    def wait(self, progress: Progress = no_progress, seconds: float | None = None) -> T:
        """Wait for the result, relaying progress meanwhile. On TimeoutError the job goes on."""
        deadline = time.monotonic() + (math.inf if seconds is None else seconds)
        while not wait([self.future], min(_POLL_SECONDS, deadline - time.monotonic())).done:
            if self.future.cancelled():
                raise StoppedError
            if time.monotonic() >= deadline:
                raise TimeoutError
            progress(*self.latest)
        return self.future.result()


def _done_at_once(work: Callable[[Progress], T], progress: Progress) -> Job[T]:
    job: Job[T] = Job()
    try:
        job.future.set_result(work(progress))
    except Exception as error:
        job.future.set_exception(error)
    return job


class Jobs:
    """The thread pools that run syncs, refreshes, fits and simulations.

    Syncs wait on the network and may overlap. The others take a core, so go one at a time.
    """

    def __init__(self) -> None:
        self._lanes: dict[tuple[JobLane, str], ThreadPoolExecutor] = {}
        # A refresh is in here until it succeeds.
        self._failed_refreshes: set[Hashable] = set()
        self._running: dict[Hashable, Job[Any]] = {}
        self._last_due: dict[Hashable, datetime] = {}
        self._lock = threading.Lock()
        # The progress of the job that this thread is running, if that is among the fits.
        self._fitting: ContextVar[Progress | None] = ContextVar("fitting", default=None)
        self.stopping = threading.Event()

    def start(
        self, lane: JobLane, key: Hashable, work: Callable[[Progress], T], platform: str = "sleeper"
    ) -> Job[T]:
        """Start the work, or join the unfinished job that has the same key.

        A sync that has begun may have read the league before the asker changed it, so it is
        followed by one more. Each platform has lanes of its own, so one that hangs holds up no
        other. A fit that is asked for among the fits is done at once, as its turn would never come.
        """
        if lane == "fit" and (progress := self._fitting.get()):
            return _done_at_once(work, progress)
        with self._lock:
            earlier = self._running.get(key)
            if earlier and not (lane == "sync" and earlier.has_begun):
                return cast(Job[T], earlier)
            if (lane, platform) not in self._lanes:
                self._lanes[lane, platform] = ThreadPoolExecutor(_THREADS[lane], lane)
            job: Job[T] = Job(follows_failure=key in self._failed_refreshes)
            if lane == "refresh":
                self._failed_refreshes.add(key)
            self._running[key] = job
            threads = self._lanes[lane, platform]
            job.future = threads.submit(self._run, lane, key, job, work, earlier)
            return job

    def is_due(self, key: Hashable, now: datetime, every: timedelta) -> bool:
        """Tell whether repeated work is due: the first time, and then once in each `every`."""
        with self._lock:
            due = key not in self._last_due or now - self._last_due[key] >= every
            if due:
                self._last_due[key] = now
            return due

    def _run(
        self,
        lane: JobLane,
        key: Hashable,
        job: Job[T],
        work: Callable[[Progress], T],
        after: Job[T] | None,
    ) -> T:
        def report(step: str, done: float | None = None, /) -> None:
            if self.stopping.is_set():
                raise StoppedError
            job.latest = (step, done)

        if after:
            wait([after.future])
        job.has_begun = True
        self._fitting.set(report if lane == "fit" else None)
        try:
            report("Working on it")
            result = work(report)
            self._failed_refreshes.discard(key)
            return result
        except (InputError, StoppedError):
            raise
        except UnavailableError as error:
            log.info("Job %s failed: %s", key, error)
            raise
        except sqlite3.OperationalError as error:
            log.error("Job %s could not use the store: %s", key, error)
            raise
        except Exception:
            # Nobody may be waiting to hear of it.
            log.exception("Job %s failed", key)
            raise
        finally:
            with self._lock:
                if self._running[key] is job:
                    del self._running[key]

    def close(self) -> None:
        """Drop queued jobs. Running ones end at their next report of progress."""
        self.stopping.set()
        for lane in list(self._lanes.values()):
            lane.shutdown(cancel_futures=True)
