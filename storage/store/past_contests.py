"""The contests that a server has imported, and the ownership model fitted to them."""

from datetime import datetime

from pydantic import TypeAdapter

from analytics.dfs.crowd import PastContest, Regression
from storage.store.database import Store
from storage.store.times import time_text

MOST_PER_SERVER = 60

Regressions = dict[str, dict[str, Regression]]

_CONTEST = TypeAdapter(PastContest)
_REGRESSIONS = TypeAdapter(Regressions)


def save_contest(store: Store, server: str, key: str, contest: PastContest, now: datetime) -> None:
    """Store an imported contest, and delete the server's oldest past the limit."""
    with store.writing() as db:
        row = {"imported_at": time_text(now), "body": _CONTEST.dump_json(contest)}
        db.table("past_contests").insert({"server": server, "key": key, **row}, replace=True)
        db.execute(
            "DELETE FROM past_contests WHERE rowid IN (SELECT rowid FROM past_contests"
            " WHERE server = ? ORDER BY imported_at DESC, rowid DESC LIMIT -1 OFFSET ?)",
            (server, MOST_PER_SERVER),
        )


def load_contests(store: Store, server: str) -> dict[str, PastContest]:
    """Load a server's imported contests, by key."""
    rows = store.db.execute(
        "SELECT key, body FROM past_contests WHERE server = ? ORDER BY key", [server]
    )
    return {key: _CONTEST.validate_json(body) for key, body in rows}


def has_contest(store: Store, server: str, key: str) -> bool:
    """Tell whether a server has imported a contest."""
    return bool(
        store.db.table("past_contests").count_where("server = ? AND key = ?", (server, key))
    )


def save_regressions(store: Store, server: str, inputs: str, regressions: Regressions) -> None:
    """Store a server's ownership model, with the hash of its inputs."""
    body = _REGRESSIONS.dump_json(regressions)
    store.db.table("ownership_fits").upsert({"server": server, "inputs": inputs, "body": body})


def load_regressions(store: Store, server: str) -> tuple[str, Regressions] | None:
    """Load the hash of its inputs and the server's last good ownership model."""
    row = store.db.execute(
        "SELECT inputs, body FROM ownership_fits WHERE server = ?", [server]
    ).fetchone()
    return (row[0], _REGRESSIONS.validate_json(row[1])) if row else None
