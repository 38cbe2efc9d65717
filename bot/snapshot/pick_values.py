"""What draft picks are worth in a snapshot's league."""

from collections.abc import Sequence

from analytics.picks.assets import PickAsset, picks_held
from analytics.value.coefficients import shipped_value_model
from analytics.value.picks import Finishes, PickValues, last_finishes
from bot.snapshot.curves import curves_for
from bot.snapshot.shared import once_per_revision
from bot.snapshot.view import Snapshot


def held_picks(snapshot: Snapshot, team: int) -> list[tuple[PickAsset, float]]:
    """List every pick that a team holds with its value, by year and round."""
    picks = picks_held(snapshot.league, team)
    values = pick_values(snapshot, picks)
    return [(pick, values.of(pick)) for pick in picks]


def pick_values(
    snapshot: Snapshot, picks: Sequence[PickAsset], then: Snapshot | None = None
) -> PickValues:
    """Gather what values these picks, now or at the time of `then`. The curves are today's."""
    then = then or snapshot
    year, _ = then.league.current.week_ahead
    unplaced = [pick.season for pick in picks if pick.origin is not None]
    finishes: list[Finishes] = []
    if unplaced and _order_follows_finish(then):
        finishes = last_finishes(then.league)
        if max(unplaced) > year:
            finishes += simulated_finishes(then)
    return PickValues(curves_for(snapshot, picks), year, shipped_value_model().discount, finishes)


@once_per_revision
def _order_follows_finish(snapshot: Snapshot) -> bool:
    # Slow to import, like the simulator below.
    from analytics.picks.order import order_ignores_finish

    return not order_ignores_finish(snapshot.league)


@once_per_revision
def simulated_finishes(snapshot: Snapshot) -> list[Finishes]:
    """Simulate the places of the season ahead, if today's rosters are to play it."""
    # The simulator is slow to import, and picks of known slots do not need it.
    from analytics.season.finish import finish_chances
    from analytics.trades.horizon import season_ahead
    from bot.snapshot.values import league_values

    season, plays = season_ahead(snapshot.league.current)
    if not (plays and any(team.players for team in season.teams)):
        return []
    return [Finishes(season.year, finish_chances(league_values(snapshot).state))]
