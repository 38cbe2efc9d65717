"""Verdicts on trades, kept as they were first given."""

from dataclasses import dataclass
from typing import Any

from pydantic import TypeAdapter

from storage.store.database import Store


@dataclass(frozen=True)
class Details:
    """The figures behind a verdict on a trade, kept to score it later."""

    # The league's season in which the trade was made, and the first week that it bears on.
    year: int
    week: int
    # By side. A team is None where it is not known.
    teams: tuple[int | None, ...]
    gains: tuple[float, ...]
    # By position, a free agent's points in a game at the time.
    free_agents: dict[str, float]
    # The reply's JSON.
    data: dict[str, Any]


@dataclass(frozen=True)
class StoredVerdict:
    """A stored verdict on a trade."""

    id: int
    details: Details
    # The packed reply.
    body: bytes


_DETAILS = TypeAdapter(Details)


def find_verdict(store: Store, league: int, topic: str) -> StoredVerdict | None:
    """Load the verdict that was given on a trade."""
    query = "SELECT id, details, body FROM verdicts WHERE league = ? AND topic = ?"
    row = store.db.execute(query, (league, topic)).fetchone()
    return StoredVerdict(row[0], _DETAILS.validate_json(row[1]), row[2]) if row else None


def keep_verdict(
    store: Store, league: int, topic: str, details: Details, body: bytes
) -> StoredVerdict:
    """Store a verdict unless an earlier one weighed the trade, and return the one that stands.

    One without gains may have lacked data that has come since. It gives way, and its vote goes on.
    """
    with store.writing() as db:
        found = find_verdict(store, league, topic)
        if found and found.details.gains:
            return found
        text = _DETAILS.dump_json(details).decode()
        row = {"league": league, "topic": topic, "details": text, "body": body}
        if found:
            db.table("verdicts").update(found.id, row)
        number = found.id if found else int(db.table("verdicts").insert(row).last_rowid or 0)
        return StoredVerdict(number, _DETAILS.validate_json(text), body)


def delete_verdict(store: Store, league: int, topic: str) -> None:
    """Delete the verdict on a trade, with any vote on it."""
    store.db.table("verdicts").delete_where("league = ? AND topic = ?", [league, topic])


def details_of(store: Store, league: int) -> dict[str, Details]:
    """Load the figures of all a league's verdicts, by topic."""
    rows = store.db.execute("SELECT topic, details FROM verdicts WHERE league = ?", (league,))
    return {topic: _DETAILS.validate_json(details) for topic, details in rows}


def gaps_of(store: Store, league: int) -> dict[str, float | None]:
    """Load the points between each trade's best-off and worst-off side, by topic.

    A gap is None where it cannot be known.
    """
    return dict(store.db.execute("SELECT topic, gap FROM trade_gaps WHERE league = ?", (league,)))


def save_gap(store: Store, league: int, topic: str, gap: float | None) -> None:
    """Store how uneven a trade was."""
    store.db.table("trade_gaps").upsert({"league": league, "topic": topic, "gap": gap})
