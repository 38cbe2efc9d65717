"""A trade of draft picks, played out over many seasons."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from analytics.picks.assets import PickAsset
from analytics.picks.curve import SIMULATIONS, Curve
from analytics.seeds import generator_for
from analytics.trades.fairness import Fairness, Scale, pick_asset
from analytics.value.picks import PickValues

Draws = NDArray[np.float32]

# The share of an average starter's season that is too small to quarrel over.
_SMALL = 0.2


@dataclass(frozen=True, eq=False)
class TradeOutcome:
    """How a trade turns out over many simulated seasons, for the side that asks."""

    margins: Draws
    win: float
    loss: float
    expected_gain: float

    @classmethod
    def of(cls, margins: NDArray[np.floating], expected_gain: float) -> "TradeOutcome":
        """Count the wins and losses among a side's simulated margins."""
        win, loss = (int(np.count_nonzero(x)) / len(margins) for x in (margins > 0, margins < 0))
        return cls(margins.astype(np.float32, copy=False), win, loss, expected_gain)

    @property
    def tie(self) -> float:
        """The share of seasons in which neither side comes out ahead."""
        return max(1 - self.win - self.loss, 0.0)

    @property
    def is_certain(self) -> bool:
        """Whether nothing is left to chance, as when only FAAB changes hands."""
        return bool(self.margins.min() == self.margins.max())


def pick_draws(
    curve: Curve, pick: PickAsset, copy: int = 0, simulations: int = SIMULATIONS
) -> Draws:
    """Simulate what a pick turns out to be worth.

    It has the same luck in every trade that it is part of; `copy` tells apart picks that are
    described alike.
    """
    rng = generator_for("pick", pick.season, pick.numbers, pick.origin, copy)
    return curve.simulate(pick.numbers, rng, simulations)


def total_draws(values: PickValues, picks: Sequence[PickAsset], simulations: int) -> Draws:
    """Simulate what some picks turn out to be worth together, in today's points."""
    draws = np.zeros(simulations, np.float32)
    for at, pick in enumerate(picks):
        placed, copy = replace(pick, numbers=values.slots(pick)), picks[:at].count(pick)
        own = pick_draws(values.curve(pick.draft), placed, copy, simulations)
        draws += np.float32(values.weight(pick.draft)) * own
    return draws


def weigh_picks(
    values: PickValues, give: Sequence[PickAsset], get: Sequence[PickAsset]
) -> Fairness:
    """Weigh a trade of picks alone by value, which takes no player's value."""
    small = min(_SMALL * values.curve(pick.draft).unit for pick in (*give, *get))
    gives, gets = (tuple(pick_asset(values, pick) for pick in side) for side in (give, get))
    return Fairness(gives, gets, Scale(small))


def simulate_trade(
    values: PickValues, give: Sequence[PickAsset], get: Sequence[PickAsset]
) -> TradeOutcome:
    """Play out a trade of picks.

    The side with fewer picks makes up the number with undrafted players, except in raw points.
    """
    out, back = list(give), list(get)
    shorter, longer = sorted((out, back), key=len)
    draft = max((pick.draft for pick in longer), key=lambda draft: draft.season)
    if values.curve(draft).history.measure == "value":
        shorter += [PickAsset(draft, 0, (draft.size + 1,))] * (len(longer) - len(shorter))
    margins = total_draws(values, back, SIMULATIONS) - total_draws(values, out, SIMULATIONS)
    return TradeOutcome.of(margins, weigh_picks(values, give, get).gap)
