"""Votes on trades: one for each team."""

import json
from dataclasses import dataclass

from storage.store.database import Store


@dataclass(frozen=True)
class Poll:
    """A league's vote on one trade."""

    verdict: int
    league: int
    # The season whose teams vote.
    year: int
    voters: tuple[int, ...]
    # By team, whether it approves.
    votes: dict[int, bool]
    # The team for which a member has voted or traded, so that linking another gives no second say.
    members: dict[str, int]


def open_poll(store: Store, poll: Poll) -> bool:
    """Open a vote on a trade, or return False if it is open already."""
    row = (poll.verdict, poll.league, poll.year, json.dumps(poll.voters), json.dumps(poll.members))
    return bool(
        store.db.execute("INSERT OR IGNORE INTO polls VALUES (?, ?, ?, ?, ?)", row).rowcount
    )


def find_poll(store: Store, verdict: int) -> Poll | None:
    """Load the vote on a verdict's trade, with the votes cast."""
    query = "SELECT league, year, voters, members FROM polls WHERE verdict = ?"
    if not (row := store.db.execute(query, (verdict,)).fetchone()):
        return None
    votes = store.db.execute("SELECT team, approves FROM votes WHERE verdict = ?", (verdict,))
    cast = {team: bool(approves) for team, approves in votes}
    return Poll(verdict, row[0], row[1], tuple(json.loads(row[2])), cast, json.loads(row[3]))


def save_vote(store: Store, verdict: int, member: str, team: int, *, approves: bool) -> None:
    """Store a team's vote in place of its earlier one, and remember who cast it."""
    with store.writing() as db:
        db.execute("REPLACE INTO votes VALUES (?, ?, ?)", (verdict, team, approves))
        db.execute(
            "UPDATE polls SET members = json_patch(members, json_object(?, ?)) WHERE verdict = ?",
            (member, team, verdict),
        )
