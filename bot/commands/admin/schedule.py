"""/admin schedule."""

from dataclasses import replace

from analytics.errors import InputError
from analytics.words import listing
from bot.commands import scheduling
from bot.commands.admin.pause import silence_words
from bot.commands.context import Channel, Context
from bot.posts import planning
from bot.posts.channels import channel_words
from bot.posts.kinds import KINDS, TRADE_DEADLINE, WEEKLY, PostKind, WeeklyTime
from bot.posts.planning import owed_since
from bot.replies import when
from bot.replies.reply import Field, NextQuestion, Reply, Table
from storage.store import outbox
from storage.store.schedules import Schedule


def schedule(
    context: Context,
    post: str | None,
    day: str | None,
    time: str | None,
    zone: str | None,
    channel: Channel | None,
    switch: str | None,
) -> Reply:
    """Change when and where a league's posts go out, and show the schedule.

    Without `post`, a day or time is the weekly post's, and a zone or channel every post's.
    """
    chosen = KINDS[post] if post else None
    if chosen is None and (day or time):
        chosen = WEEKLY
    if chosen and (day or time) and isinstance(chosen.timing, str):
        raise InputError(f"The {chosen.title} has no day or time: it goes out {chosen.timing}.")
    if any((day, time, zone, channel, switch)):
        with context.store.writing():
            before = planning.schedules(context.snapshot)
            _place(context, [post] if post else list(KINDS), zone, channel)
            for kind in [chosen] if chosen else KINDS.values():
                old = planning.schedules(context.snapshot)[kind.name]
                enabled = old.enabled or bool(day or time)
                if switch:
                    enabled = switch == "on" and bool(chosen or kind.by_default or old.enabled)
                day_number = when.parse_day(day) if day else old.day
                at = when.parse_time(time) if time else old.time
                scheduling.save(context, replace(old, enabled=enabled, day=day_number, time=at))
            _log_changes(context, before)
    reply = _describe(context, chosen) if chosen else _overview(context)
    if silent := silence_words(context):
        return replace(reply, headline=silent, facts=[reply.headline] if chosen else [])
    return reply


def complete_day(context: Context, typed: str) -> list[str]:
    """Suggest the days of the week that begin with what was typed."""
    return [day for day in when.DAYS if day.casefold().startswith(typed.strip().casefold())]


def complete_zone(context: Context, typed: str) -> list[str]:
    """Suggest the time zones that match what was typed."""
    return when.zones_like(typed)


def warm_up() -> None:
    """Read the list of time zones ahead of the first question."""
    when.zones_like("")


def _place(context: Context, names: list[str], zone: str | None, channel: Channel | None) -> None:
    """Set the zone and channel of the named posts, or of all if the league has no channel yet."""
    planned = planning.schedules(context.snapshot).values()
    is_first = not any(each.channel for each in planned)
    if zone:
        scheduling.set_zone(context, zone, KINDS if is_first else names)
    if channel := channel or (context.caller.channel if is_first else None):
        scheduling.set_channel(context, channel, KINDS if is_first else names)


def _log_changes(context: Context, before: dict[str, Schedule]) -> None:
    changes = [
        f"{KINDS[name].title} {_setting(new)}"
        for name, new in planning.schedules(context.snapshot).items()
        if _setting(new) != _setting(before[name])
    ]
    if changes:
        context.record(f"Changed the schedule: {'; '.join(changes)}.")


def _timing(planned: Schedule) -> str:
    kind = KINDS[planned.kind]
    if isinstance(kind.timing, str):
        return kind.timing
    day = when.DAYS[planned.day]
    days = f"on the {day} of the deadline's week" if kind is TRADE_DEADLINE else f"every {day}"
    return f"{days} at {when.clock_words(planned.time)}, {when.zone_words(planned.zone)}"


def _setting(planned: Schedule) -> str:
    where = channel_words(planned.channel, planned.channel_name) if planned.channel else "nowhere"
    return f"to {where} {_timing(planned)}" if planned.enabled else "off"


