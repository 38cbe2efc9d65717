"""Direct messages, which go through the outbox like any post."""

import secrets
from datetime import datetime

from bot.app import App
from bot.replies.packing import pack
from bot.replies.reply import Reply
from storage.store import outbox
from storage.store.database import Store
from storage.store.outbox import Post

PRIVATE = "private"
# Stands for whoever owns the league's server.
OWNER = "owner"


def send_privately(
    app: App, league: int, member: str, topic: str, reply: Reply, useful_until: datetime
) -> bool:
    """Queue a direct message unless the member has had that topic, and tell if it was new.

    A member who takes no direct messages is not tried again, and /team alerts tells them so.
    Buttons do not work there, since they need a server.
    """
    post = Post(
        secrets.token_hex(8), league, PRIVATE, topic, "", app.now(), useful_until, member=member
    )
    with app.store.writing():
        is_new = topic not in topics_sent(app.store, league, member)
        if is_new:
            outbox.add_post(app.store, post, pack(reply))
    return is_new


def topics_sent(store: Store, league: int, member: str) -> set[str]:
    """Collect the topics of the direct messages that a member has had, or is about to."""
    return {post.topic for post in outbox.messages_to(store, league, member)}
