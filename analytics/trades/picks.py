"""A trade of draft picks, played out over many seasons."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from analytics.league.draft import Draft
from analytics.picks.assets import PickAsset
from analytics.picks.curve import SIMULATIONS, Curve
from analytics.seeds import generator_for

Draws = NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class TradeOutcome:
    """For the side that asks. The other side's is its mirror image."""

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
        win, loss = (int(np.count_nonzero(x)) / len(margins) for x in (margins > 0, margins < 0))
        return cls(margins.astype(np.float32, copy=False), win, loss, expected_gain)

    @property
    def tie(self) -> float:
        return max(1 - self.win - self.loss, 0.0)


def pick_draws(
    curve: Curve, pick: PickAsset, copy: int = 0, simulations: int = SIMULATIONS
) -> Draws:
    """What a pick turns out to be worth. It has the same luck in every trade that it is part of;
    `copy` tells apart picks that are described alike."""
    rng = generator_for("pick", pick.season, pick.numbers, copy)
    return curve.simulate(pick.numbers, rng, simulations)


def spare_player(draft: Draft) -> PickAsset:
    """Whoever fills a roster's last spot: the best player left when the draft is over."""
    return PickAsset(draft, 0, (draft.size + 1,))


def simulate_trade(
    curve_of: Callable[[Draft], Curve], give: Sequence[PickAsset], get: Sequence[PickAsset]
) -> TradeOutcome:
    """Under value, the side that gets more picks cuts spare players, and the other signs them."""
    extra = len(get) - len(give)
    # The longer side's last draft is where the rosters come out uneven.
    draft = max((pick.draft for pick in (get if extra > 0 else give)), key=lambda d: d.season)
    counts_spots = curve_of(draft).history.measure == "value"
    spares = [spare_player(draft)] * (abs(extra) if counts_spots else 0)

    def total(picks: Sequence[PickAsset]) -> tuple[Draws, list[float]]:
        seen: Counter[PickAsset] = Counter()
        draws, means = np.zeros(SIMULATIONS, np.float32), []
        for pick in picks:
            curve = curve_of(pick.draft)
            draws += pick_draws(curve, pick, seen[pick])
            means.append(float(curve.means(pick.numbers).mean()))
            seen[pick] += 1
        return draws, means

    out, given = total([*give, *(spares if extra > 0 else [])])
    back, got = total([*get, *(spares if extra < 0 else [])])
    return replace(
        TradeOutcome.of(back - out, sum(got) - sum(given)),
        given=tuple(given[: len(give)]),
        got=tuple(got[: len(get)]),
        roster_gain=sum(got[len(get) :]) - sum(given[len(give) :]),
    )
