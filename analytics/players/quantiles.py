"""One week's points as a table, by their mean and by a standard normal score."""

from functools import lru_cache
from statistics import NormalDist

import numpy as np

from analytics.players.calibration import Floats
from analytics.players.model import Shape

# Row r has a mean of exactly r reference points. Columns are equal steps of the normal score.
ROWS = 41
COLUMNS = 256
SCORE_LIMIT = 4.0

_EDGES = np.linspace(-SCORE_LIMIT, SCORE_LIMIT, COLUMNS + 1)
SCORES = (_EDGES[1:] + _EDGES[:-1]) / 2
CHANCES = np.diff([0, *map(NormalDist().cdf, _EDGES[1:-1]), 1])
_BELOW = np.cumsum(CHANCES) - CHANCES / 2


@lru_cache(maxsize=64)
def quantile_table(shape: Shape, typical: float, shifts: bool) -> Floats:
    """Past the fitted means the nearest shape is stretched or, with `shifts`, moved whole."""
    wanted = np.arange(ROWS, dtype=float)[:, None]
    fitted = wanted.clip(shape.lowest, shape.highest)
    size = np.log(fitted / typical)
    middle = shape.centre[0] + shape.centre[1] * (fitted / typical - 1) + shape.centre[2] * size
    width = np.exp(shape.log_width[0] + shape.log_width[1] * size)
    skewed = np.arcsinh(SCORES) + shape.skew[0] + shape.skew[1] * size
    latent = middle + width * np.sinh(skewed / np.exp(shape.log_tail))

    blank = ((latent <= 0) @ CHANCES)[:, None]
    negative = blank / (1 + np.exp(-shape.negative[0] - shape.negative[1] * size))
    losses = typical * shape.loss * np.log(_BELOW / np.maximum(negative, _BELOW))
    gains = np.maximum(latent, 0)
    gains *= (fitted - (losses @ CHANCES)[:, None]) / (gains @ CHANCES)[:, None]
    rows = gains + losses
    table: Floats = rows + wanted - fitted if shifts else rows * wanted / fitted
    return table


def spreads(table: Floats) -> Floats:
    """Each row's standard deviation."""
    variances: Floats = table**2 @ CHANCES - np.arange(ROWS) ** 2
    return np.sqrt(np.maximum(variances, 0))


def stretch(table: Floats, typical: float, mean_ratio: float, spread_ratio: float) -> float:
    """The s for which s times the row of (mean / s) has another scoring's spread.

    Doubling every weight gives 2. Dropping points for receptions gives about 1: a receiver then
    looks like a lesser one under the reference scoring, with more zeros and more skew.
    """
    low, high = np.interp([0.8 * typical, 1.2 * typical], np.arange(ROWS), spreads(table))
    growth = np.clip(np.log(high / low) / np.log(1.5), 0, 0.6)
    return float((spread_ratio / mean_ratio**growth) ** (1 / (1 - growth)))


def rows_at(table: Floats, means: Floats) -> Floats:
    """[mean, column], between the table's rows and stretched past its last."""
    place = means.clip(0, ROWS - 1)
    row = np.minimum(place.astype(int), ROWS - 2)
    part = (place - row)[:, None]
    between: Floats = (1 - part) * table[row] + part * table[row + 1]
    return between * np.maximum(means / (ROWS - 1), 1)[:, None]
