"""Whether a league's draft order follows its standings."""

from collections.abc import Iterator
from itertools import pairwise
from statistics import correlation, fmean

from analytics.league.history import League, Season
from analytics.season.table import league_table

# So many slots hardly match by chance.
_SLOTS_CHECKED = 3

# Recorded leagues that go by the standings correlate at 0.8 or more, consolation games and all.
_LEAST_CORRELATION = 0.5
_DRAFTS_CHECKED = 3


def picks_follow_finish(league: League) -> bool:
    """Tell whether the worst record picks first: in a dynasty, or as it did in the last draft."""
    rules = league.current.rules
    if rules.guillotine or rules.kind == "dynasty":
        return not rules.guillotine
    latest = next(_slots_from_worst(league), [])
    return latest[:_SLOTS_CHECKED] == [*range(1, _SLOTS_CHECKED + 1)]


def order_ignores_finish(league: League) -> bool:
    """Tell whether the latest drafts show that a worse record brings no earlier pick.

    A league without such drafts is taken to go by the standings.
    """
    if league.current.rules.kind == "dynasty" or picks_follow_finish(league):
        return False
    known = ([slot for slot in slots if slot] for slots in _slots_from_worst(league))
    correlations = [correlation(s, range(len(s))) for s in known if len(set(s)) > _SLOTS_CHECKED]
    return bool(correlations) and fmean(correlations[:_DRAFTS_CHECKED]) < _LEAST_CORRELATION


def _slots_from_worst(league: League) -> Iterator[list[int | None]]:
    """Yield for each draft, latest first, the slots of the season before's teams, worst first."""
    for before, season in reversed(list(pairwise(league.seasons))):
        for draft in reversed(season.drafts):
            if draft.order and draft.style != "auction" and before.last_scored_week:
                slot_of = {team: slot for slot, team in draft.order.items()}
                heirs = [season.successor_of(row.team) or row.team for row in league_table(before)]
                yield [slot_of.get(team.id) for team in reversed(heirs)]


def first_round_owner(season: Season, team: int) -> int:
    """Find who holds the first-round pick that a team's finish this season will place."""
    own = (season.year + 1, 1, team)
    traded = (p for p in season.traded_picks if (p.season, p.round, p.original_team) == own)
    return next((pick.owner for pick in traded), team)
