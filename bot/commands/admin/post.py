"""/admin post."""

from dataclasses import replace

from analytics.errors import InputError
from bot.commands.context import Channel, ClosedChannel, Context
from bot.posts import planning
from bot.posts.channels import channel_words
from bot.posts.kinds import KINDS, PostKind
from bot.posts.news import News
from bot.posts.queueing import enqueue
from bot.posts.writers import write_post
from bot.replies.reply import Action, Reply
from storage.errors import UnavailableError
from storage.store import outbox


def preview_or_send(context: Context, post: str, send: bool) -> Reply:
    """Show what a post would say now, or with `send`, send it to its channel."""
    context.refresh()
    kind = KINDS[post]
    if send:
        return _send(context, kind)
    written = _write(context, kind, preview=True)
    if written is None:
        return _nothing_to_post(kind)
    _, preview = written
    sending = Action("post-send", "Send now", f"{context.entry.id} {kind.name}")
    return replace(preview, actions=[*preview.actions, sending])


def send_now(context: Context, argument: str) -> Reply:
    """Send the post that a preview's Send now button names."""
    league, kind = argument.split()
    context.turn_to(league)
    context.refresh()
    return _send(context, KINDS[kind])


def _write(context: Context, kind: PostKind, preview: bool = False) -> tuple[News, Reply] | None:
    """Write the post on the latest news of a kind, or return None if there is nothing to say."""
    for latest in kind.news(context.snapshot)[-1:]:
        if reply := write_post(context.store, context.snapshot, kind, latest, preview=preview):
            return latest, reply
    return None


def _send(context: Context, kind: PostKind) -> Reply:
    store, league = context.store, context.entry.id
    planned, channel = planning.schedules(context.snapshot)[kind.name], context.caller.channel
    if planned.channel:
        channel = Channel(planned.channel, planned.channel_name or planned.channel)
    elif isinstance(channel, ClosedChannel):
        raise InputError(channel.obstacle)
    elif channel is None:
        choose = context.spell("admin schedule", channel="ID")
        raise InputError(f"The {kind.title} has no channel yet. Choose one with {choose}.")
    written = _write(context, kind)
    if written is None:
        return _nothing_to_post(kind)
    item, reply = written
    where = channel_words(channel.id, channel.name)
    with store.writing():
        outbox.withdraw(store, league, item.topic)
        latest = outbox.post_about(store, league, item.topic)
        if latest and not latest.sent_at:
            raise InputError(latest.problem or f"The {kind.title} is already on its way.")
        enqueue(store, context.snapshot, kind, item, reply, channel.id, by_hand=True)
        context.record(f"Sent the {kind.title} to {where}.")
    has_gone = context.app.serving and _wait_for_sending(context, kind, item.topic)
    notes = ["The running bot sends it. It is dropped if none starts within the hour."]
    is_planned = planned.enabled and planned.channel
    return Reply(
        f"The {kind.title} {'has gone' if has_gone else 'is on its way'} to {where}.",
        facts=[f"The schedule will not post about {item.topic} again."] if is_planned else [],
        notes=[] if context.app.serving else notes,
    )


def _wait_for_sending(context: Context, kind: PostKind, topic: str) -> bool:
    """Wait briefly for a post to go out, so that the admin hears of a closed channel."""
    for _ in range(30):
        latest = outbox.post_about(context.store, context.entry.id, topic)
        if latest and latest.problem:
            raise UnavailableError(str(planning.HeldUpPost(kind, latest.problem)))
        if latest and latest.sent_at:
            return True
        context.app.jobs.stopping.wait(0.1)
    return False


def _nothing_to_post(kind: PostKind) -> Reply:
    return Reply(f"There is no {kind.title} now: {kind.no_news}.")
