"""From a schedule to a post in the outbox."""

import secrets
from contextlib import suppress
from datetime import datetime, timedelta

from bot.app import App
from bot.commands.context import Caller, Context
from bot.jobs.sync import sync_league
from bot.posts.kinds import KINDS, Kind
from bot.posts.packing import pack
from bot.posts.when import last_and_next
from bot.reply import Reply
from storage.errors import UnavailableError
from storage.store import outbox
from storage.store.leagues import league_by_id
from storage.store.outbox import Post
from storage.store.schedules import Schedule, find_schedule, settle

# With older league data than this, a post waits for the platform to answer.
_FRESH_DATA = timedelta(hours=12)


def owed_since(schedule: Schedule, now: datetime) -> datetime | None:
    """When the post fell due, if it has yet to go out and is still worth sending."""
    due, _ = last_and_next(schedule.day, schedule.time, schedule.zone, now)
    owed = schedule.settled_until < due and now < KINDS[schedule.kind].useful_until(due)
    return due if owed else None


def write_scheduled(app: App, schedule: Schedule, due: datetime) -> bool:
    """Put the post that is due in the outbox. False if it has to wait."""
    kind, store = KINDS[schedule.kind], app.store
    entry = league_by_id(store, schedule.league)
    if entry is None or schedule.channel is None:
        return False
    context = Context(app, Caller(entry.server, member="", name="Front Office"))
    context.entry = entry
    if context.league.world != "demo":
        # Nobody is waiting, so unlike a command this sees the whole sync through.
        with suppress(UnavailableError):
            context.entry = sync_league(app, entry).wait()
        if context.now - context.entry.synced_at > _FRESH_DATA:
            return False
    topic = kind.topic(context)
    if topic and (
        outbox.latest_post(store, entry.id, kind.name, topic) or not kind.is_ready(context)
    ):
        return False
    reply = kind.write(context) if topic else None
    if topic is None or reply is None:
        settle(store, entry.id, kind.name, due)
        return True
    with store.writing():
        # Writing takes a while, in which the week, the schedule or the outbox may have changed.
        if (
            kind.topic(context) == topic
            and find_schedule(store, entry.id, kind.name) == schedule
            and not outbox.latest_post(store, entry.id, kind.name, topic)
        ):
            enqueue(context, kind, topic, reply, schedule.channel, due)
    return True


def enqueue(
    context: Context, kind: Kind, topic: str, reply: Reply, channel: str, due: datetime | None
) -> None:
    post = Post(
        secrets.token_hex(8),
        context.entry.id,
        kind.name,
        topic,
        channel,
        written_at=context.now,
        useful_until=kind.useful_until(due or context.now),
        due_at=due,
    )
    outbox.add_post(context.store, post, pack(reply))
