"""Votes on trades: one for each team."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from storage.store.database import Store


@dataclass(frozen=True)
class Poll:
    verdict: int
    league: int
    # The season whose teams vote.
    year: int
    voters: tuple[int, ...]
    # By team, whether it approves.
    votes: dict[int, bool]


def open_poll(store: Store, verdict: int, league: int, year: int, voters: Sequence[int]) -> bool:
    """False where it was open already; its votes then stay."""
    with store.writing() as db:
        values = (verdict, league, year, json.dumps(list(voters)))
        return bool(db.execute("INSERT OR IGNORE INTO polls VALUES (?, ?, ?, ?)", values).rowcount)


def find_poll(store: Store, verdict: int) -> Poll | None:
    query = "SELECT league, year, voters FROM polls WHERE verdict = ?"
    if not (row := store.db.execute(query, (verdict,)).fetchone()):
        return None
    votes = store.db.execute("SELECT team, approves FROM votes WHERE verdict = ?", (verdict,))
    cast = {team: bool(approves) for team, approves in votes}
    return Poll(verdict, row[0], row[1], tuple(json.loads(row[2])), cast)


def save_vote(store: Store, verdict: int, team: int, *, approves: bool) -> None:
    with store.writing() as db:
        db.execute("REPLACE INTO votes VALUES (?, ?, ?)", (verdict, team, approves))
