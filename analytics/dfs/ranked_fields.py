"""Players' simulated scores, and how sampled opponents did by them. No prize or entry is in it."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from analytics.cores import side_by_side
from analytics.dfs import play_kernels as kernels
from analytics.dfs.field import OpponentField
from analytics.dfs.market import Market
from analytics.dfs.play_kernels import Counts, Floats, Shorts
from analytics.dfs.sites import CAPTAIN_MULTIPLIER
from analytics.players.forecast import Forecast

# The best projected lineup scores this many steps, so that a step is about a third of a point.
# Those in one step split their prizes, which leaves each its expected prize.
_STEPS = 500
_CHUNK = 256
# Opponents are counted in sixteen bits.
LARGEST_FIELD = 65_535


class RankedFields:
    """Many simulations of a slate's games, each with the best of a field of opponents in order.

    Threads share it, so it never changes once made.
    """

    def __init__(
        self,
        market: Market,
        forecast: Forecast,
        fields: Sequence[OpponentField],
        depth: int,
        simulations: int,
        rng: np.random.Generator,
        progress: Callable[[float], None] = lambda done: None,
        boosts: Sequence[Floats] = (),
    ) -> None:
        """The `fields`, all of one size, take turns, and the best `depth` of each are ranked.

        `boosts` gives, for each field, points that every player gains in its contests.
        """
        if fields[0].size > LARGEST_FIELD:
            raise ValueError(f"give a sample of at most {LARGEST_FIELD} of the opponents")
        self.sampled, self.step = fields[0].size, market.best_points / _STEPS
        chunks = math.ceil(simulations / _CHUNK)
        self.simulations = chunks * _CHUNK
        players, expected = len(market.points), forecast.means[0]
        added = np.array(boosts if len(boosts) else np.zeros((len(fields), players)))
        now = market.points_so_far + market.left_to_play * (expected + added)
        multipliers = np.ones(len(market.person))
        multipliers[players:] = CAPTAIN_MULTIPLIER
        means = now[:, market.person] * multipliers
        self.means: Floats = means.mean(axis=0)
        owned = np.array([field.owned(len(market.person)) for field in fields])
        self.field_mean = float((owned * means).sum()) / len(fields)

        # Half of a salary file never plays. All those picks share the first row, of zeros.
        scoring = np.flatnonzero(means.any(axis=0))
        self.rows = np.zeros(len(market.person), np.int16)
        self.rows[scoring] = 1 + np.arange(len(scoring))
        person, in_steps = market.person[scoring], multipliers[scoring] / self.step
        # What is left of a game has that share of its mean and of its variance.
        spread = np.sqrt(market.left_to_play)
        scales = (spread[person] * in_steps).astype(np.float32)[:, None]
        shifts = ((now - spread * expected)[:, person] * in_steps).astype(np.float32)[:, :, None]

        self.scores = np.zeros((1 + len(scoring), self.simulations), np.int16)
        self.floors = np.empty(self.simulations, np.int16)
        lengths, runs = np.zeros(1 + self.simulations, np.int32), list[Counts]()
        lucks = rng.spawn(chunks)

        def play(chunk: int) -> Counts:
            turn, part = chunk % len(fields), slice(chunk * _CHUNK, (chunk + 1) * _CHUNK)
            points, projected = np.empty((2, 1, players, _CHUNK), np.float32)
            forecast.fill(points, projected, lucks[chunk])
            block = np.zeros((len(self.scores), _CHUNK), np.int16)
            # The limit keeps nine scores within sixteen bits.
            block[1:] = np.rint(points[0, person] * scales + shifts[turn]).clip(-2000, 3000)
            self.scores[:, part] = block
            lineups, counts = self.rows.take(fields[turn].lineups), fields[turn].counts
            return kernels.tally(
                lineups, counts, block, depth, self.floors[part], lengths[1:][part]
            )

        for run in side_by_side(play, range(chunks)):
            progress(len(runs) / chunks)
            runs.append(run)
        self.starts, self.ahead = lengths.cumsum(dtype=np.int32), np.concatenate(runs)

    @property
    def nbytes(self) -> int:
        """The memory that it takes."""
        return sum(each.nbytes for each in vars(self).values() if isinstance(each, np.ndarray))

    def margins(self, picks: Shorts) -> Shorts:
        """Give a lineup's steps above the last ranked opponent, in each simulation."""
        return kernels.margins_over(self.floors, self.rows[picks], self.scores)

    def margins_at(self, rank: int) -> Shorts:
        """Give the same for the opponent of this rank, who must be among the ranked."""
        return kernels.steps_to(rank, self.starts, self.ahead)
