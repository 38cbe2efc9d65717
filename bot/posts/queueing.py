"""Putting a written post in the outbox, from which the running bot sends it."""

import secrets
from datetime import datetime
from typing import cast

from bot.posts.kinds import RECAP, PostKind, WeeklyTime
from bot.posts.news import News
from bot.posts.weeks import WEEK
from bot.replies.packing import pack
from bot.replies.reply import Reply
from bot.snapshot.view import Snapshot
from storage.store import outbox
from storage.store.database import Store
from storage.store.outbox import Post, Scores


def enqueue(
    store: Store,
    snapshot: Snapshot,
    kind: PostKind,
    item: News,
    reply: Reply,
    channel: str,
    due: datetime | None = None,
    *,
    by_hand: bool = False,
) -> None:
    """Put a post for a channel in the outbox, to be sent for as long as it is useful."""
    now = snapshot.now
    if due and isinstance(kind.timing, WeeklyTime):
        useful_until = kind.timing.useful_until(due)
    else:
        useful_until = item.useful_until if item.useful_until and not by_hand else now + WEEK
    post = Post(
        secrets.token_hex(8),
        snapshot.entry.id,
        kind.name,
        item.topic,
        channel,
        written_at=now,
        useful_until=useful_until,
        due_at=due,
        by_hand=by_hand,
    )
    scores = cast(Scores | None, reply.data.get("scores")) if kind is RECAP else None
    outbox.add_post(store, post, pack(reply), scores)
