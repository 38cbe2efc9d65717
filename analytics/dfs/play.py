"""A contest played many times over, ready to tell how any lineups would have done in it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from analytics.dfs import play_kernels as kernels
from analytics.dfs.contest import Contest
from analytics.dfs.field import OpponentField
from analytics.dfs.market import Market
from analytics.dfs.play_kernels import FinishCodes, Floats
from analytics.dfs.sites import CAPTAIN_MULTIPLIER
from analytics.dfs.slate import Lineup
from analytics.players.forecast import Forecast

# The best projected lineup scores this many steps, so that a step is about a third of a point.
# Those in one step split their prizes, which leaves each its expected prize.
_STEPS = 500
# Scores further above the last paid place than this many steps count as level.
_REACH = 500
_CHUNK = 256
# Opponents are counted in sixteen bits.
LARGEST_FIELD = 65_535
# Below so many places, one place more or less changes no prize by much.
_CONTESTED = 100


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


class Played:
    """Many simulations of a contest, against which any lineup can be ranked."""

    def __init__(
        self,
        market: Market,
        contest: Contest,
        opponents: int,
        forecast: Forecast,
        fields: Sequence[OpponentField],
        simulations: int,
        rng: np.random.Generator,
        progress: Callable[[float], None] = lambda done: None,
        boosts: Sequence[Floats] = (),
    ) -> None:
        """The `fields`, all of one size, take turns; each simulation has its own player scores.

        `boosts` gives, for each field, points that every player gains in its contests.
        """
        if fields[0].size > LARGEST_FIELD:
            raise ValueError(f"give a sample of at most {LARGEST_FIELD} of the opponents")
        added = np.array(boosts if len(boosts) else np.zeros((len(fields), len(market.points))))
        added = added[:, market.person].astype(np.float32)
        self.market, self.contest = market, contest
        self.step = market.best_points / _STEPS
        self.weight = (opponents + 1) / (fields[0].size + 1)
        self._paid = min(math.ceil(contest.paid / self.weight), fields[0].size)
        chunks = math.ceil(simulations / _CHUNK)
        self.simulations = chunks * _CHUNK
        self._scores = np.empty((len(market.person), self.simulations), np.int16)
        self._lines = np.empty(self.simulations, np.int16)
        self._ahead = np.zeros((self.simulations, _REACH), np.uint16)
        multipliers = np.ones(len(market.person))
        multipliers[len(market.points) :] = CAPTAIN_MULTIPLIER
        in_steps = (multipliers / self.step).astype(np.float32)
        spread = np.sqrt(market.left_to_play)[market.person].astype(np.float32)
        means = forecast.means[0][market.person] + added
        now = market.points_so_far[market.person] + market.left_to_play[market.person] * means
        # What is left of a game has that share of its mean and of its variance.
        shifts = (now - spread * forecast.means[0][market.person]).astype(np.float32)
        for chunk in range(chunks):
            progress(chunk / chunks)
            field, part = fields[chunk % len(fields)], slice(chunk * _CHUNK, (chunk + 1) * _CHUNK)
            points = forecast.draw(_CHUNK, rng)[0][:, 0, market.person] * spread
            points += shifts[chunk % len(fields)]
            # The limit keeps nine scores within sixteen bits.
            self._scores[:, part] = np.rint(points * in_steps).clip(-2000, 3000).T
            ranking = (self._lines[part], self._ahead[part])
            kernels.tally(
                field.lineups, field.counts, self._scores, part.start, self._paid, *ranking
            )
        means = now * multipliers
        self._means = means.mean(axis=0)
        owned = np.array([field.owned(len(market.person)) for field in fields])
        self._field_mean = float((owned * means).sum()) / len(fields)

    def lead(self, lineups: Sequence[Lineup]) -> float:
        """Give the points by which these lineups are expected to beat the average opponent."""
        return float(self._means[self.market.picks(lineups)].sum(axis=1).mean()) - self._field_mean

    def finishes(self, lineup: Lineup, handicap: float = 0.0) -> FinishCodes:
        """Rank a lineup in each simulation, with `handicap` points taken off it."""
        lines = self._lines
        if handicap:
            # A part of a step is a whole one in that part of the simulations.
            steps, part = divmod(handicap / self.step, 1)
            lines = lines + np.int16(steps)
            lines[: round(part * len(lines))] += 1
        picks = self.market.picks([lineup])[0]
        return kernels.finish(picks, self._scores, self._paid, lines, self._ahead)

    def margins(self, lineup: Lineup, handicap: float = 0.0) -> Floats:
        """Give a lineup's points above the last paid opponent's, in each simulation."""
        steps = self._scores[self.market.picks([lineup])[0]].sum(axis=0) - self._lines
        # Spread over its step, or a histogram of them would have teeth.
        within = np.linspace(-0.5, 0.5, len(steps))
        margins: Floats = (steps + within) * self.step - handicap
        return margins

    def outcomes(self, lineups: Sequence[Lineup], handicap: float = 0.0) -> Outcomes:
        """Work out what some lineups win together, with `handicap` points taken off each."""
        contest, ordered = self.contest, np.empty((self.simulations, len(lineups)), np.uint32)
        for entry, lineup in enumerate(lineups):
            ordered[:, entry] = self.finishes(lineup, handicap)
        ordered.sort()
        prizes, cashed = np.empty((2, self.simulations))
        kernels.settle(ordered, self.weight, contest.cumulative(), prizes)
        kernels.settle(ordered, self.weight, np.arange(contest.paid + 1.0), cashed)
        return Outcomes(prizes, cashed, len(lineups), contest.fee)

    def order_statistic(self, place: float) -> tuple[float, Floats]:
        """Give the mean of the opponents' score at a paid place, and its covariance by player."""
        rank = min(max(round(place / self.weight), 1), self._paid)
        players = len(self.market.points)
        steps = [(rows >= rank).sum(axis=1) - 1 for rows in np.array_split(self._ahead, 16)]
        score = self._lines + np.concatenate(steps)
        centred: NDArray[np.float32] = (score - score.mean()).astype(np.float32)
        covariance = np.array([row @ centred for row in self._scores[:players]]) / len(score)
        return float(score.mean()) * self.step, covariance.astype(float) * self.step**2


class Portfolio:
    """A user's entries so far, which a further one competes with."""

    def __init__(self, played: Played, most: int) -> None:
        self._played = played
        count = played.simulations
        self._rules = (played.weight, played.contest.cumulative(), _CONTESTED)
        self._own = (np.empty((count, most), np.uint32), np.zeros(count, np.int64), np.zeros(count))

    def gain(self, lineup: Lineup, *, keep: bool = False) -> float:
        """Work out the mean prize that a lineup would add. With `keep`, it is entered."""
        return kernels.added_prize(self._played.finishes(lineup), *self._rules, *self._own, keep)