def _overview(context: Context) -> Reply:
    planned, name = planning.schedules(context.snapshot), context.entry.name
    data = {"schedule": {kind: _data(each) for kind, each in planned.items()}}
    if not any(each.channel for each in planned.values()):
        here = {"channel": "ID"} if context.caller.in_terminal else {"switch": "on"}
        return Reply(
            f"{name} has no posts yet.",
            facts=[
                "For advice on Thursdays, a recap on Tuesdays and trades as they complete:"
                f" {context.spell('admin schedule', **here, zone='Chicago')}"
            ],
            data=data,
        )
    on = [each for each in planned.values() if each.enabled]
    off = [kind for kind, each in planned.items() if not each.enabled]
    coming, is_over = (
        planning.next_posts(context.snapshot),
        context.league.current.current_week is None,
    )
    if coming:
        headline = f"Next for {name}: {coming[0]}."
    elif on:
        headline = f"{name} is out of season." if is_over else f"{name} has no weekly posts."
    else:
        headline = f"Every post of {name} is off."
    example = context.spell("admin schedule", post=(off or ["recap"])[0], switch="on")
    return Reply(
        headline,
        facts=list(map(str, planning.held_up(context.snapshot))),
        tables=[
            *([Table("On", [[each.kind, _setting(each)] for each in on])] if on else []),
            *([Table("Off", [[listing(off)]])] if off else []),
        ],
        title="Posts",
        tone="info",
        fields=[Field("Next post", at=each.at, countdown=True) for each in coming[:1]],
        notes=[f"Change one like this: {example}"],
        data=data,
    )


def _describe(context: Context, kind: PostKind) -> Reply:
    planned = planning.schedules(context.snapshot)[kind.name]
    if not planned.enabled:
        start = context.spell("admin schedule", post=kind.name, switch="on")
        headline, facts = f"The {kind.title} is off.", [f"To have it {_timing(planned)}: {start}"]
    elif planned.channel is None:
        headline = f"The {kind.title} would go out {_timing(planned)}, but has no channel yet."
        facts = [f"Give one with {context.spell('admin schedule', channel='ID')}"]
    else:
        headline = f"The {kind.title} goes {_setting(planned)}."
        facts = _outlook(context, kind, planned)
    return Reply(
        headline,
        facts=facts,
        tone="info" if planned.enabled else "even",
        questions=[NextQuestion("Preview it", "admin post", {"post": kind.name})],
        notes=[
            f"{context.spell('admin post', post=kind.name)} shows what it says, and"
            f" {context.spell('admin schedule')} alone lists every post."
        ],
        data={"schedule": {kind.name: _data(planned)}},
    )


def _outlook(context: Context, kind: PostKind, planned: Schedule) -> list[str]:
    """Say what is held up, when the post last went out, and when it goes next."""
    latest = outbox.latest_post(context.store, planned.league, kind.name)
    facts = [str(stuck) for stuck in planning.held_up(context.snapshot) if stuck.kind is kind]
    if not isinstance(kind.timing, WeeklyTime):
        return facts
    if latest and latest.sent_at:
        sent = when.moment_words(latest.sent_at, planned.zone)
        facts.append(f"The post on {latest.topic} went out on {sent}, and is not repeated.")
    elif not facts and kind is not TRADE_DEADLINE and owed_since(planned, context.now):
        facts.append("A post is due, and goes out as soon as the league's data is ready.")
    if context.league.current.current_week is None:
        return [*facts, "The league is out of season, so posts begin with its next first week."]
    coming = (each.at for each in planning.next_posts(context.snapshot) if each.kind is kind)
    return [*facts, *(f"Next: {when.moment_words(at, planned.zone)}." for at in coming)]


def _data(planned: Schedule) -> dict[str, object]:
    is_timed = isinstance(KINDS[planned.kind].timing, WeeklyTime)
    return {
        "enabled": planned.enabled,
        "day": when.DAYS[planned.day] if is_timed else None,
        "time": f"{planned.time:%H:%M}" if is_timed else None,
        "zone": planned.zone,
        "channel": planned.channel,
    }
