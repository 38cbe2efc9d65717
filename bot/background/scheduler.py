"""The clockwork of a running bot. All that it owes is read from the store each time, so a restart
or a change made in the terminal needs no special care."""

import logging
import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import repeat

from apscheduler.executors.pool import ThreadPoolExecutor as SchedulerThreads
from apscheduler.schedulers.background import BackgroundScheduler
from cachetools import TTLCache

from analytics.errors import InputError
from bot.app import App
from bot.background import writing
from bot.background.admin_alerts import tell_of_closed_channel, tell_of_problems
from bot.background.after_sync import queue_fits_and_weighing
from bot.background.draft_watch import DraftWatch
from bot.background.lineup_alerts import warn_before_kickoff
from bot.background.live_scores import SECONDS_A_TURN, LiveScores
from bot.background.sending import Courier, send
from bot.background.snapshots import catch_up, system_snapshot
from bot.jobs.freshness import watched
from bot.jobs.sync import sync_due
from bot.posts import kinds
from bot.posts.channels import ClosedError
from bot.posts.planning import owed_since
from bot.runtime.runner import StoppedError
from bot.snapshot.view import Snapshot
from storage.errors import UnavailableError
from storage.store import health, outbox
from storage.store.alerts import opted_in
from storage.store.leagues import league_by_id
from storage.store.links import Link
from storage.store.outbox import Post
from storage.store.schedules import Schedule, enabled_schedules, find_schedule
from storage.store.silence import active_leagues, silent_leagues

WRITE_AGAIN_AFTER = timedelta(minutes=10)
SEND_AGAIN_AFTER = timedelta(minutes=1)
LOOK_EVERY = timedelta(minutes=5)
# A look takes about a dozen requests, so with many leagues each is looked at less often.
_LOOKS_APART = timedelta(seconds=6)
# After this, a channel that is slow to take its posts holds up no other.
_SEND_SECONDS = 3

log = logging.getLogger(__name__)

# APScheduler logs every run, and every turn that it skips because the last is still going.
_EXECUTOR = "frontoffice"
_clock_log = logging.getLogger(f"apscheduler.executors.{_EXECUTOR}")
_clock_log.setLevel(logging.ERROR)


