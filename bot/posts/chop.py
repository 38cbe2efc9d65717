"""What a guillotine league's recap says."""

from analytics.league.history import Season
from analytics.league.names import tagged_name
from analytics.season.recap import Score, released_players
from analytics.words import count, listing
from bot.replies.data_age import data_age
from bot.replies.reply import NextQuestion, Reply, Table
from bot.snapshot.view import Snapshot

_RELEASED_SHOWN = 4


def chop_recap(snapshot: Snapshot, season: Season, week: int, scores: list[Score]) -> Reply:
    """Tell who was chopped in a final week, and who escaped. `scores` has the best first."""
    gone = [score for score in scores if score.team.eliminated == week]
    safe = [score for score in scores if score not in gone]
    named = listing([f"{score.team.name} ({score.total:.2f})" for score in gone])
    facts = [f"Top score: {scores[0].team.name}, {scores[0].total:.2f}."]
    if not gone:
        headline = f"Week {week} is final, and the league has chopped nobody."
    elif len(safe) == 1:
        headline = f"{safe[0].team.name} won the {season.year} title, outlasting {named}."
    else:
        headline = f"Week {week}: the guillotine took {named}, which leaves {len(safe)} teams."
        if safe and (margin := safe[-1].total - gone[0].total) > 0:
            facts.append(f"Narrowest escape: {safe[-1].team.name}, by {margin:.2f}.")
        facts += _released(snapshot, season, week, gone)
    rows = [[s.team.name, f"{s.total:.2f}", "chopped" if s in gone else ""] for s in scores]
    is_final = bool(gone) and len(safe) == 1
    return Reply(
        headline,
        facts=facts,
        tables=[Table(f"Scores of {count(len(scores), 'team')}", rows, ["Team", "Pts", ""])],
        notes=[data_age(snapshot)],
        title=f"Week {week} recap",
        tone="gold" if is_final else "info",
        questions=[NextQuestion("Standings", "league standings")],
    )


def _released(snapshot: Snapshot, season: Season, week: int, gone: list[Score]) -> list[str]:
    """Name the best of the chopped teams' players who are still free, in the latest week."""
    if week != season.last_scored_week or season.current_week is None:
        return []
    players = snapshot.nfl.players()
    free = [player for player in released_players(season, gone) if player in players]
    if not free:
        return []
    names = listing([tagged_name(players[player]) for player in free[:_RELEASED_SHOWN]])
    return [f"The top scorers set free: {names}. See {snapshot.spell('week waivers')}."]
