"""What every player is worth in a snapshot's league."""

from analytics.picks.assets import whole_round
from analytics.picks.drafts import next_draft
from analytics.trades.horizon import season_ahead
from analytics.value.values import Values, values_of
from bot.snapshot.curves import find_curve
from bot.snapshot.keepers import confirmed_rules, keeper_costs
from bot.snapshot.opinions import opinion_day, opinions_of
from bot.snapshot.season import league_state
from bot.snapshot.shared import once_per_revision
from bot.snapshot.view import Snapshot


@once_per_revision
def league_values(snapshot: Snapshot) -> Values:
    """Value every player over the season ahead, which is next year's once this one is over."""
    season, _ = season_ahead(snapshot.league.current)
    rules = confirmed_rules(snapshot)
    return values_of(
        league_state(snapshot, season),
        opinions_of(snapshot),
        keepers=rules.most if rules else None,
        keeper_costs=_points_to_keep(snapshot, season.year + 1),
        today=opinion_day(snapshot),
    )


def _points_to_keep(snapshot: Snapshot, year: int) -> dict[str, float] | None:
    """What each player's round in that year's draft is worth. None where the rounds are unknown.

    They are known only for the next draft, and only as they stand today.
    """
    draft = next_draft(snapshot.league)
    if snapshot.is_rewound or draft.season != year or not (rounds := keeper_costs(snapshot)):
        return None
    curve = find_curve(snapshot, draft).curve
    points = {
        r: float(curve.means(whole_round(draft, r).numbers).mean()) for r in {*rounds.values()}
    }
    return {player: points[round_] for player, round_ in rounds.items()}