class Scheduler:
    """Runs the syncs, posts, alerts and the draft watch, each at its own interval."""

    def __init__(self, app: App, courier: Courier) -> None:
        self._app = app
        self._courier = courier
        self._live = LiveScores(app, courier)
        self._waiting = self._pauses(WRITE_AGAIN_AFTER)
        self._failed = self._pauses(SEND_AGAIN_AFTER)
        # By league: when it was last looked at for events, and how things stood.
        self._looked: dict[int, tuple[datetime, Hashable]] = {}
        # One computes while the other waits for the network. More would slow commands down.
        self._writers = ThreadPoolExecutor(2, "posts")
        self._senders = ThreadPoolExecutor(4, "sending")
        # By member or channel: the posts in hand, which end as the ids of those that failed.
        self._sending: dict[str, Future[list[str]]] = {}
        # Each turn, and the seconds from one run to the next.
        self.turns: dict[Callable[[], None], int] = {
            self.write_due: 5,
            self.write_events: 5,
            self.edit_live_posts: SECONDS_A_TURN,
            self.warn_managers: 60,
            self.keep_forecasts: 1800,
            self.tell_admins: 300,
            self.send_waiting: 1,
            DraftWatch(app).turn: 3,
        }
        self._clock = BackgroundScheduler(
            timezone=UTC,
            logger=_clock_log,
            executors={_EXECUTOR: SchedulerThreads(len(self.turns) + 1)},
            job_defaults={"coalesce": True, "misfire_grace_time": None},
        )

    def _pauses(self, length: timedelta) -> TTLCache[Hashable, bool]:
        return TTLCache(math.inf, length.total_seconds(), lambda: self._app.now().timestamp())

    def start(self) -> None:
        """Start every turn on its interval, and have work queued after each sync."""
        if self._app.serving:
            self._app.after_sync = partial(queue_fits_and_weighing, self._app)
        for job, seconds in ((lambda: sync_due(self._app), 180), *self.turns.items()):
            self._clock.add_job(
                job,
                "interval",
                seconds=seconds,
                next_run_time=datetime.now(UTC),
                executor=_EXECUTOR,
            )
        self._clock.start()

    def close(self) -> None:
        """Stop the turns. What is not yet written or sent stays owed in the store."""
        if self._clock.running:
            self._clock.shutdown()
        self._writers.shutdown()
        self._senders.shutdown()

    def write_due(self) -> None:
        """Write the posts whose weekly time has come."""
        store, now = self._app.store, self._app.now()
        under_way = {(post.league, post.kind) for post in outbox.unsent_posts(store)}
        silent = silent_leagues(store)
        owed = {
            schedule: due
            for schedule in enabled_schedules(store)
            if (schedule.league, schedule.kind) not in under_way
            and schedule.league not in silent
            and schedule not in self._waiting
            and (due := owed_since(schedule, now))
        }
        written = self._writers.map(self._write, owed, owed.values(), repeat(len(owed)))
        for schedule, is_done in zip(owed, written, strict=True):
            if not is_done:
                self._waiting[schedule] = True

    def _write(self, schedule: Schedule, due: datetime, crowd: int) -> bool:
        with (
            _logged(schedule.league, f"{schedule.kind} post"),
            watched(self._app, schedule.league, schedule.kind),
        ):
            snapshot = self._snapshot(schedule.league)
            return writing.write_scheduled(self._app, snapshot, schedule, due, crowd)
        return False

    def write_events(self) -> None:
        """Write the posts on trades and other events.

        A league is read only when it has changed, or now and then.
        """
        store, now = self._app.store, self._app.now()
        wanted = defaultdict[int, list[Schedule]](list)
        for schedule in enabled_schedules(store):
            wanted[schedule.league].append(schedule)
        every = max(LOOK_EVERY, len(wanted) * _LOOKS_APART)
        unsent = [post for post in outbox.unsent_posts(store) if not post.due_at]
        for entry in active_leagues(store):
            own = tuple(post.id for post in unsent if post.league == entry.id)
            standing = (entry.revision, tuple(wanted[entry.id]), own)
            at, stood = self._looked.get(entry.id, (now, None))
            if wanted[entry.id] and (standing != stood or now - at >= every):
                self._looked[entry.id] = (now, standing)
                with _logged(entry.id, "news"):
                    self._write_owed(self._snapshot(entry.id), wanted[entry.id], every)

    def _write_owed(self, snapshot: Snapshot, schedules: list[Schedule], every: timedelta) -> None:
        in_season = snapshot.league.current.current_week is not None
        trades = kinds.TRADES if in_season else kinds.OFFSEASON_TRADES
        if any(schedule.kind == trades.name for schedule in schedules):
            snapshot = catch_up(self._app, snapshot, every) or snapshot
        # A scoreboard that opened on the last hour's scores would be wrong at once.
        live = (each for each in schedules if each.kind == kinds.LIVE.name)
        if any(writing.events_owed(snapshot, each) for each in live):
            snapshot = catch_up(self._app, snapshot, every) or snapshot
        for schedule in schedules:
            for item in writing.events_owed(snapshot, schedule):
                with (
                    _logged(schedule.league, f"post on {item.topic}"),
                    watched(self._app, schedule.league, schedule.kind),
                ):
                    writing.write(self._app.store, snapshot, schedule, item)

    def edit_live_posts(self) -> None:
        """Bring the live scoreboard of the league that has waited longest up to date."""
        if posts := self._live.next_due():
            with _logged(posts[0].league, "live scoreboard"):
                self._live.update(self._snapshot(posts[0].league), posts)

    def warn_managers(self) -> None:
        """Warn the managers who asked for it of gaps in their lineups, shortly before kickoff."""
        managers = defaultdict[int, list[Link]](list)
        silent = silent_leagues(self._app.store)
        for link in opted_in(self._app.store, "lineup"):
            if link.league not in silent:
                managers[link.league].append(link)
        for league, links in managers.items():
            with _logged(league, "lineup warning"):
                warn_before_kickoff(self._app, self._snapshot(league), links)

    def keep_forecasts(self) -> None:
        """Put the week's forecast on record where no weekly post has done so by kickoff."""
        # Loading numba with this module would stall the event loop at the start.
        from bot.posts.forecasts import forecast_is_due, keep_forecast

        store = self._app.store
        for entry in active_leagues(store):
            weekly = find_schedule(store, entry.id, kinds.WEEKLY.name)
            is_on = weekly and weekly.enabled and weekly.channel and weekly not in self._waiting
            # A weekly post that is about to be written keeps the forecast itself.
            if not (weekly and is_on and owed_since(weekly, self._app.now())):
                with _logged(entry.id, "forecast"):
                    snapshot = self._snapshot(entry.id)
                    if forecast_is_due(snapshot):
                        fresh = catch_up(self._app, snapshot, timedelta(hours=1))
                        if fresh and forecast_is_due(fresh):
                            keep_forecast(store, fresh)

    def tell_admins(self) -> None:
        """Tell each league's admin, once, of whatever keeps failing for it."""
        store = self._app.store
        for league in sorted(health.failing_leagues(store).difference(silent_leagues(store))):
            with _logged(league, "message to its admin"):
                tell_of_problems(self._app, self._snapshot(league))

    def send_waiting(self) -> None:
        """Send the outbox's posts, in order for each channel or member."""
        queues = defaultdict[str, list[Post]](list)
        silent = silent_leagues(self._app.store)
        for post in outbox.unsent_posts(self._app.store):
            if post.league in silent and not post.by_hand:
                continue
            place = post.member or post.channel
            if post.id not in self._failed and place not in self._sending:
                queues[place].append(post)
        begun = {to: self._senders.submit(self._send_in_order, own) for to, own in queues.items()}
        self._sending |= begun
        wait(begun.values(), _SEND_SECONDS)
        for place in [place for place, sending in self._sending.items() if sending.done()]:
            self._failed.update(dict.fromkeys(self._sending.pop(place).result(), True))

    def _send_in_order(self, posts: list[Post]) -> list[str]:
        stopping = self._app.jobs.stopping
        return [post.id for post in posts if not stopping.is_set() and not self._send(post)]

    def _send(self, post: Post) -> bool:
        """Try to send one post, and tell whether it is done with."""
        store = self._app.store
        with _logged(post.league, f"{post.kind} post"):
            try:
                send(self._app, self._courier, post)
                # One that had gone stale was thrown away, which proves nothing.
                arrived = outbox.last_arrival(store, post.league, post.channel)
                if post.member is None and arrived and arrived.id == post.id:
                    health.clear_failure(store, post.league, health.SENDING)
                return True
            except UnavailableError as error:
                if isinstance(error, ClosedError) and not post.by_hand:
                    tell_of_closed_channel(self._app, self._snapshot(post.league), post, str(error))
                if not isinstance(error, ClosedError) and post.member is None:
                    health.note_failure(
                        store, post.league, health.SENDING, "passing", str(error), self._app.now()
                    )
                if str(error) != post.problem:
                    outbox.note_problem(self._app.store, post, str(error))
                    raise
        return False

    def _snapshot(self, league: int) -> Snapshot:
        self._app.give_way("Starting")
        entry = league_by_id(self._app.store, league)
        if entry is None:
            raise StoppedError
        return system_snapshot(self._app, entry, self._app.give_way)


@contextmanager
def _logged(league: int, what: str) -> Iterator[None]:
    """Log a failure and go on, so that one league's trouble holds up no other's posts."""
    try:
        yield
    except (InputError, UnavailableError) as error:
        log.warning("League %s's %s must wait: %s", league, what, error)
    except StoppedError:
        pass
    except Exception:
        log.exception("League %s's %s failed", league, what)
