"""What a trade does to the odds, from as few simulated seasons as will do.

Playing rosters is the slow part, and standings are quick. So only the trading teams are played,
and each of their seasons is settled several times against the stock of their rivals'. A newcomer
has the luck of the player whose place he takes, which leaves far less of the change to chance.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from analytics.season.compare import Effect, Sampling, compare_rosters
from analytics.season.odds import SIMULATIONS
from analytics.season.play import SimulatedRoster
from analytics.season.state import SeasonState
from analytics.season.stock import Stock

_SAMPLING = Sampling(least=SIMULATIONS, most=80_000, error=0.002, pairings=8)
# Where every player who moves has a counterpart, the variance is two to four times smaller.
_LEAST_IF_ALL_SWAP = 6_144
# What another position counts for in choosing a counterpart, in points a game.
_UNLIKE = 3.0


def trade_effects(
    state: SeasonState,
    stock: Stock,
    before: Sequence[SimulatedRoster],
    after: Sequence[SimulatedRoster],
    check: Callable[[], object],
) -> dict[int, Effect]:
    """Simulate what a trade does to each trading team's points and odds.

    `after` has the rosters of the teams that trade. `before` has theirs, and those of any others
    that are not as they stand.
    """
    swaps, sampling = _counterparts(state, before, after), _SAMPLING
    old = {roster.team: roster.players for roster in before}
    moved = {player for new in after for player in {*old[new.team]} ^ {*new.players}}
    if len(moved) == 2 * len(swaps):
        sampling = replace(sampling, least=_LEAST_IF_ALL_SWAP)
    # A trade and its undoing must agree on which rosters have the players' own luck.
    if [old[new.team] for new in after] < [new.players for new in after]:
        after = [replace(roster, swaps_luck=True) for roster in after]
    else:
        before = [replace(roster, swaps_luck=True) for roster in before]
    return compare_rosters(state, stock, before, [after], sampling, check, swaps)[0]


def _counterparts(
    state: SeasonState, before: Sequence[SimulatedRoster], after: Sequence[SimulatedRoster]
) -> list[tuple[str, str]]:
    """Pair players who leave a roster with those most like them who join it, the best first."""
    old, outlooks = {roster.team: {*roster.players} for roster in before}, state.outlooks
    pairs = {
        (min(leaving, joining), max(leaving, joining))
        for new in after
        for leaving in old[new.team].difference(new.players) & outlooks.keys()
        for joining in ({*new.players} - old[new.team]) & outlooks.keys()
    }

    def likeness(pair: tuple[str, str]) -> float:
        first, second = (outlooks[player] for player in pair)
        return min(first.level, second.level) - _UNLIKE * (first.position != second.position)

    chosen: list[tuple[str, str]] = []
    for pair in sorted(sorted(pairs), key=likeness, reverse=True):
        if not any(player in taken for taken in chosen for player in pair):
            chosen.append(pair)
    return chosen
