"""What the live scoreboard says."""

from dataclasses import replace

from bot.replies.data_age import data_age
from bot.replies.reply import Field, Reply
from bot.replies.scores import final_scores, scores_reply
from bot.snapshot.view import Snapshot


def live_post(snapshot: Snapshot, week: int | None = None) -> Reply | None:
    """Write the scoreboard of a week, by default this one, or return None if it has no games."""
    season = snapshot.league.current
    if week and week <= season.last_scored_week:
        return final_scores(season, week)
    reply = scores_reply(snapshot)
    if not reply.tables:
        return None
    # "Just now" would soon be untrue, whereas Discord keeps a timestamp right.
    age = data_age(snapshot)
    return replace(
        reply,
        fields=[Field("Scores as of", at=snapshot.entry.synced_at, countdown=True)],
        notes=[note for note in reply.notes if note != age],
    )
