"""How much a forecast gains on the baseline, and how sure that is."""

from collections.abc import Callable, Iterable

import numpy as np
import pandas as pd

from benchmarks.figures import Figure, at_least

_RESAMPLES = 200

Statistic = Callable[[pd.DataFrame], float]


def error_saved(rows: pd.DataFrame, forecast: str = "after") -> float:
    """Find the share of the squared error of `before` that a forecast of `real` saves, in %."""
    new, old = (((rows[column] - rows["real"]) ** 2).sum() for column in (forecast, "before"))
    return 100 * (1 - new / old)


def with_error(
    name: str, rows: pd.DataFrame, statistic: Statistic, target: float | None = None
) -> Iterable[Figure]:
    """Report a statistic and its standard error, by resampling players with all their rows."""
    value, rng = statistic(rows), np.random.default_rng(0)
    yield Figure(name, value) if target is None else at_least(name, value, target)
    players, numbers = pd.factorize(rows["player_id"])[0], rows.select_dtypes("number")
    count, values = players.max() + 1, []
    for _ in range(_RESAMPLES):
        copies = np.bincount(rng.integers(count, size=count), minlength=count)[players]
        values.append(statistic(numbers.iloc[np.repeat(np.arange(len(rows)), copies)]))
    yield Figure(f"{name}, standard error", np.std(values, ddof=1))


def by_season(
    name: str, rows: pd.DataFrame, statistic: Statistic, target: float | None = None
) -> Iterable[Figure]:
    """Report a statistic over all seasons, and then in each."""
    if len(rows):
        yield from with_error(name, rows, statistic, target)
    for season, own in rows.groupby("season") if rows["season"].nunique() > 1 else ():
        yield from with_error(f"{name}, {season}", own, statistic)
