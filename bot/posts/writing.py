"""From a schedule to a post in the outbox."""

import secrets
from contextlib import suppress
from datetime import datetime, timedelta
from typing import cast

from bot.app import App
from bot.commands.context import Caller, Context
from bot.commands.lookup import league_choices
from bot.jobs.sync import sync_league
from bot.posts import news
from bot.posts.kinds import KINDS, RECAP, Kind, Timing
from bot.posts.news import News
from bot.posts.weeks import WEEK
from bot.replies.packing import pack
from bot.replies.reply import Reply
from bot.replies.when import last_and_next
from bot.runtime.runner import Progress, no_progress
from storage.errors import UnavailableError
from storage.store import outbox
from storage.store.leagues import LeagueEntry, league_by_id, league_for_channel
from storage.store.outbox import Post, Scores
from storage.store.schedules import Schedule, find_schedule, settle

_JUST_FETCHED = timedelta(minutes=2)
# Fetching a crowd of leagues would queue at the rate limit, so a crowd makes do with older data.
_OLDER_FOR_EACH = timedelta(seconds=20)
# The hourly sync has seen to all but the present week, unless the data is older than this.
_KEPT_UP = timedelta(hours=2)
# With older league data than this, a post waits for the platform to answer.
_USABLE = timedelta(hours=12)


def unasked(app: App, entry: LeagueEntry, progress: Progress = no_progress) -> Context:
    """The context of what the bot says by itself."""
    context = Context(app, Caller(entry.server, member="", name="Front Office"), progress)
    context.entry = entry
    default = league_for_channel(app.store, entry.server, None)
    if default and default.id != entry.id:
        context.other_league = league_choices(app.store, entry.server).get(entry, entry.name)
    return context


def catch_up(context: Context, within: timedelta = _JUST_FETCHED) -> bool:
    """Unlike a command, this waits for the sync. False if the data is too old to post on."""
    if not context.league.service:
        return True
    age = context.now - context.entry.synced_at
    if age >= within:
        with suppress(UnavailableError):
            sync_league(context.app, context.entry, hurry=age < _KEPT_UP).wait()
        context.entry = league_by_id(context.store, context.entry.id) or context.entry
    return context.now - context.entry.synced_at <= _USABLE


def owed_since(schedule: Schedule, now: datetime) -> datetime | None:
    """When a weekly post fell due, if it has yet to go out and is still worth sending."""
    timing = KINDS[schedule.kind].timing
    if not isinstance(timing, Timing):
        return None
    due, _ = last_and_next(schedule.day, schedule.time, schedule.zone, now)
    return due if schedule.settled_until < due and now < timing.useful_until(due) else None


def write_scheduled(context: Context, schedule: Schedule, due: datetime, crowd: int) -> bool:
    """Put the weekly post in the outbox, as one of `crowd` that are due. False if it must wait."""
    kind, store = KINDS[schedule.kind], context.store
    if not catch_up(context, min(max(_JUST_FETCHED, crowd * _OLDER_FOR_EACH), _KEPT_UP)):
        return False
    for item in kind.news(context):
        if not item.is_ready or _is_told(context, item):
            return False
        if write(context, schedule, item, due):
            return True
    settle(store, schedule.league, kind.name, due)
    return True


def events_owed(context: Context, schedule: Schedule) -> list[News]:
    """What has happened since the post was switched on, and is still worth telling."""
    kind = KINDS[schedule.kind]
    if isinstance(kind.timing, Timing):
        return news.corrections(context) if kind is RECAP else []
    return [
        item
        for item in kind.news(context)
        if item.is_ready
        and (item.at >= schedule.settled_until if item.at else item.topic != schedule.old_news)
        and (item.useful_until is None or context.now < item.useful_until)
        and not _is_told(context, item)
    ]


def write(context: Context, schedule: Schedule, item: News, due: datetime | None = None) -> bool:
    """False if there proves to be nothing to say. An event has no `due`."""
    context.progress("Writing the post")
    reply, store = item.write(context), context.store
    with store.writing():
        # Writing takes a while, in which the schedule or the outbox may have changed.
        is_same = find_schedule(store, schedule.league, schedule.kind) == schedule
        if reply and schedule.channel and is_same and not _is_told(context, item):
            enqueue(context, KINDS[schedule.kind], item, reply, schedule.channel, due)
    return reply is not None


def enqueue(
    context: Context,
    kind: Kind,
    item: News,
    reply: Reply,
    channel: str,
    due: datetime | None = None,
    *,
    by_hand: bool = False,
) -> None:
    now = context.now
    if due and isinstance(kind.timing, Timing):
        useful_until = kind.timing.useful_until(due)
    else:
        useful_until = item.useful_until if item.useful_until and not by_hand else now + WEEK
    post = Post(
        secrets.token_hex(8),
        context.entry.id,
        kind.name,
        item.topic,
        channel,
        written_at=now,
        useful_until=useful_until,
        due_at=due,
        by_hand=by_hand,
    )
    scores = cast(Scores | None, reply.data.get("scores")) if kind is RECAP else None
    outbox.add_post(context.store, post, pack(reply), scores)


def _is_told(context: Context, item: News) -> bool:
    return outbox.post_about(context.store, context.entry.id, item.topic) is not None
