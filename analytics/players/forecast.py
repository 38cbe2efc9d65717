"""Joint outcomes of a set of players over the coming weeks."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from analytics.players.model import PlayerModel
from analytics.players.outlook import Opponents, Outlook

_PLAYS = {None: 1.0, "Questionable": 0.72, "Doubtful": 0.02}


class Forecast:
    """Build it once (milliseconds), then draw from it in chunks, from any thread.

    `weeks` are consecutive, starting with the week that the outlooks describe; DFS passes one.
    `scoring` is the league's or site's, in Sleeper's stat names. Players keep their given order.

    Attributes, each [week, player]:
        availability: the chance that he plays (0 on a bye).
        means: expected points, counting 0 for the games that he misses.
    """

    def __init__(
        self,
        model: PlayerModel,
        outlooks: Sequence[Outlook],
        weeks: Sequence[Opponents],
        scoring: Mapping[str, float],
    ) -> None:
        self.outlooks = tuple(outlooks)
        shape = (len(weeks), len(outlooks))
        fits = [model.positions[o.position] for o in outlooks]
        self._spread = np.array([fit["spread"] for fit in fits])
        self._onset = np.array([fit["onset"] for fit in fits])
        self._loads = np.array([[fit["own"], fit["against"]] for fit in fits]).reshape(-1, 2)
        self._first = np.array([_PLAYS.get(o.status, 0.0) for o in outlooks])
        self._levels = np.tile([o.level for o in outlooks], (len(weeks), 1))
        self._levels[:1] = [o.this_week or o.level for o in outlooks]
        self._teams = np.zeros((*shape, 2), np.int64)
        self.availability: NDArray[np.float64] = np.zeros(shape)
        codes: dict[str, int] = {}
        fit = self._first
        for w, opponents in enumerate(weeks):
            for p, o in enumerate(outlooks):
                team = o.team or o.id
                for side, name in enumerate((team, opponents.get(team, f"not {team}"))):
                    self._teams[w, p, side] = codes.setdefault(name, len(codes))
                if o.team and opponents and o.team not in opponents:
                    self._levels[w, p] = 0
            self.availability[w] = fit * (self._levels[w] > 0)
            fit = fit * (1 - self._onset) + (1 - fit) * 0.3
        self.means: NDArray[np.float64] = self.availability * self._levels

    def draw(
        self, simulations: int, rng: np.random.Generator
    ) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """(points, projected), both C-ordered float32 [simulation, week, player].

        `projected` is what a manager expects of the player when he sets that week's lineup: it
        moves with the season so far and never knows that week's points. Both are exactly 0 when
        the player is out or on bye; otherwise `projected` is above 0, and points may be negative.
        Each call advances `rng`. It takes 8 bytes a player-week, so ask for a few hundred
        simulations at a time.
        """
        from analytics.players.kernel import play

        points, projected = np.zeros((2, simulations, *self.means.shape), np.float32)
        play(
            rng, self._levels, self._spread, self._onset, self._first, self._teams, self._loads,
            points, projected,
        )  # fmt: skip
        return points, projected

    def covariance(self) -> NDArray[np.float64]:
        """Of the first week's points, [player, player]; positive semi-definite."""
        loads = np.zeros((len(self.outlooks), self._teams.max(initial=0) + 1))
        np.put_along_axis(loads, self._teams[0], self._loads, axis=1)
        correlation = loads @ loads.T
        np.fill_diagonal(correlation, 1.0)
        spread = self._spread * np.sqrt(self.means[0])
        covariance: NDArray[np.float64] = correlation * np.outer(spread, spread)
        return covariance
