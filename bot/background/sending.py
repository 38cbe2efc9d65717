"""From the outbox to the channel, once.

A try is recorded before it is made. After a crash or a lost answer, the channel itself is asked
what arrived.
"""

from dataclasses import replace
from datetime import timedelta
from typing import Protocol

from bot.app import App
from bot.posts.channels import ClosedError
from bot.posts.kinds import LIVE
from bot.replies.buttons import with_buttons
from bot.replies.packing import unpack
from bot.replies.reply import Reply
from storage.store import outbox
from storage.store.leagues import league_by_id
from storage.store.outbox import Post

# A post that has waited longer is thrown away. If it is still owed, it is written afresh.
FRESH_POST = timedelta(hours=1)


class Courier(Protocol):
    """Carries posts to a chat service. Its faults are UnavailableErrors that name the fix."""

    def check(self, server: str, channel: str) -> None:
        """Raise unless that server's posts can be sent to the channel."""

    def inbox(self, server: str, member: str) -> str:
        """Find the channel of direct messages with a member of that server, or with its OWNER."""

    def has_arrived(self, post: Post, reply: Reply, tried_ago: timedelta) -> bool:
        """Tell whether any part of a post is in its channel."""

    def deliver(self, post: Post, reply: Reply, tried_ago: timedelta | None) -> str:
        """Send a post but for what an earlier try delivered, and return its first message's id."""

    def edit(self, post: Post, reply: Reply) -> bool:
        """Rewrite a post's message, or return False if it has been deleted."""


def send(app: App, courier: Courier, post: Post) -> None:
    """Deliver a post from the outbox, or discard it if its time has passed."""
    store = app.store
    entry, body = league_by_id(store, post.league), outbox.body_of(store, post)
    if entry is None or body is None:
        return
    if app.now() >= post.useful_until:
        outbox.discard(store, post)
    elif post.member is None:
        reply = with_buttons(store, entry.server, entry.id, unpack(body), app.now())
        _carry(app, courier, entry.server, post, reply)
    else:
        try:
            inbox = courier.inbox(entry.server, post.member)
            _carry(app, courier, entry.server, replace(post, channel=inbox), unpack(body))
        except ClosedError as error:
            outbox.give_up(store, post, app.now(), str(error))


def _carry(app: App, courier: Courier, server: str, post: Post, reply: Reply) -> None:
    """Deliver a post to its channel, unless it has gone stale with no part delivered."""
    store, now = app.store, app.now()
    tried_ago = now - post.attempted_at if post.attempted_at else None
    is_stale = now >= post.written_at + FRESH_POST
    if is_stale and (tried_ago is None or not courier.has_arrived(post, reply, tried_ago)):
        outbox.discard(store, post)
        return
    if post.member is None:
        courier.check(server, post.channel)
    if outbox.mark_attempted(store, post, now):
        message = courier.deliver(post, reply, tried_ago)
        if post.kind == LIVE.name:
            outbox.keep_message(store, post, message)
        outbox.mark_sent(store, post, app.now())
