"""A trade of draft picks, played out over many seasons."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from analytics.picks.assets import PickAsset
from analytics.picks.curve import SIMULATIONS, Curve
from analytics.picks.drafts import curve_key
from analytics.seeds import generator_for
from analytics.value.picks import Curves

Draws = NDArray[np.float32]

# A side is favoured only if it wins this share of the seasons that are not ties, and is ahead by
# this many points on average.
_CLEAR_SHARE, _CLEAR_POINTS = 0.6, 1.0


@dataclass(frozen=True, eq=False)
class TradeOutcome:
    """How a trade turns out over many simulated seasons, for the side that asks."""

    margins: Draws
    win: float
    loss: float
    expected_gain: float
    # What each pick is worth on average, in the order given.
    given: tuple[float, ...] = ()
    got: tuple[float, ...] = ()
    # The average of the players cut to make room (negative) or signed to fill up (positive).
    roster_gain: float = 0.0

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
    def is_close(self) -> bool:
        """Whether neither side is clearly favoured."""
        ahead = self.win if self.expected_gain > 0 else self.loss
        rare = ahead < _CLEAR_SHARE * (self.win + self.loss)
        return rare or abs(self.expected_gain) < _CLEAR_POINTS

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
    rng = generator_for("pick", pick.season, pick.numbers, copy)
    return curve.simulate(pick.numbers, rng, simulations)


def total_draws(curves: Curves, picks: Sequence[PickAsset], simulations: int) -> Draws:
    """Simulate what some picks turn out to be worth together."""
    draws = np.zeros(simulations, np.float32)
    for at, pick in enumerate(picks):
        draws += pick_draws(
            curves[curve_key(pick.draft)], pick, picks[:at].count(pick), simulations
        )
    return draws


def pick_means(curves: Curves, picks: Sequence[PickAsset]) -> list[float]:
    """Find what each pick is worth on average."""
    return [float(curves[curve_key(pick.draft)].means(pick.numbers).mean()) for pick in picks]


def with_spares(
    give: Sequence[PickAsset], get: Sequence[PickAsset]
) -> tuple[list[PickAsset], list[PickAsset]]:
    """Even out the two sides' numbers of picks with spare players.

    The side that gets more picks cuts spare players, and the other signs them. A spare player is
    the best who is left when the longer side's last draft is over.
    """
    out, back = list(give), list(get)
    shorter, longer = sorted((out, back), key=len)
    if extra := len(longer) - len(shorter):
        draft = max((pick.draft for pick in longer), key=lambda draft: draft.season)
        shorter += [PickAsset(draft, 0, (draft.size + 1,))] * extra
    return out, back


def simulate_trade(
    curves: Curves, give: Sequence[PickAsset], get: Sequence[PickAsset]
) -> TradeOutcome:
    """Play out a trade of picks. Roster spots count, unless the curves measure raw points."""
    counts_spots = curves[curve_key([*give, *get][0].draft)].history.measure == "value"
    out, back = with_spares(give, get) if counts_spots else (give, get)
    given, got = pick_means(curves, out), pick_means(curves, back)
    margins = total_draws(curves, back, SIMULATIONS) - total_draws(curves, out, SIMULATIONS)
    return replace(
        TradeOutcome.of(margins, sum(got) - sum(given)),
        given=tuple(given[: len(give)]),
        got=tuple(got[: len(get)]),
        roster_gain=sum(got[len(get) :]) - sum(given[len(give) :]),
    )
