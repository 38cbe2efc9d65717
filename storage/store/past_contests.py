"""The contests that a server has imported, and the ownership model fitted to them."""

from datetime import datetime

from pydantic import TypeAdapter

from analytics.dfs.crowd import PastContest, Regression
from storage.store.database import Store

MOST_PER_SERVER = 60

Regressions = dict[str, dict[str, Regression]]

_CONTEST = TypeAdapter(PastContest)
_REGRESSIONS = TypeAdapter(Regressions)


def save_contest(store: Store, server: str, key: str, contest: PastContest, now: datetime) -> None:
    with store.writing() as db:
        db.execute(
            "REPLACE INTO past_contests VALUES (?, ?, ?, ?)",
            (server, key, now.timestamp(), _CONTEST.dump_json(contest)),
        )
        db.execute(
            "DELETE FROM past_contests WHERE rowid IN (SELECT rowid FROM past_contests"
            " WHERE server = ? ORDER BY imported_at DESC, rowid DESC LIMIT -1 OFFSET ?)",
            (server, MOST_PER_SERVER),
        )


def load_contests(store: Store, server: str) -> dict[str, PastContest]:
    rows = store.db.execute(
        "SELECT key, body FROM past_contests WHERE server = ? ORDER BY key", [server]
    )
    return {key: _CONTEST.validate_json(body) for key, body in rows}


def has_contest(store: Store, server: str, key: str) -> bool:
    rows = store.db.execute(
        "SELECT 1 FROM past_contests WHERE server = ? AND key = ?", (server, key)
    )
    return rows.fetchone() is not None


def save_regressions(store: Store, server: str, inputs: str, regressions: Regressions) -> None:
    with store.writing() as db:
        db.execute(
            "REPLACE INTO ownership_fits VALUES (?, ?, ?)",
            (server, inputs, _REGRESSIONS.dump_json(regressions)),
        )


def load_regressions(store: Store, server: str) -> tuple[str, Regressions] | None:
    """The last good fit, after the hash of its inputs."""
    row = store.db.execute(
        "SELECT inputs, body FROM ownership_fits WHERE server = ?", [server]
    ).fetchone()
    return (row[0], _REGRESSIONS.validate_json(row[1])) if row else None
