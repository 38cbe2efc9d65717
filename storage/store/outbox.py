"""Posts on their way to a channel, and the record of those that arrived."""

from dataclasses import dataclass
from datetime import datetime

from pydantic import TypeAdapter

from storage.store.database import Store
from storage.store.schedules import settle


@dataclass(frozen=True)
class Post:
    # Random and short, so that Discord can tell a repeat by it.
    id: str
    league: int
    kind: str
    # What it is about, such as "week 9 of 2025". A schedule posts on each topic once.
    topic: str
    channel: str
    written_at: datetime
    useful_until: datetime
    # None for a post that somebody sent by hand.
    due_at: datetime | None = None
    # Set before the first try. From then on the post may be in the channel.
    attempted_at: datetime | None = None
    sent_at: datetime | None = None
    # Why it has not gone out, in words for the commissioner.
    problem: str | None = None
    # Set for a direct message, which has no channel.
    member: str | None = None


_ROW = TypeAdapter(Post)
_COLUMNS = ", ".join(Post.__dataclass_fields__)


def add_post(store: Store, post: Post, body: bytes) -> None:
    store.db.table("outbox").insert({**_ROW.dump_python(post, mode="json"), "body": body})


def unsent_posts(store: Store) -> list[Post]:
    return _posts(store, "sent_at IS NULL ORDER BY written_at")


def latest_post(store: Store, league: int, kind: str, topic: str | None = None) -> Post | None:
    where = "league = ? AND kind = ? AND topic = coalesce(?, topic) ORDER BY rowid DESC LIMIT 1"
    return next(iter(_posts(store, where, league, kind, topic)), None)


def messages_to(store: Store, league: int, member: str) -> list[Post]:
    """Oldest first."""
    return _posts(store, "league = ? AND member = ? ORDER BY rowid", league, member)


def body_of(store: Store, post: Post) -> bytes | None:
    """None once the post has been sent or withdrawn."""
    row = store.db.execute("SELECT body FROM outbox WHERE id = ?", [post.id]).fetchone()
    return row[0] if row else None


def mark_attempted(store: Store, post: Post, now: datetime) -> bool:
    """False if the post has been withdrawn meanwhile."""
    update = "UPDATE outbox SET attempted_at = coalesce(attempted_at, ?) WHERE id = ?"
    return store.db.execute(update, (now.isoformat(), post.id)).rowcount == 1


def mark_sent(store: Store, post: Post, now: datetime) -> None:
    with store.writing() as db:
        db.execute(
            "UPDATE outbox SET sent_at = ?, problem = NULL, body = NULL WHERE id = ?",
            (now.isoformat(), post.id),
        )
        if post.due_at:
            settle(store, post.league, post.kind, post.due_at)


def give_up(store: Store, post: Post, now: datetime, problem: str) -> None:
    """It counts as sent, so that it is never tried again, and keeps the reason."""
    with store.writing():
        mark_sent(store, post, now)
        note_problem(store, post, problem)


def note_problem(store: Store, post: Post, problem: str) -> None:
    store.db.execute("UPDATE outbox SET problem = ? WHERE id = ?", (problem, post.id))


def discard(store: Store, post: Post) -> None:
    store.db.execute("DELETE FROM outbox WHERE id = ?", [post.id])


def withdraw(store: Store, league: int, kind: str) -> None:
    """Take back the posts that are certain not to have gone out."""
    store.db.execute(
        "DELETE FROM outbox WHERE league = ? AND kind = ? AND attempted_at IS NULL", (league, kind)
    )


def withdraw_scheduled(store: Store, league: int, kind: str, channel: str | None) -> None:
    """After a change of schedule. A post stuck at any other channel is given up too."""
    store.db.execute(
        "DELETE FROM outbox WHERE league = ? AND kind = ? AND ((due_at IS NOT NULL"
        " AND attempted_at IS NULL) OR (problem IS NOT NULL AND channel IS NOT ?))",
        (league, kind, channel),
    )


def _posts(store: Store, where: str, *values: object) -> list[Post]:
    rows = store.db.query(f"SELECT {_COLUMNS} FROM outbox WHERE {where}", values)
    return [_ROW.validate_python(row) for row in rows]
