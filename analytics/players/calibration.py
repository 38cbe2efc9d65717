"""From a projection to the points that such projections have gone on to average."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from analytics.players.model import PositionModel

Floats = NDArray[np.float64]

USUAL_TEAM_POINTS = 22.5
LEAST_MEAN = 0.05


def plain_terms(projection: Floats, typical: float) -> Floats:
    """A line with a knee, so that starters can be shrunk while a projection of 0 stays 0."""
    return np.column_stack([projection, np.minimum(projection, 0.6 * typical)])


def weekly_terms(
    projection: Floats, typical: float, questionable: ArrayLike, lines: Floats | None
) -> Floats:
    """Lay out what a week's mean is fitted on: the projection, the tag and any betting lines."""
    terms = [plain_terms(projection, typical), projection * np.asarray(questionable)]
    if lines is not None:
        terms.append(np.minimum(projection, typical)[:, None] * (lines / USUAL_TEAM_POINTS - 1))
    return np.column_stack(terms)


def weekly_means(
    fit: PositionModel,
    projection: Floats,
    questionable: ArrayLike = False,
    lines: Floats | None = None,
) -> Floats:
    """Calibrate one week's projections into mean points.

    In reference points. `lines` is [player, (own, opponent's)], with NaN where unknown.
    """
    means = weekly_terms(projection, fit.typical, questionable, None) @ fit.calibration
    if lines is not None:
        terms = weekly_terms(projection, fit.typical, questionable, lines)
        means = np.where(np.isnan(lines[:, 0]), means, terms @ fit.calibration_with_lines)
    return np.maximum(means, LEAST_MEAN)


def opening_levels(fit: PositionModel, by_game: Floats) -> Floats:
    """Estimate players' levels before the first game.

    In reference points, from a season projection divided by the season's games.
    """
    return np.maximum(plain_terms(by_game, fit.typical) @ fit.start.shrinkage, LEAST_MEAN)


def anchors(anchor: ArrayLike, levels: Floats) -> Floats:
    """Work out the level that each player drifts to. A backup is only so likely to start."""
    return np.minimum(anchor, 3 * levels)
