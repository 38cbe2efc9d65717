"""Direct messages, which go through the outbox like any post."""

import secrets
from datetime import datetime

from bot.commands.context import Context
from bot.replies.packing import pack
from bot.replies.reply import Reply
from storage.store import outbox
from storage.store.outbox import Post

PRIVATE = "private"
# Stands for whoever owns the league's server.
OWNER = "owner"


def send_privately(
    context: Context, member: str, topic: str, reply: Reply, useful_until: datetime
) -> bool:
    """Have the running bot send it, unless the member has had that topic. True if it is new.

    A member who takes no direct messages is not tried again, and /team alerts tells them so.
    Buttons do not work there, since they need a server.
    """
    league = context.entry.id
    post = Post(
        secrets.token_hex(8), league, PRIVATE, topic, "", context.now, useful_until, member=member
    )
    with context.store.writing():
        is_new = topic not in topics_sent(context, member)
        if is_new:
            outbox.add_post(context.store, post, pack(reply))
    return is_new


def topics_sent(context: Context, member: str) -> set[str]:
    """With those on their way. Ask before writing a message that takes work."""
    return {post.topic for post in outbox.messages_to(context.store, context.entry.id, member)}
