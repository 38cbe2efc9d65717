"""Posts on their way to a channel, and the record of those that arrived."""

from dataclasses import dataclass
from datetime import datetime

from pydantic import TypeAdapter

from storage.store.database import Store
from storage.store.schedules import settle
from storage.store.times import as_row, time_text


@dataclass(frozen=True)
class Post:
    """A message for a channel or a member, waiting or sent."""

    # Random and short, so that Discord can tell a repeat by it.
    id: str
    league: int
    kind: str
    # What it is about, such as "week 9 of 2025". A league is told of each topic once.
    topic: str
    channel: str
    written_at: datetime
    useful_until: datetime
    # The turn of a weekly schedule that it answers.
    due_at: datetime | None = None
    # Set before the first try. From then on the post may be in the channel.
    attempted_at: datetime | None = None
    sent_at: datetime | None = None
    # Why it has not gone out, in words for the commissioner.
    problem: str | None = None
    # Set for a direct message, which has no channel.
    member: str | None = None
    by_hand: bool = False
    # The id of its message, for as long as that is kept up to date.
    message: str | None = None


# By team: the points and the results that a post gave, kept so that they can be corrected.
Scores = dict[int, tuple[float, str]]

_ROW = TypeAdapter(Post)
_SCORES = TypeAdapter(Scores)
_COLUMNS = ", ".join(Post.__dataclass_fields__)


def add_post(store: Store, post: Post, body: bytes, scores: Scores | None = None) -> None:
    """Queue a post, with its packed reply and any scores that it states."""
    told = _SCORES.dump_json(scores).decode() if scores else None
    store.db.table("outbox").insert(as_row(post, body=body, scores=told))


def unsent_posts(store: Store) -> list[Post]:
    """List the waiting posts of all leagues, oldest first."""
    return _posts(store, "sent_at IS NULL ORDER BY written_at, rowid")


def posts_still_edited(store: Store) -> list[Post]:
    """List the sent posts of all leagues whose messages are kept up to date."""
    return _posts(store, "message IS NOT NULL AND sent_at IS NOT NULL")


def keep_message(store: Store, post: Post, message: str | None) -> None:
    """Record the id of the message in which a post is edited, or with None that it no longer is."""
    store.db.execute("UPDATE outbox SET message = ? WHERE id = ?", (message, post.id))


def latest_post(store: Store, league: int, kind: str) -> Post | None:
    """Find a league's latest channel post of a kind."""
    return _latest(store, league, "kind = ?", kind)


def post_about(store: Store, league: int, topic: str) -> Post | None:
    """Find a league's latest channel post on a topic."""
    return _latest(store, league, "topic = ?", topic)


def last_arrival(store: Store, league: int, channel: str) -> Post | None:
    """Find the latest post that was sent to a channel."""
    return _latest(store, league, "channel = ? AND sent_at IS NOT NULL", channel)


def scores_told(store: Store, league: int, topic: str) -> list[Scores]:
    """List the scores that the posts on a topic and its corrections gave, oldest first."""
    rows = store.db.execute(
        "SELECT scores FROM outbox WHERE league = ? AND instr(topic, ?) = 1"
        " AND scores IS NOT NULL AND sent_at IS NOT NULL ORDER BY rowid",
        (league, topic),
    )
    return [_SCORES.validate_json(scores) for (scores,) in rows]


def messages_to(store: Store, league: int, member: str) -> list[Post]:
    """List a member's direct messages from a league, oldest first."""
    return _posts(store, "league = ? AND member = ? ORDER BY rowid", league, member)


def messages_about(store: Store, league: int, topic: str) -> list[Post]:
    """List a league's direct messages on a topic."""
    return _posts(store, "league = ? AND topic = ? AND member IS NOT NULL", league, topic)


def body_of(store: Store, post: Post) -> bytes | None:
    """Load a post's packed reply, or None once it has been sent or withdrawn."""
    row = store.db.execute("SELECT body FROM outbox WHERE id = ?", [post.id]).fetchone()
    return row[0] if row else None


def mark_attempted(store: Store, post: Post, now: datetime) -> bool:
    """Record that a post is about to be tried, or return False if it has been withdrawn."""
    update = "UPDATE outbox SET attempted_at = coalesce(attempted_at, ?) WHERE id = ?"
    return store.db.execute(update, (time_text(now), post.id)).rowcount == 1


def mark_sent(store: Store, post: Post, now: datetime) -> None:
    """Record that a post has arrived, drop its body and settle its turn of the schedule."""
    with store.writing() as db:
        db.execute(
            "UPDATE outbox SET sent_at = ?, problem = NULL, body = NULL WHERE id = ?",
            (time_text(now), post.id),
        )
        if post.due_at:
            settle(store, post.league, post.kind, post.due_at)


def give_up(store: Store, post: Post, now: datetime, problem: str) -> None:
    """Count a post as sent, so that it is never tried again, and keep the reason."""
    with store.writing():
        mark_sent(store, post, now)
        note_problem(store, post, problem)


def note_problem(store: Store, post: Post, problem: str) -> None:
    """Record why a post has not gone out."""
    store.db.execute("UPDATE outbox SET problem = ? WHERE id = ?", (problem, post.id))


def discard(store: Store, post: Post) -> None:
    """Delete a post."""
    store.db.table("outbox").delete_where("id = ?", [post.id])


def withdraw(store: Store, league: int, topic: str) -> None:
    """Take back the posts that are certain not to have gone out."""
    untried = "league = ? AND topic = ? AND attempted_at IS NULL"
    store.db.table("outbox").delete_where(untried, (league, topic))


def withdraw_scheduled(store: Store, league: int, kind: str, channel: str | None) -> None:
    """Take back the posts that a change of schedule outdates.

    Those are the untried scheduled ones of the kind, and any stuck at another channel.
    """
    store.db.execute(
        "DELETE FROM outbox WHERE league = ? AND kind = ? AND ((NOT by_hand"
        " AND attempted_at IS NULL) OR (problem IS NOT NULL AND channel IS NOT ?))",
        (league, kind, channel),
    )


def _latest(store: Store, league: int, where: str, value: str) -> Post | None:
    newest = f"league = ? AND member IS NULL AND {where} ORDER BY rowid DESC LIMIT 1"
    return next(iter(_posts(store, newest, league, value)), None)


def _posts(store: Store, where: str, *values: object) -> list[Post]:
    rows = store.db.query(f"SELECT {_COLUMNS} FROM outbox WHERE {where}", values)
    return [_ROW.validate_python(row) for row in rows]
