"""Joint outcomes of a set of players over the coming weeks."""

from collections.abc import Mapping, Sequence
from dataclasses import astuple
from functools import cached_property, partial

import numpy as np
from numpy.typing import NDArray

from analytics.league.slots import STREAMED
from analytics.players import quantiles
from analytics.players.absence import fitness, on_bye, present_state, weekly_rates, with_recovery
from analytics.players.calibration import Floats, anchors
from analytics.players.correlation import Mixing, mixing
from analytics.players.model import PlayerModel
from analytics.players.outlook import Opponents, Outlook
from analytics.players.scaling import scoring_ratios

# With this much doubt beyond the usual, per point of level, a player's role is as open as any.
_UNSETTLED = 0.15


class Forecast:
    """Build it once (milliseconds), then draw from it in chunks, from any thread.

    `weeks` are consecutive, starting with the week that the outlooks describe; DFS passes one.
    `scoring` is the league's or site's, in Sleeper's stat names. Players keep their given order.

    `twins` has players, by their places, exchange luck in a second version of the same weeks.
    Each key is added again after the others, with the luck of the player that it names. The
    forecast holds alike for the first versions and, with them in their place, for the twins.

    Attributes, each [week, player]:
        fitness: the chance that he is fit to play, bye or no bye.
        availability: the chance that he plays (0 on a bye).
        expected: expected points if he plays.
        means: expected points, counting 0 for the games that he misses.
    """

    def __init__(
        self,
        model: PlayerModel,
        outlooks: Sequence[Outlook],
        weeks: Sequence[Opponents],
        scoring: Mapping[str, float],
        twins: Mapping[int, int] | None = None,
    ) -> None:
        distinct, twins = tuple(outlooks), twins or {}
        self.outlooks = outlooks = (*distinct, *(distinct[player] for player in twins))
        positions = sorted({o.position for o in outlooks}) or ["QB"]
        fits = [model.of(position) for position in positions]
        self._kinds = np.array([positions.index(o.position) for o in outlooks], np.int64)

        def each(values: Sequence[object]) -> Floats:
            return np.array(values, float)[self._kinds]

        tables = [
            quantiles.quantile_table(fit.shape, fit.typical, position == "DEF")
            for position, fit in zip(positions, fits, strict=True)
        ]
        ratios = [scoring_ratios(fit, scoring) for fit in fits]
        self._tables = np.array(tables, np.float32)
        self._stretch = each(
            [
                quantiles.stretch(table, fit.typical, *ratio)
                for table, fit, ratio in zip(tables, fits, ratios, strict=True)
            ]
        )
        unit = each(ratios)[:, 0]
        levels = np.array([max(o.level, 0.0) for o in outlooks])
        self._first = np.array([max(o.this_week or o.level, 0.0) for o in outlooks])
        typical = unit * each([fit.typical for fit in fits])
        relative_levels = (self._first / typical)[: len(distinct)]
        self._mix = partial(mixing, model, distinct, relative_levels, weeks, twins)

        persistence, anchor, gain, news, matchup, noise = each([astuple(f.drift) for f in fits]).T
        anchor = anchors(unit * anchor, levels)
        doubts = np.array([o.doubt or 0.0 for o in outlooks])
        extra = np.maximum(doubts**2 / np.maximum(levels * unit, 1e-9) - gain * noise, 0)
        foreseen = extra * each([fit.start.foreseen for fit in fits])
        # Doubt beyond the usual is resolved partly by next week's projections, and the rest as a
        # Kalman filter would, by each game's surprise.
        hidden = extra - foreseen
        ahead = np.arange(len(weeks))[:, None]
        gains = np.minimum(gain + hidden / (noise + hidden * (ahead + 1)), 0.5)
        projected = np.array([bool(o.this_week) for o in outlooks], bool)
        roles = model.role_changes * each([position not in STREAMED for position in positions])
        # A role is least settled early on, and for those below a regular's level.
        roles *= np.clip(extra / _UNSETTLED, 0.3, 1) * np.clip(1.5 - levels / typical, 0.15, 1)
        jolts = news + (foreseen + roles) * (ahead == 0)
        self._weekly = np.stack(
            [gains, unit * jolts, unit * matchup * (ahead > 0)], axis=-1
        ).astype(np.float32)

        rates = weekly_rates(each([astuple(fit.absence) for fit in fits]), levels / typical)
        first_week = weeks[0] if weeks else {}
        states = np.array(
            [present_state(model, o, first_week, r) for o, r in zip(outlooks, rates, strict=True)]
        ).reshape(-1, 2)
        weeks_out = np.array([o.weeks_out for o in outlooks], int)
        recovery = np.array([o.recovery for o in outlooks], float)
        states, rates = with_recovery(states, rates, recovery, weeks_out)
        self._chances = np.column_stack([states, rates]).astype(np.float32)
        self._players = np.column_stack(
            [levels, self._first, anchor, persistence, self._stretch]
        ).astype(np.float32)
        teams, own = np.unique([o.team or "" for o in outlooks], return_inverse=True)
        byes = np.array([[on_bye(team, week) for team in teams.tolist()] for week in weeks], bool)
        active = ((levels > 0) | (projected & (ahead == 0))) & (ahead >= weeks_out)
        self._has_game = active & ~byes.reshape(len(weeks), len(teams))[:, own]

        self._noise = unit * noise
        self.expected: Floats = anchor + persistence**ahead * (levels - anchor)
        self.expected[:1] = self._first
        self.fitness: Floats = fitness(states, rates, len(weeks)) * (ahead >= weeks_out)
        self.availability: Floats = self._has_game * self.fitness
        self.means: Floats = self.availability * self.expected

    def projection_spreads(self) -> Floats:
        """Work out how far each week's projection may prove from `expected`, [week, player]."""
        gains, news, matchup = np.moveaxis(self._weekly.astype(float), -1, 0)
        added, kept = news + gains**2 * self._noise, self._players[:, 3] ** 2
        drifted = np.zeros_like(added)
        for week in range(1, len(added)):
            drifted[week] = kept * drifted[week - 1] + added[week - 1]
        spreads: Floats = np.sqrt((drifted + matchup) * self.expected)
        return spreads

    @cached_property
    def _mixing(self) -> Mixing:
        """Most of the work of building a forecast, which those who read only `means` can spare."""
        return self._mix()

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
        both = np.empty((2, *self.means.shape, simulations), np.float32)
        self.fill(both[0], both[1], rng)
        points, projected = np.ascontiguousarray(np.moveaxis(both, 3, 1))
        return points, projected

    def fill(
        self, points: NDArray[np.float32], projected: NDArray[np.float32], rng: np.random.Generator
    ) -> None:
        """The same draws in the order in which they are made, [week, player, simulation]."""
        from analytics.players import kernel

        mix = self._mixing
        kernel.play(
            np.uint64(rng.integers(2**63)),
            kernel.NORMALS,
            self._tables,
            quantiles.SCORE_LIMIT,
            self._kinds,
            self._players,
            self._chances,
            self._weekly,
            self._has_game,
            (mix.loadings.astype(np.float32), mix.games, mix.sides),
            (mix.starts, mix.sources, mix.weights.astype(np.float32), mix.lucks),
            points,
            projected,
        )

    def first_week_points(self) -> Floats:
        """Tabulate what each player may score in the first week.

        If he plays, [player, outcome]: rising outcomes whose chances are `quantiles.CHANCES`.
        """
        points = np.zeros((len(self.outlooks), quantiles.COLUMNS))
        for kind, table in enumerate(self._tables):
            chosen = self._kinds == kind
            means = self._first[chosen] / self._stretch[chosen]
            points[chosen] = quantiles.rows_at(table.astype(float), means)
        return points * self._stretch[:, None]

    def covariance(self) -> Floats:
        """Work out the covariance of the first week's points: positive semi-definite."""
        points, plays = self.first_week_points(), self.availability[0]
        score = quantiles.SCORES
        # Two terms of the Hermite series turn the scores' correlation into the points'.
        linear = plays * (points @ (quantiles.CHANCES * score))
        curved = plays * (points @ (quantiles.CHANCES * (score**2 - 1)))
        correlation = self._mixing.correlation(0)
        covariance: Floats = correlation * np.outer(linear, linear)
        covariance += correlation**2 * np.outer(curved, curved) / 2
        np.fill_diagonal(covariance, plays * (points**2 @ quantiles.CHANCES) - self.means[0] ** 2)
        return covariance
