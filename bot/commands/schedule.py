"""/admin schedule and /admin post."""

from dataclasses import replace

from analytics.errors import InputError
from bot.commands.context import Channel, Context
from bot.posts import when
from bot.posts.channels import ClosedChannel
from bot.posts.kinds import KINDS, NFL_ZONE, WEEKLY, Kind
from bot.posts.writing import enqueue, owed_since
from bot.reply import Action, Reply
from storage.errors import UnavailableError
from storage.store import outbox
from storage.store.schedules import Schedule, find_schedule, save_schedule


def schedule(
    context: Context,
    day: str | None,
    time: str | None,
    zone: str | None,
    channel: Channel | None,
    switch: str | None,
) -> Reply:
    kind, store, league = WEEKLY, context.store, context.entry.id
    if not any((day, time, zone, channel, switch)):
        return _describe(context, kind, find_schedule(store, league, kind.name))
    with store.writing():
        stored = find_schedule(store, league, kind.name)
        old = stored or Schedule(
            league, kind.name, True, kind.day, kind.time, NFL_ZONE, None, None, context.now
        )
        new = replace(
            old,
            enabled=switch == "on" if switch else old.enabled,
            day=when.parse_day(day) if day else old.day,
            time=when.parse_time(time) if time else old.time,
            zone=when.parse_zone(zone) if zone else old.zone,
        )
        if new != old or old.channel is None:
            # A new time starts from now. A new channel alone still gets a post that is owed.
            new = replace(new, settled_until=context.now)
        if channel is None and new.channel is None and new.enabled:
            channel = context.caller.channel
        if channel:
            channel = _open(channel)
            new = replace(new, channel=channel.id, channel_name=channel.name)
        if new != stored:
            save_schedule(store, new)
            outbox.withdraw_scheduled(
                store, league, kind.name, new.channel if new.enabled else None
            )
    return _describe(context, kind, new)


def post(context: Context, send: bool) -> Reply:
    if send:
        return send_now(context, WEEKLY.name)
    preview = WEEKLY.write(context)
    if preview is None:
        return _nothing_to_post(context, WEEKLY)
    return replace(preview, actions=[Action("post-send", "Send now", WEEKLY.name)])


def send_now(context: Context, kind_name: str) -> Reply:
    kind, store, league = KINDS[kind_name], context.store, context.entry.id
    planned = find_schedule(store, league, kind.name)
    if planned and planned.channel:
        channel = Channel(planned.channel, planned.channel_name or planned.channel)
    elif context.caller.channel:
        channel = _open(context.caller.channel)
    else:
        choose = context.spell("admin schedule", channel="ID")
        raise InputError(f"The {kind.title} has no channel yet. Choose one with {choose}.")
    reply = kind.write(context)
    topic = kind.topic(context)
    if reply is None or topic is None:
        return _nothing_to_post(context, kind)
    with store.writing():
        outbox.withdraw(store, league, kind.name)
        latest = outbox.latest_post(store, league, kind.name, topic)
        if latest and not latest.sent_at:
            raise InputError(latest.problem or f"The {kind.title} is already on its way.")
        enqueue(context, kind, topic, reply, channel.id, due=None)
    has_gone = context.app.serving and _wait_for_sending(context, kind)
    where = _channel_words(channel.id, channel.name)
    notes = ["The running bot sends it. It is dropped if none starts within the hour."]
    return Reply(
        f"The {kind.title} {'has gone' if has_gone else 'is on its way'} to {where}.",
        facts=[f"The schedule will not post about {topic} again."] if planned else [],
        notes=[] if context.app.serving else notes,
    )


def complete_day(context: Context, typed: str) -> list[str]:
    return [day for day in when.DAYS if day.casefold().startswith(typed.strip().casefold())]


def complete_zone(context: Context, typed: str) -> list[str]:
    return when.zones_like(typed)


def warm_up() -> None:
    when.zones_like("")


def _wait_for_sending(context: Context, kind: Kind) -> bool:
    """Briefly, so that a channel that has closed is reported to whoever can mend it."""
    for _ in range(30):
        latest = outbox.latest_post(context.store, context.entry.id, kind.name)
        if latest and latest.problem:
            raise UnavailableError(f"The {kind.title} is held up. {latest.problem}")
        if latest and latest.sent_at:
            return True
        context.app.jobs.stopping.wait(0.1)
    return False


def _open(channel: Channel) -> Channel:
    if isinstance(channel, ClosedChannel):
        raise InputError(channel.obstacle)
    return channel


def _channel_words(channel: str, name: str | None) -> str:
    return f"channel {channel}" if name in (None, channel) else f"#{name}"


def _nothing_to_post(context: Context, kind: Kind) -> Reply:
    return Reply(f"There is no {kind.title} now: {context.entry.name} is out of season.")


def _describe(context: Context, kind: Kind, planned: Schedule | None) -> Reply:
    if planned is None:
        start = context.spell("admin schedule", day="Thursday", time="6pm", zone="Chicago")
        return Reply(
            f"{context.entry.name} has no {kind.title} yet.",
            facts=[f"Start one like this: {start}"],
            data={"schedule": None},
        )
    timing = (
        f"every {when.DAYS[planned.day]} at {when.clock_words(planned.time)},"
        f" {when.zone_words(planned.zone)}"
    )
    if not planned.enabled:
        headline = f"The {kind.title} is off."
        facts = [f"To have it {timing}: {context.spell('admin schedule', switch='on')}"]
    elif planned.channel is None:
        headline = f"The {kind.title} is set for {timing}, but has no channel yet."
        facts = [f"Give one with {context.spell('admin schedule', channel='ID')}"]
    else:
        where = _channel_words(planned.channel, planned.channel_name)
        headline = f"The {kind.title} goes to {where} {timing}."
        facts = _outlook(context, kind, planned)
    settings = {
        "enabled": planned.enabled,
        "day": when.DAYS[planned.day],
        "time": f"{planned.time:%H:%M}",
        "zone": planned.zone,
        "channel": planned.channel,
    }
    return Reply(
        headline,
        facts=facts,
        notes=[f"See what it says with {context.spell('admin post')}."],
        data={"schedule": settings},
    )


def _outlook(context: Context, kind: Kind, planned: Schedule) -> list[str]:
    _, coming = when.last_and_next(planned.day, planned.time, planned.zone, context.now)
    latest = outbox.latest_post(context.store, planned.league, kind.name)
    topic = kind.topic(context)
    facts = []
    if latest and latest.problem:
        facts.append(f"The post for {latest.topic} is held up. {latest.problem}")
    elif latest and latest.sent_at:
        sent = when.moment_words(latest.sent_at, planned.zone)
        facts.append(f"The post for {latest.topic} went out on {sent}, and is not repeated.")
    elif topic and owed_since(planned, context.now):
        facts.append("A post is due, and goes out as soon as the league's data is ready.")
    if topic is None:
        return [*facts, "The league is out of season, so posts begin with its next first week."]
    return [*facts, f"Next: {when.moment_words(coming, planned.zone)}."]
