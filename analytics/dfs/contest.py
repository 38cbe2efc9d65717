"""A contest: its size, its fee and what each place wins."""

import math
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from analytics.errors import InputError

MOST_ENTRANTS = 500_000
MOST_ENTRIES = 150
MOST_TIERS = 2000

# The two kinds of field. Multipliers that pay few places draw a tournament's.
ContestKind = Literal["double-up", "tournament"]

# The last place of each run of equal prizes, and the prize.
Tiers = tuple[tuple[int, float], ...]


@dataclass(frozen=True)
class Contest:
    """A contest's size, fee and prizes."""

    # Entries in all, the user's among them.
    size: int
    fee: float
    tiers: Tiers

    def __post_init__(self) -> None:
        if not 2 <= self.size <= MOST_ENTRANTS:
            raise InputError(f"A field has 2 to {MOST_ENTRANTS:,} entries, not {self.size:,}.")
        if self.paid > self.size:
            raise InputError(
                f"The prizes go to {self.paid:,} places, but the field has only {self.size:,}"
                " entries. Check the field size."
            )

    @property
    def paid(self) -> int:
        """How many places win a prize."""
        return self.tiers[-1][0]

    @property
    def cash_chance(self) -> float:
        """The usual entry's chance of a prize."""
        return self.paid / self.size

    @property
    def rake(self) -> float:
        """The share of the fees that the site keeps; negative where it adds money."""
        return 1 - float(self.cumulative()[-1]) / (self.size * self.fee) if self.fee else 0.0

    @property
    def is_flat(self) -> bool:
        """Whether all the prizes are about the same."""
        return self.tiers[0][1] <= 1.5 * self.tiers[-1][1]

    @property
    def kind(self) -> ContestKind:
        """The kind of field that such prizes draw."""
        return "double-up" if self.is_flat and self.paid >= self.size / 4 else "tournament"

    def cumulative(self) -> NDArray[np.float64]:
        """Add up what the first 0, 1, 2 and so on of the paid places win."""
        lasts, prizes = zip(*self.tiers, strict=True)
        return np.concatenate([[0.0], np.cumsum(np.repeat(prizes, np.diff([0, *lasts])))])

    def prizes(self, scores: ArrayLike, everyone: ArrayLike) -> NDArray[np.float64]:
        """Work out what some of a finished contest's scores won. Ties split their places."""
        own, ranked = (-np.asarray(each, float).round(2) for each in (scores, everyone))
        ranked.sort()
        first, last = np.searchsorted(ranked, own), np.searchsorted(ranked, own, "right")
        won = self.cumulative()
        shared = won[last.clip(0, self.paid)] - won[first.clip(0, self.paid)]
        return np.asarray(shared / (last - first), float)


@dataclass(frozen=True)
class Preset:
    """A usual kind of contest, for those who do not give their own prizes."""

    size: int
    fee: float
    rake: float
    # What a winner gets, in fees. None for a top-heavy table.
    multiple: float | None = None

    def contest(self, size: int | None = None, fee: float | None = None) -> Contest:
        """Make a contest of this kind, at its usual size and fee unless they are given."""
        size, fee = size or self.size, fee or self.fee
        pool = size * fee * (1 - self.rake)
        if self.multiple is None:
            return Contest(size, fee, _top_heavy(pool, max(1, round(0.23 * size)), 1.5 * fee))
        prize = min(self.multiple * fee, pool)
        return Contest(size, fee, ((int(pool / prize + 1e-9), prize),))


PRESETS = {
    "double-up": Preset(10_000, 5, 0.13, 2),
    "fifty-fifty": Preset(100, 5, 0.10, 1.8),
    "head-to-head": Preset(2, 5, 0.10, 1.8),
    "triple-up": Preset(1000, 5, 0.13, 3),
    "quintuple-up": Preset(10_000, 2, 0.13, 5),
    "small-tournament": Preset(1000, 5, 0.15),
    "tournament": Preset(20_000, 5, 0.15),
    "large-tournament": Preset(200_000, 3, 0.15),
}


def _top_heavy(pool: float, paid: int, least: float) -> Tiers:
    """The least prize for every paid place, and the rest falling off as one over the place."""
    extra = 1 / np.arange(1, paid + 1)
    prizes = least + (pool - least * paid) * extra / extra.sum()
    edges = np.unique(np.geomspace(1, paid, 8 * math.ceil(math.log10(paid + 1)) + 1).round())
    return tuple(
        (last, round(float(prizes[first:last].mean()), 2))
        for first, last in pairwise([0, *edges.astype(int).tolist()])
    )
