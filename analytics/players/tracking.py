"""The Kalman filter of the drift that `Forecast` simulates, for players of one position."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from analytics.players.calibration import LEAST_MEAN, Floats, anchors
from analytics.players.model import PositionModel

# An off-season is taken to change a player as much as this many weeks of a season.
_OFF_SEASON_WEEKS = 12


@dataclass
class Tracker:
    """Levels in reference points. NaN stands for a projection or a game that is missing."""

    fit: PositionModel
    levels: Floats
    # How far each may be from the level that good projections would show, per point of level.
    variances: Floats

    @classmethod
    def after(cls, fit: PositionModel, last_season: Floats) -> Self:
        """Before the first week, given only last season's points by [week, player]."""
        nothing = np.full(last_season.shape[1], np.nan)
        unknown = fit.start.unknown_level, fit.start.unknown_variance
        tracker = cls(fit, *(np.full_like(nothing, value) for value in unknown))
        for points in [*last_season, *[nothing] * _OFF_SEASON_WEEKS]:
            tracker.play_week(points, nothing)
        tracker.restart(np.isfinite(last_season).sum(axis=0) == 0, *unknown)
        return tracker

    def restart(self, chosen: NDArray[np.bool_], levels: Floats | float, variance: float) -> None:
        """Forget what was known of the chosen players, and start them from these levels."""
        self.levels = np.where(chosen, levels, self.levels)
        self.variances = np.where(chosen, variance, self.variances)

    def read_projections(self, means: Floats) -> None:
        """Move levels towards a week's calibrated projections, which are NaN where missing."""
        trust = np.isfinite(means) * self.variances / (self.variances + self.fit.drift.matchup)
        self.levels = self.levels + trust * np.nan_to_num(means - self.levels)
        self.variances = self.variances * (1 - trust)

    def play_week(self, points: Floats, means: Floats) -> None:
        """Learn from a week's points, NaN for those who did not play, and let a week pass."""
        drift, played = self.fit.drift, np.isfinite(points)
        # A projection already holds the level's error, so then only the usual gain is left.
        unread = np.where(np.isfinite(means), 0, self.variances)
        surprise = np.nan_to_num(points - np.where(np.isfinite(means), means, self.levels))
        shared = drift.persistence * unread + drift.gain * drift.noise
        trust = played * shared / (unread + drift.noise)
        anchor = anchors(drift.anchor, self.levels)
        levels = anchor + drift.persistence * (self.levels - anchor) + trust * surprise
        self.levels = np.maximum(levels, LEAST_MEAN)
        added = drift.news + played * drift.gain**2 * drift.noise - trust * shared
        self.variances = drift.persistence**2 * self.variances + added

    def estimates(self) -> Floats:
        """[player, (level, the standard deviation of his true level)]"""
        variances = self.variances + self.fit.drift.gain * self.fit.drift.noise
        return np.column_stack([self.levels, np.sqrt(variances * self.levels)])
