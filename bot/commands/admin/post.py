"""/admin post."""

from dataclasses import replace

from analytics.errors import InputError
from bot.commands.context import Channel, Context
from bot.posts import planning
from bot.posts.channels import ClosedChannel, channel_words
from bot.posts.kinds import KINDS, Kind
from bot.posts.news import News
from bot.posts.writing import enqueue
from bot.replies.reply import Action, Reply
from storage.errors import UnavailableError
from storage.store import outbox


def preview_or_send(context: Context, post: str, send: bool) -> Reply:
    kind = KINDS[post]
    if send:
        return _send(context, kind)
    _, preview = _write(context, kind, preview=True)
    if preview is None:
        return _nothing_to_post(kind)
    sending = Action("post-send", "Send now", f"{context.entry.id} {kind.name}")
    return replace(preview, actions=[*preview.actions, sending])


def send_now(context: Context, argument: str) -> Reply:
    league, kind = argument.split()
    context.turn_to(league)
    return _send(context, KINDS[kind])


def _write(context: Context, kind: Kind, preview: bool = False) -> tuple[News | None, Reply | None]:
    context.refresh()
    latest = next(reversed(kind.news(context)), None)
    return latest, latest.write(context, preview=preview) if latest else None


def _send(context: Context, kind: Kind) -> Reply:
    store, league = context.store, context.entry.id
    planned, channel = planning.schedules(context)[kind.name], context.caller.channel
    if planned.channel:
        channel = Channel(planned.channel, planned.channel_name or planned.channel)
    elif isinstance(channel, ClosedChannel):
        raise InputError(channel.obstacle)
    elif channel is None:
        choose = context.spell("admin schedule", channel="ID")
        raise InputError(f"The {kind.title} has no channel yet. Choose one with {choose}.")
    item, reply = _write(context, kind)
    if item is None or reply is None:
        return _nothing_to_post(kind)
    where = channel_words(channel.id, channel.name)
    with store.writing():
        outbox.withdraw(store, league, item.topic)
        latest = outbox.post_about(store, league, item.topic)
        if latest and not latest.sent_at:
            raise InputError(latest.problem or f"The {kind.title} is already on its way.")
        enqueue(context, kind, item, reply, channel.id, by_hand=True)
        context.record(f"Sent the {kind.title} to {where}.")
    has_gone = context.app.serving and _wait_for_sending(context, kind, item.topic)
    notes = ["The running bot sends it. It is dropped if none starts within the hour."]
    is_planned = planned.enabled and planned.channel
    return Reply(
        f"The {kind.title} {'has gone' if has_gone else 'is on its way'} to {where}.",
        facts=[f"The schedule will not post about {item.topic} again."] if is_planned else [],
        notes=[] if context.app.serving else notes,
    )


def _wait_for_sending(context: Context, kind: Kind, topic: str) -> bool:
    """Briefly, so that a channel that has closed is reported to whoever can mend it."""
    for _ in range(30):
        latest = outbox.post_about(context.store, context.entry.id, topic)
        if latest and latest.problem:
            raise UnavailableError(str(planning.HeldUp(kind, latest.problem)))
        if latest and latest.sent_at:
            return True
        context.app.jobs.stopping.wait(0.1)
    return False


def _nothing_to_post(kind: Kind) -> Reply:
    return Reply(f"There is no {kind.title} now: {kind.no_news}.")
