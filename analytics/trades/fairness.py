"""Whether a trade is fair by value, in degrees, and what would even it."""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from math import fsum
from typing import Literal

from analytics.picks.assets import PickAsset
from analytics.value.picks import PickValues

Degree = Literal["even", "slight", "clear", "lopsided"]

DEGREES: tuple[Degree, ...] = ("even", "slight", "clear", "lopsided")
# The imbalance at which each degree ends. At 1, one side gets twice what the other does.
EVEN = 0.12
_LIMITS = (EVEN, 0.35, 1.0)
# The most of a player's own value that his roster spot can cost.
_MOST_FOR_A_SPOT = 0.75
_MOST_ADDED, _COMBINED = 3, 14


@dataclass(frozen=True)
class Asset:
    """A player, a pick or an amount of FAAB in a trade, with its value."""

    # A player's id, a pick, or dollars.
    item: str | PickAsset | int
    value: float
    # For a player before a keeper draft, what of his value goes on the pick that keeping him takes.
    keeper_cost: float = 0.0
    # For a pick, the value of the player whose roster spot it will take.
    spot: float = 0.0

    @property
    def net(self) -> float:
        """Its value, less what it costs to keep."""
        return self.value - self.keeper_cost


@dataclass(frozen=True)
class Scale:
    """The sizes against which a league's trades are judged."""

    # A value too small to quarrel over. It keeps a swap of two scraps from being lopsided.
    small: float
    # The value of the league's middling bench player, whom an extra player displaces.
    bench: float = 0.0

    def worth(self, assets: Sequence[Asset]) -> float:
        """Add up what some assets are worth together: each but one takes somebody's roster spot.

        Each further player displaces a better one. No asset ever lowers the sum.
        """
        players = sorted((a.net for a in assets if isinstance(a.item, str)), reverse=True)
        spots = [asset.spot for asset in assets]

        def displaced(extras: Sequence[float]) -> float:
            return fsum(min(_MOST_FOR_A_SPOT * v, n * self.bench) for n, v in enumerate(extras, 1))

        player_is_free = displaced(players[1:])
        pick_is_free = displaced(players) - max(spots, default=0.0)
        gross = fsum(asset.net for asset in assets) - fsum(spots)
        return round(gross - min(player_is_free, pick_is_free), 2)


@dataclass(frozen=True)
class Fairness:
    """What one side of a trade gives and gets, by value."""

    gives: tuple[Asset, ...]
    gets: tuple[Asset, ...]
    scale: Scale

    @cached_property
    def given(self) -> float:
        """The worth of all that it gives."""
        return self.scale.worth(self.gives)

    @cached_property
    def got(self) -> float:
        """The worth of all that it gets."""
        return self.scale.worth(self.gets)

    @property
    def gap(self) -> float:
        """How much more it gets than it gives."""
        return round(self.got - self.given, 2)

    @property
    def imbalance(self) -> float:
        """The gap, whichever way, as a share of the lesser side."""
        lesser = self.gives if self.gap > 0 else self.gets
        # A keeper's gain is a small difference of two large guesses, so his cost softens the gap.
        allowance = self.scale.small + sum(asset.keeper_cost for asset in lesser) / 2
        return abs(self.gap) / (min(self.got, self.given) + allowance)

    @property
    def degree(self) -> Degree:
        """How uneven the trade is."""
        return DEGREES[bisect(_LIMITS, self.imbalance)]

    def with_added(self, assets: Sequence[Asset]) -> "Fairness":
        """Return the trade with more from the side that it favours."""
        if self.gap > 0:
            return replace(self, gives=(*self.gives, *assets))
        return replace(self, gets=(*self.gets, *assets))


def pick_asset(values: PickValues, pick: PickAsset) -> Asset:
    """Value a pick for a trade. In raw points, roster spots do not count."""
    value = values.of(pick)
    if values.curve(pick.draft).history.measure == "points":
        return Asset(pick, value)
    return Asset(pick, value, spot=min(values.undrafted(pick.draft), value))


def what_evens(trade: Fairness, holdings: Sequence[Asset]) -> tuple[Asset, ...]:
    """Choose the fewest of the favoured side's `holdings` that would make a trade even.

    Failing that, choose those that come nearest, or none if nothing brings it within "slight".
    """
    traded = {asset.item for asset in (*trade.gives, *trade.gets)}
    free = sorted((a for a in holdings if a.item not in traded and a.net), key=lambda a: -a.net)
    lesser = [asset for asset in free if asset.net <= abs(trade.gap) + trade.scale.bench]
    nearest: tuple[Asset, ...] = ()
    least = min(trade.imbalance, _LIMITS[1])
    for size in range(1, _MOST_ADDED + 1):
        for added in combinations(free if size == 1 else lesser[:_COMBINED], size):
            if (imbalance := trade.with_added(added).imbalance) < least:
                nearest, least = added, imbalance
        if least < EVEN:
            break
    return nearest
