"""The share of the field that will pick each player."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from analytics.dfs.contest import ContestKind
from analytics.dfs.crowd import WITH_VENDOR, Crowd, Habits
from analytics.dfs.market import VENDOR_TERMS, Market
from analytics.players.calibration import Floats

MOST_OWNED = 0.96
# A little of every field follows the forecast, which leaves players to complete a lineup with.
_FAITHFUL = 0.03
# A slate of this many games is a full one. On shorter ones people leave more salary unspent.
_FULL_SLATE = 12
# No single-game double-up was recorded, so how far its entrants' opinions differ is assumed. So is
# the precision, in any single game, of a Dirichlet over the captains and one over the rest.
_SINGLE_DOUBLE_UP = {"doubt": 0.7, "casual": 0.1}
_SINGLE_PRECISION = (50.0, 150.0)


@dataclass(frozen=True, eq=False)
class Ownership:
    """Arrays go by pick. Picks of one group, such as a position, compete for the same slots."""

    market: Market
    habits: Habits
    groups: NDArray[np.int64]
    # By group: the slots that it fills in the average lineup.
    slots: Floats
    # The Dirichlet's parameters; 0 for those whom nobody picks.
    alpha: Floats

    @property
    def unspent(self) -> float:
        """The dollars that the average lineup leaves unspent."""
        slate = self.market.slate
        return self.habits.unspent * shortness(self.market) * slate.format.cap

    def expected(self) -> Floats:
        """Give each pick's expected share of the field."""
        return self._affordable(self.alpha)

    def draw(self, rng: np.random.Generator) -> Floats:
        """Draw one contest's ownership, by pick."""
        # Some weeks bring more news than others.
        spread = self.habits.surprise * rng.uniform(0.5, 1.5)
        news = np.exp(spread * rng.standard_normal(len(self.market.points)) - spread**2 / 2)
        shares = rng.gamma(self.alpha) + _FAITHFUL * self.alpha
        return self._affordable(shares * news[self.market.person])

    def _affordable(self, weights: Floats) -> Floats:
        """Tilted by salary until the average lineup spends what real ones do."""
        cap, groups = self.market.slate.format.cap, self.groups
        price = self.market.salaries / cap
        for step in range(30):
            owned = np.minimum(weights, MOST_OWNED) if step else weights
            weights = weights * (self.slots / np.maximum(np.bincount(groups, owned), 1e-9))[groups]
            owned = np.minimum(weights, MOST_OWNED)
            gap = 1 - self.unspent / cap - owned @ price
            if abs(gap) < 1e-4 and abs(owned.sum() - self.slots.sum()) < 1e-3:
                break
            usual = np.bincount(groups, owned * price) / np.maximum(self.slots, 1e-9)
            dearer = price - usual[groups]
            if step < 12:
                # Limited, since on some slates no lineup can spend the cap.
                tilt = np.clip(gap / (owned @ dearer**2 + 1e-9), -8, 8) / (1 + step // 3)
                weights = weights * np.exp(np.clip(tilt * dearer, -2, 2))
        return owned


def shortness(market: Market) -> float:
    """Tell how many times shorter than a full slate this one is, from 1 to 4."""
    return min(max(_FULL_SLATE / market.games, 1.0), 4.0)


def forecast_ownership(market: Market, crowd: Crowd, kind: ContestKind) -> Ownership:
    """Forecast how often a contest's entrants will take each pick."""
    habits = crowd.habits[kind]
    if market.slate.format.has_captain:
        if kind == "double-up":
            return _single_game(market, habits, **_SINGLE_DOUBLE_UP)
        fitted = crowd.single_game
        habits = replace(habits, links=(fitted.link,), copying=fitted.copying)
        return _single_game(market, habits, fitted.doubt, fitted.casual)
    names, groups = np.unique(market.positions, return_inverse=True)
    slots = np.zeros(len(names))
    flex = dict(zip(("RB", "WR", "TE"), habits.flex, strict=True))
    for slot in market.slate.format.slots:
        for position in slot.positions:
            slots[names == position] += flex[position] if len(slot.positions) > 1 else 1
    alpha = np.zeros(len(groups))
    for position in names.tolist():
        picked = (market.positions == position) & (market.points > 0)
        if picked.any():
            alpha[picked] = _alpha(market, picked, crowd, kind, position)
    return Ownership(market, habits, groups, slots, alpha)


def _alpha(
    market: Market, picked: NDArray[np.bool_], crowd: Crowd, kind: ContestKind, position: str
) -> Floats:
    def fitted(name: str) -> Floats:
        # Classic slates have had no kickers since 2017.
        mean = crowd.regressions[name]["DEF" if position == "K" else position].mean
        return np.array([*mean[:-1], *[0] * VENDOR_TERMS * (name != WITH_VENDOR), mean[-1]])

    theta = fitted(kind)
    if market.vendor:
        # Vendors forecast tournaments. What theirs adds there is taken to hold in double-ups too.
        theta += fitted(WITH_VENDOR) - fitted("tournament")
    appeal = market.features[picked] @ theta[:-1]
    shares = np.exp(appeal - appeal.max())
    # Each player's own parameter, and so his uncertainty, is then much the same on any slate.
    alpha: Floats = np.exp(theta[-1]) / shortness(market) * shares / shares.sum()
    return alpha


def _single_game(market: Market, habits: Habits, doubt: float, casual: float) -> Ownership:
    groups = np.repeat([1, 0], len(market.points))
    slots = np.array([1.0, market.slate.format.size - 1])
    points = market.points[market.person]
    by_points = 2 * slots[groups] * points / points.sum()
    owned = (1 - casual) * market.best_lineup_shares(doubt) + casual * by_points
    if market.vendor:
        vendor = np.array([market.vendor.get(index, 0.0) for index in market.person.tolist()])
        ours = market.by_player(owned)[market.person]
        owned = owned * (1 + vendor / np.maximum(ours, 1e-9)) / 2
    shares = owned / np.bincount(groups, owned)[groups]
    return Ownership(market, habits, groups, slots, shares * np.array(_SINGLE_PRECISION)[groups])
