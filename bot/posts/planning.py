"""Changing a league's schedule, and saying what it will bring."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime, time

from analytics.errors import InputError
from bot.commands.context import Channel, Context
from bot.posts.channels import ClosedChannel
from bot.posts.kinds import KINDS, Kind, Timing
from bot.posts.weeks import NFL_ZONE
from bot.replies import when
from storage.store import outbox
from storage.store.schedules import Schedule, save_schedule, schedules_of
from storage.store.silence import silent_leagues


@dataclass(frozen=True)
class Coming:
    kind: Kind
    at: datetime
    zone: str

    def __str__(self) -> str:
        return f"the {self.kind.title} on {when.moment_words(self.at, self.zone)}"


@dataclass(frozen=True)
class HeldUp:
    kind: Kind
    # The cause and the fix.
    reason: str

    def __str__(self) -> str:
        return f"The {self.kind.title} is held up. {self.reason}"


def schedules(context: Context) -> dict[str, Schedule]:
    """One for each kind, by its name. Those never set have the defaults, and no channel."""
    stored = {each.kind: each for each in schedules_of(context.store, context.entry.id)}
    return {name: stored.get(name) or _default(context, kind) for name, kind in KINDS.items()}


def set_channel(context: Context, channel: Channel, kinds: Iterable[str] = KINDS) -> None:
    """A league's first channel starts the posts that are on by default."""
    if isinstance(channel, ClosedChannel):
        raise InputError(channel.obstacle)
    with context.store.writing():
        planned = schedules(context)
        for name in kinds:
            save(context, replace(planned[name], channel=channel.id, channel_name=channel.name))


def set_zone(context: Context, typed: str, kinds: Iterable[str] = KINDS) -> str:
    """Returns the zone's full name."""
    zone = when.parse_zone(typed)
    with context.store.writing():
        planned = schedules(context)
        for name in kinds:
            save(context, replace(planned[name], zone=zone))
    return zone


def save(context: Context, new: Schedule) -> None:
    store, kind, old = context.store, KINDS[new.kind], schedules(context)[new.kind]
    if new == old:
        return
    begins = old.channel is None or new.enabled != old.enabled
    # A new time starts from now. A new channel alone still gets a post that is owed.
    if isinstance(kind.timing, Timing):
        if begins or (new.day, new.time, new.zone) != (old.day, old.time, old.zone):
            new = replace(new, settled_until=context.now)
    elif begins and new.enabled:
        undated = (news.topic for news in kind.news(context) if news.at is None)
        new = replace(new, settled_until=context.now, old_news=next(undated, None))
    admin = None if context.caller.in_terminal else context.caller.member
    save_schedule(store, replace(new, set_by=admin))
    outbox.withdraw_scheduled(store, new.league, new.kind, new.channel if new.enabled else None)


def next_posts(context: Context) -> list[Coming]:
    """Of those with a weekly time, soonest first. None out of season."""
    if context.entry.id in silent_leagues(context.store):
        return []
    coming = []
    for planned in schedules(context).values():
        kind = KINDS[planned.kind]
        start = kind.timing.not_before(context) if isinstance(kind.timing, Timing) else None
        if start and planned.enabled and planned.channel:
            _, at = when.last_and_next(planned.day, planned.time, planned.zone, start)
            coming.append(Coming(kind, at, planned.zone))
    return sorted(coming, key=lambda each: each.at)


def held_up(context: Context) -> list[HeldUp]:
    stuck = (
        HeldUp(KINDS[post.kind], post.problem)
        for post in outbox.unsent_posts(context.store)
        if post.league == context.entry.id and post.problem and post.member is None
    )
    return list(dict.fromkeys(stuck))


def _default(context: Context, kind: Kind) -> Schedule:
    timing = kind.timing
    day, at = (timing.day, timing.time) if isinstance(timing, Timing) else (0, time())
    return Schedule(
        context.entry.id, kind.name, kind.by_default, day, at, NFL_ZONE, None, None, context.now
    )
