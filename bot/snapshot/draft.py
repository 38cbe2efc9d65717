"""The draft as one viewer may see it. Every draft command reads drafts through this."""

from analytics.draft.merging import place_keepers, put_in_season, season_with_keepers
from analytics.league.draft import Draft
from analytics.league.history import Season
from analytics.league.keepers import keepers_on_platform
from analytics.picks.drafts import next_draft
from bot.snapshot.keepers import (
    confirmed_rules,
    draft_record,
    rounds_or_dollars,
    visible_declarations,
)
from bot.snapshot.view import Snapshot, once_per_snapshot


@once_per_snapshot
def season_and_draft(snapshot: Snapshot) -> tuple[Season, Draft]:
    """Return the current season and the next draft, with all that the platform lacks merged in.

    That is a draft held elsewhere, picks recorded by hand, and keepers, who are in their team's
    `keepers` and also on the board where their cost is known. Declared keepers are there only for
    their own team until the deadline. The season lacks the draft until somebody sets it up.
    """
    league, record, rules = snapshot.league, draft_record(snapshot), confirmed_rules(snapshot)
    listed = next_draft(league)
    draft = record.laid_over(listed) if record else listed
    season = season_with_keepers(league, draft, visible_declarations(snapshot))
    # Once the platform runs the draft, its board alone says where its keepers are.
    placed_here = listed.status == "pre_draft" or not keepers_on_platform(league)
    if rules and placed_here and any(team.keepers for team in season.teams):
        costs = rounds_or_dollars(snapshot, draft) or {}
        draft = place_keepers(season, draft, rules, costs, snapshot.nfl.players())
    return put_in_season(season, listed, draft, recorded=record is not None)
