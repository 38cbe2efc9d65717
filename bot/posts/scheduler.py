"""The clockwork of a running bot. All that it owes is read from the store each time, so a restart
or a change made in the terminal needs no special care."""

import logging
import math
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from typing import TypeVar

from apscheduler.executors.pool import ThreadPoolExecutor as SchedulerThreads
from apscheduler.schedulers.background import BackgroundScheduler
from cachetools import TTLCache

from analytics.errors import InputError
from bot.app import App
from bot.jobs.runner import StoppedError
from bot.jobs.sync import sync_due
from bot.posts.sending import Courier, send
from bot.posts.writing import owed_since, write_scheduled
from storage.errors import UnavailableError
from storage.store import outbox
from storage.store.outbox import Post
from storage.store.schedules import Schedule, enabled_schedules

K = TypeVar("K")

WRITE_AGAIN_AFTER = timedelta(minutes=10)
SEND_AGAIN_AFTER = timedelta(minutes=1)

log = logging.getLogger(__name__)

# APScheduler logs every run, and every turn that it skips because the last is still going.
_EXECUTOR = "frontoffice"
_clock_log = logging.getLogger(f"apscheduler.executors.{_EXECUTOR}")
_clock_log.setLevel(logging.ERROR)


class Scheduler:
    def __init__(self, app: App, courier: Courier) -> None:
        self._app = app
        self._courier = courier
        self._waiting: TTLCache[Schedule, bool] = self._pauses(WRITE_AGAIN_AFTER)
        self._failed: TTLCache[str, bool] = self._pauses(SEND_AGAIN_AFTER)
        # Writing mostly waits for the platform, and many leagues choose the same minute.
        self._writers = ThreadPoolExecutor(3, "posts")
        self._clock = BackgroundScheduler(
            timezone=UTC,
            logger=_clock_log,
            executors={_EXECUTOR: SchedulerThreads(3)},
            job_defaults={"coalesce": True, "misfire_grace_time": None},
        )

    def _pauses(self, length: timedelta) -> TTLCache[K, bool]:
        return TTLCache(math.inf, length.total_seconds(), lambda: self._app.now().timestamp())

    def start(self) -> None:
        jobs = ((lambda: sync_due(self._app), 180), (self.write_due, 5), (self.send_waiting, 1))
        for job, seconds in jobs:
            self._clock.add_job(
                job,
                "interval",
                seconds=seconds,
                next_run_time=datetime.now(UTC),
                executor=_EXECUTOR,
            )
        self._clock.start()

    def close(self) -> None:
        """Waits for the post in hand. The others stay in the store."""
        if self._clock.running:
            self._clock.shutdown()
        self._writers.shutdown()

    def write_due(self) -> None:
        store, now = self._app.store, self._app.now()
        under_way = {(post.league, post.kind) for post in outbox.unsent_posts(store)}
        writing = {
            schedule: self._writers.submit(self._write, schedule, due)
            for schedule in enabled_schedules(store)
            if (schedule.league, schedule.kind) not in under_way
            and schedule not in self._waiting
            and (due := owed_since(schedule, now))
        }
        for schedule, written in writing.items():
            if not written.result():
                self._waiting[schedule] = True

    def _write(self, schedule: Schedule, due: datetime) -> bool:
        try:
            return not self._app.jobs.stopping.is_set() and write_scheduled(
                self._app, schedule, due
            )
        except (InputError, UnavailableError) as error:
            log.warning("League %s's %s post must wait: %s", schedule.league, schedule.kind, error)
        except StoppedError:
            pass
        except Exception:
            log.exception("League %s's %s post failed", schedule.league, schedule.kind)
        return False

    def send_waiting(self) -> None:
        for post in outbox.unsent_posts(self._app.store):
            if self._app.jobs.stopping.is_set():
                return
            if post.id not in self._failed and not self._send(post):
                self._failed[post.id] = True

    def _send(self, post: Post) -> bool:
        try:
            send(self._app, self._courier, post)
        except UnavailableError as error:
            if str(error) != post.problem:
                log.warning("League %s's %s post is held up: %s", post.league, post.kind, error)
                outbox.note_problem(self._app.store, post, str(error))
        except Exception:
            log.exception("League %s's %s post was not sent", post.league, post.kind)
        else:
            return True
        return False
