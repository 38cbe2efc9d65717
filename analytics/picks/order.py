"""Whether a league's draft order follows its standings."""

from itertools import pairwise

from analytics.league.history import League, Season
from analytics.season.table import league_table

# So many slots hardly match by chance.
_SLOTS_CHECKED = 3


def picks_follow_finish(league: League) -> bool:
    """Tell whether the worst record picks first: in a dynasty, or as it did in the last draft."""
    rules = league.current.rules
    if rules.guillotine or rules.kind == "dynasty":
        return not rules.guillotine
    for before, season in reversed(list(pairwise(league.seasons))):
        for draft in season.drafts:
            if draft.order and draft.style != "auction" and before.last_scored_week:
                first = [draft.order.get(slot + 1) for slot in range(_SLOTS_CHECKED)]
                worst = league_table(before)[::-1][:_SLOTS_CHECKED]
                heirs = [season.successor_of(row.team) or row.team for row in worst]
                return first == [team.id for team in heirs]
    return False


def first_round_owner(season: Season, team: int) -> int:
    """Find who holds the first-round pick that a team's finish this season will place."""
    own = (season.year + 1, 1, team)
    traded = (p for p in season.traded_picks if (p.season, p.round, p.original_team) == own)
    return next((pick.owner for pick in traded), team)
