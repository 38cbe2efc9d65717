"""An admin's changes to a league's schedule of posts."""

from collections.abc import Iterable
from dataclasses import replace

from analytics.errors import InputError
from bot.commands.context import Channel, ClosedChannel, Context
from bot.posts.kinds import KINDS, WeeklyTime
from bot.posts.planning import schedules
from bot.replies import when
from storage.store import outbox
from storage.store.schedules import Schedule, save_schedule


def set_channel(context: Context, channel: Channel, kinds: Iterable[str] = KINDS) -> None:
    """Send these kinds of post to a channel. A league's first one starts its default posts."""
    if isinstance(channel, ClosedChannel):
        raise InputError(channel.obstacle)
    with context.store.writing():
        planned = schedules(context.snapshot)
        for name in kinds:
            save(context, replace(planned[name], channel=channel.id, channel_name=channel.name))


def set_zone(context: Context, typed: str, kinds: Iterable[str] = KINDS) -> str:
    """Put these kinds of post in the time zone that was typed, and return its full name."""
    zone = when.parse_zone(typed)
    with context.store.writing():
        planned = schedules(context.snapshot)
        for name in kinds:
            save(context, replace(planned[name], zone=zone))
    return zone


def save(context: Context, new: Schedule) -> None:
    """Store a post's changed schedule, and withdraw what was waiting under the old one."""
    store, kind, old = context.store, KINDS[new.kind], schedules(context.snapshot)[new.kind]
    if new == old:
        return
    begins = old.channel is None or new.enabled != old.enabled
    # A new time starts from now. A new channel alone still gets a post that is owed.
    if isinstance(kind.timing, WeeklyTime):
        if begins or (new.day, new.time, new.zone) != (old.day, old.time, old.zone):
            new = replace(new, settled_until=context.now)
    elif begins and new.enabled:
        undated = (news.topic for news in kind.news(context.snapshot) if news.at is None)
        new = replace(new, settled_until=context.now, old_news=next(undated, None))
    admin = None if context.caller.in_terminal else context.caller.member
    save_schedule(store, replace(new, set_by=admin))
    outbox.withdraw_scheduled(store, new.league, new.kind, new.channel if new.enabled else None)
