"""From a schedule to a post in the outbox."""

from datetime import datetime, timedelta

from bot.app import App
from bot.background.snapshots import JUST_FETCHED, KEPT_UP, catch_up
from bot.posts import news
from bot.posts.kinds import KINDS, RECAP, WeeklyTime
from bot.posts.news import News
from bot.posts.queueing import enqueue
from bot.snapshot.view import Snapshot
from storage.store import outbox
from storage.store.database import Store
from storage.store.schedules import Schedule, find_schedule, settle

# Fetching a crowd of leagues would queue at the rate limit, so a crowd makes do with older data.
_OLDER_FOR_EACH = timedelta(seconds=20)


def write_scheduled(
    app: App, snapshot: Snapshot, schedule: Schedule, due: datetime, crowd: int
) -> bool:
    """Put a weekly post in the outbox, as one of `crowd` that are due. False if it must wait."""
    fresh = catch_up(app, snapshot, min(max(JUST_FETCHED, crowd * _OLDER_FOR_EACH), KEPT_UP))
    if fresh is None:
        return False
    for item in KINDS[schedule.kind].news(fresh):
        if not item.is_ready or _is_told(fresh, item):
            return False
        if write(app.store, fresh, schedule, item, due):
            return True
    settle(app.store, schedule.league, schedule.kind, due)
    return True


def events_owed(snapshot: Snapshot, schedule: Schedule) -> list[News]:
    """List what has happened since a post was switched on, and is still worth telling."""
    kind = KINDS[schedule.kind]
    if isinstance(kind.timing, WeeklyTime):
        return news.corrections(snapshot) if kind is RECAP else []
    return [
        item
        for item in kind.news(snapshot)
        if item.is_ready
        and (item.at >= schedule.settled_until if item.at else item.topic != schedule.old_news)
        and (item.useful_until is None or snapshot.now < item.useful_until)
        and not _is_told(snapshot, item)
    ]


def write(
    store: Store, snapshot: Snapshot, schedule: Schedule, item: News, due: datetime | None = None
) -> bool:
    """Write a post into the outbox, and tell if there was anything to say. Events have no `due`."""
    # Loading numba with this module would stall the event loop at the start.
    from bot.posts.writers import write_post

    snapshot.progress("Writing the post")
    kind = KINDS[schedule.kind]
    reply = write_post(store, snapshot, kind, item)
    with store.writing():
        # Writing takes a while, in which the schedule or the outbox may have changed.
        is_same = find_schedule(store, schedule.league, schedule.kind) == schedule
        if reply and schedule.channel and is_same and not _is_told(snapshot, item):
            enqueue(store, snapshot, kind, item, reply, schedule.channel, due)
    return reply is not None


def _is_told(snapshot: Snapshot, item: News) -> bool:
    return outbox.post_about(snapshot.store, snapshot.entry.id, item.topic) is not None
