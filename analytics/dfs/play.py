"""A contest played many times over, ready to tell how any lineups would have done in it."""

import math
from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from analytics.dfs import play_kernels as kernels
from analytics.dfs.contest import Contest
from analytics.dfs.market import Market
from analytics.dfs.play_kernels import Floats, Ints, Shorts
from analytics.dfs.ranked_fields import RankedFields
from analytics.dfs.slate import Lineup

# Below so many places, one place more or less changes no prize by much.
_CONTESTED = 100
# The points off a lineup among which to seek those that leave it the usual chance.
_HANDICAPS = np.arange(-64, 64, 1 / 16).tolist()
# No lineup's margin is above this.
_BEYOND_REACH = np.iinfo(np.int16).max


@dataclass(frozen=True, eq=False)
class Outcomes:
    """Of one user's entries together, in each simulation."""

    prizes: Floats
    # How many of the entries were paid. A tie across the last paid place counts in part.
    cashed: Floats
    entries: int
    fee: float

    @property
    def profits(self) -> Floats:
        """The prizes less the fees, in each simulation."""
        return self.prizes - self.entries * self.fee

    @property
    def cash_chance(self) -> float:
        """An entry's chance of a prize, on average."""
        return float(self.cashed.mean()) / self.entries

    def with_usual_prizes(self, contest: Contest) -> "Outcomes":
        """Shrink what is won above the least prize, until a cash is worth no more than the usual.

        Simulations put chosen lineups at the very top far more often than any record does.
        """
        least = contest.tiers[-1][1] * self.cashed
        usual = self.cashed.mean() * contest.cumulative()[-1] / contest.paid - least.mean()
        extra = self.prizes - least
        if extra.mean() <= max(usual, 0) + 1e-9:
            return self
        return replace(self, prizes=least + extra * usual / extra.mean())

    @property
    def loss_chance(self) -> float:
        """The chance that the prizes fall short of the fees."""
        return float((self.profits < -1e-9).mean())


def paid_among(sampled: int, opponents: int, contest: Contest) -> int:
    """Count how many of a sample of the opponents finish in the contest's paid places."""
    return min(math.ceil(contest.paid / ((opponents + 1) / (sampled + 1))), sampled)


class Played:
    """Many simulations of a contest, against which any lineup can be ranked."""

    def __init__(
        self, market: Market, contest: Contest, opponents: int, ranked: RankedFields
    ) -> None:
        """The fields must be ranked at least as far down as the contest pays."""
        self.market, self.contest, self.ranked = market, contest, ranked
        self.simulations = ranked.simulations
        # Each sampled opponent stands for so many real ones.
        self.weight = (opponents + 1) / (ranked.sampled + 1)
        self._paid = paid_among(ranked.sampled, opponents, contest)

    @cached_property
    def cumulative(self) -> Floats:
        """What the first 0, 1, 2 and so on of the paid places win."""
        return self.contest.cumulative()

    def lead(self, lineups: Sequence[Lineup]) -> float:
        """Give the points by which these lineups are expected to beat the average opponent."""
        means = self.ranked.means[self.market.picks(lineups)]
        return float(means.sum(axis=1).mean()) - self.ranked.field_mean

    def margins(self, lineup: Lineup, handicap: float = 0.0) -> Floats:
        """Give a lineup's points above the last paid opponent's, in each simulation."""
        ranked = self.ranked
        steps = ranked.margins(self.market.picks([lineup])[0]) - ranked.margins_at(self._paid)
        # Spread over its step, or a histogram of them would have teeth.
        within = np.linspace(-0.5, 0.5, len(steps))
        margins: Floats = (steps + within) * ranked.step - handicap
        return margins

    def outcomes(self, lineups: Sequence[Lineup], handicap: float = 0.0) -> Outcomes:
        """Work out what some lineups win together, with `handicap` points taken off each."""
        margins = self._in_order(lineups)
        never = np.full(self.simulations, _BEYOND_REACH, np.int16)
        prizes = self._settle(margins, handicap, self.cumulative, never)
        cashed = self._cashed(margins, handicap, self._sure_to_cash(len(lineups)))
        return Outcomes(prizes, cashed, len(lineups), self.contest.fee)

    def levelling_handicap(self, lineups: Sequence[Lineup]) -> float:
        """Find the most points that can come off each lineup and leave the usual chance to cash."""
        margins, sure = self._in_order(lineups), self._sure_to_cash(len(lineups))

        def falls_short(handicap: float) -> bool:
            cashed = float(self._cashed(margins, handicap, sure).mean())
            return cashed / len(lineups) < self.contest.cash_chance

        return float(_HANDICAPS[bisect(_HANDICAPS[1:], False, key=falls_short)])

    def order_statistic(self, place: float) -> tuple[float, Floats]:
        """Give the mean of the opponents' score at a paid place, and its covariance by player."""
        ranked, rank = self.ranked, min(max(round(place / self.weight), 1), self._paid)
        score = ranked.floors + ranked.margins_at(rank)
        centred: NDArray[np.float32] = (score - score.mean()).astype(np.float32)
        by_row = np.einsum("ps,s->p", ranked.scores, centred).astype(float) / len(score)
        covariance = by_row[ranked.rows[: len(self.market.points)]]
        return float(score.mean()) * ranked.step, covariance * ranked.step**2

    def _in_order(self, lineups: Sequence[Lineup]) -> Ints:
        """The lineups' margins as [simulation, entry], rising. No handicap changes that order."""
        by_entry = np.array([self.ranked.margins(picks) for picks in self.market.picks(lineups)])
        margins = np.ascontiguousarray(by_entry.T, np.int32)
        margins.sort()
        return margins

    def _sure_to_cash(self, entries: int) -> Shorts:
        """The margin above which an entry is paid, even behind all the user's others."""
        rank = min(math.floor((self.contest.paid - entries + 1) / self.weight), self._paid)
        if rank < 1:
            return np.full(self.simulations, _BEYOND_REACH, np.int16)
        return self.ranked.margins_at(rank)

    def _cashed(self, margins: Ints, handicap: float, sure: Shorts) -> Floats:
        return self._settle(margins, handicap, np.arange(self.contest.paid + 1.0), sure)

    def _settle(self, margins: Ints, handicap: float, cumulative: Floats, sure: Shorts) -> Floats:
        ranked = self.ranked
        # A part of a step is a whole one in that part of the simulations.
        steps, part = divmod(handicap / ranked.step, 1)
        handicaps = np.full(self.simulations, int(steps), np.int32)
        handicaps[: round(part * self.simulations)] += 1
        return kernels.settle(
            margins, handicaps, ranked.starts, ranked.ahead, self.weight, cumulative, sure
        )


class Portfolio:
    """A user's entries so far, which a further one competes with."""

    def __init__(self, played: Played, most: int) -> None:
        self._played, ranked = played, played.ranked
        # Where there are places to spare, even a lineup behind every opponent is paid.
        has_spare = played.weight * ranked.sampled < played.contest.paid
        least = -_BEYOND_REACH if has_spare else 0
        self._rules = (least, ranked.starts, ranked.ahead, played.weight, played.cumulative)
        shape = (played.simulations, most)
        held = np.zeros(played.simulations, np.int32)
        self._own = (np.empty(shape, np.uint32), held, np.zeros(shape, np.float32))

    def gain(self, lineup: Lineup, *, keep: bool = False) -> float:
        """Work out the mean prize that a lineup would add. With `keep`, it is entered."""
        margins = self._played.ranked.margins(self._played.market.picks([lineup])[0])
        return kernels.added_prize(margins, *self._rules, _CONTESTED, *self._own, keep)
