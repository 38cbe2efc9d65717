"""The count and the buttons of the league's vote on a trade."""

from dataclasses import replace

from analytics.words import count
from bot.replies.reply import Action, Reply
from bot.snapshot.view import Snapshot
from storage.store.verdicts import StoredVerdict
from storage.store.votes import Poll, find_poll

BUTTONS = {"for": "Let it stand", "against": "Object", "count": "Show the count"}


def with_vote(snapshot: Snapshot, verdict: StoredVerdict, reply: Reply) -> Reply:
    """Add the count and the voting buttons to a review, if a vote was opened on it."""
    if not (poll := find_poll(snapshot.store, verdict.id)):
        return reply
    is_open = poll.year == snapshot.league.current.year
    opening = "Each team outside the trade has one vote." if is_open else "The vote is closed."
    return replace(
        reply,
        facts=[*reply.facts, f"{opening} {vote_count(poll)}"],
        actions=[
            Action("trade-vote", label, f"{verdict.id} {choice}")
            for choice, label in BUTTONS.items()
            if is_open
        ],
        data={**reply.data, **vote_data(poll)},
    )


def vote_count(poll: Poll) -> str:
    """Word how the teams have voted so far."""
    votes = vote_data(poll)["votes"]
    return (
        f"Of {count(len(poll.voters), 'team')}: {votes['for']} for letting it stand,"
        f" {votes['against']} against."
    )


def vote_data(poll: Poll) -> dict[str, dict[str, int]]:
    """Give the count of a vote as JSON."""
    approving = sum(poll.votes.values())
    against = len(poll.votes) - approving
    return {"votes": {"for": approving, "against": against, "teams": len(poll.voters)}}
