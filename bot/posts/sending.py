"""From the outbox to the channel, once.

A try is recorded before it is made. After a crash or a lost answer, the channel itself is asked
what arrived.
"""

from dataclasses import replace
from datetime import timedelta
from typing import Protocol

from bot.app import App
from bot.commands.context import Context
from bot.posts.channels import ClosedError
from bot.posts.kinds import KINDS
from bot.posts.private import OWNER, send_privately
from bot.posts.weeks import WEEK
from bot.replies.packing import unpack
from bot.replies.reply import Reply
from storage.store import outbox
from storage.store.leagues import league_by_id
from storage.store.outbox import Post
from storage.store.schedules import find_schedule

# A post that has waited longer is thrown away. If it is still owed, it is written afresh.
FRESH_POST = timedelta(hours=1)


class Courier(Protocol):
    """Carries posts to a chat service. Its faults are UnavailableErrors that name the fix."""

    def check(self, server: str, channel: str) -> None:
        """Raise unless that server's posts can be sent to the channel."""

    def inbox(self, server: str, member: str) -> str:
        """The channel of direct messages with a member of that server, or with its OWNER."""

    def has_arrived(self, post: Post, reply: Reply, tried_ago: timedelta) -> bool:
        """Whether any part of it is in the channel."""

    def deliver(self, post: Post, reply: Reply, tried_ago: timedelta | None) -> None:
        """Send it, leaving out the parts that an earlier try delivered."""


def send(app: App, courier: Courier, post: Post) -> None:
    store = app.store
    entry, body = league_by_id(store, post.league), outbox.body_of(store, post)
    if entry is None or body is None:
        return
    if app.now() >= post.useful_until:
        outbox.discard(store, post)
    elif post.member is None:
        _carry(app, courier, entry.server, post, unpack(body))
    else:
        try:
            inbox = courier.inbox(entry.server, post.member)
            _carry(app, courier, entry.server, replace(post, channel=inbox), unpack(body))
        except ClosedError as error:
            outbox.give_up(store, post, app.now(), str(error))


def tell_commissioner(context: Context, post: Post, problem: str) -> None:
    """Tell the admin who set a post up that its channel is closed: once, until one gets through."""
    store, league = context.store, post.league
    last = outbox.last_arrival(store, league, post.channel)
    topic = f"channel {post.channel} closed after {last.id if last else 'no post'}"
    planned = find_schedule(store, league, post.kind)
    facts = [problem]
    if context.other_league:
        facts.append(f"For this league, that is {context.spell('admin schedule')}.")
    reply = Reply(
        f"The {KINDS[post.kind].title} of {context.entry.name} could not go out.",
        facts=facts,
        notes=["I keep trying for as long as a post is useful, and won't tell you this again."],
    )
    tell_admin_once(context, planned.set_by if planned else None, topic, reply)


def tell_admin_once(context: Context, admin: str | None, topic: str, reply: Reply) -> None:
    """Send one message on a topic, to the admin or, failing that, to the server's owner."""
    told = outbox.messages_about(context.store, context.entry.id, topic)
    if all(message.sent_at and message.problem for message in told):
        member = OWNER if told else admin or OWNER
        send_privately(context, member, topic, reply, context.now + WEEK)


def _carry(app: App, courier: Courier, server: str, post: Post, reply: Reply) -> None:
    store, now = app.store, app.now()
    tried_ago = now - post.attempted_at if post.attempted_at else None
    is_stale = now >= post.written_at + FRESH_POST
    if is_stale and (tried_ago is None or not courier.has_arrived(post, reply, tried_ago)):
        outbox.discard(store, post)
        return
    if post.member is None:
        courier.check(server, post.channel)
    if outbox.mark_attempted(store, post, now):
        courier.deliver(post, reply, tried_ago)
        outbox.mark_sent(store, post, app.now())
