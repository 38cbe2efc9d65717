"""Value in the next one to three seasons, against what players were really worth in them."""

from collections.abc import Iterable, Sequence
from functools import cache, partial
from itertools import groupby
from pathlib import Path

import numpy as np
import pandas as pd

from analytics.value.coefficients import ValueModel, shipped_value_model
from analytics.value.later import later_seasons
from benchmarks.figures import Figure
from benchmarks.value import baseline
from benchmarks.value.data import PROJECTORS
from benchmarks.value.errors import by_season, error_saved, with_error
from benchmarks.value.later import Cohort, fit_careers, fit_dissent, market_cohorts


def run(data: Path, season: int | None) -> Iterable[Figure]:
    for projector in PROJECTORS:
        found = [c for c in market_cohorts(data, projector) if season in (None, c.season)]
        if not found:
            continue
        leagues = groupby(found, lambda cohort: (cohort.season, cohort.week, cohort.column))
        rows = pd.concat(frame for _, each in leagues for frame in forecasts(data, list(each)))
        name = f"later seasons, on {projector}'s projections"
        yield Figure(f"{name}: rows", len(rows))
        yield from by_season(f"{name}: squared error saved, %", rows, error_saved, 12)
        alone = partial(error_saved, forecast="alone")
        yield from with_error(f"{name}: saved without the market, %", rows, alone)
        yield from by_season(f"{name}: rank correlation", rows, _correlation, 0.68)
        yield Figure(f"{name}: the baseline's rank correlation", _correlation(rows, "before"))
        yield Figure(f"{name}: real over expected", rows["real"].sum() / rows["after"].sum())


def forecasts(data: Path, league: Sequence[Cohort]) -> Iterable[pd.DataFrame]:
    """Forecast each later season that has been played, by a fit that did not see it, and add up.

    `league` is every position's cohort at one time and in one format.
    """
    season, units = league[0].season, {cohort.position: 1.0 for cohort in league}
    fields = {cohort.position: cohort.field for cohort in league}
    ladders = {cohort.position: cohort.ladder for cohort in league}
    played = np.flatnonzero(np.isfinite(league[0].real).all(axis=1)).tolist()
    fits = {ahead: _fit_without(data, season, season + 1 + ahead) for ahead in played}
    found = {
        (trust, ahead): later_seasons(fields, ladders, units, fit, trust)
        for ahead, fit in fits.items()
        for trust in (0, 1)
    }
    for cohort in league:
        position = cohort.position
        before = baseline.later_values(data, cohort.column, season, position, cohort.plain)
        columns = {
            "player_id": cohort.field.ids,
            "season": season,
            "before": before[played].sum(axis=0),
            "alone": sum(found[0, ahead][position].worth[ahead] for ahead in played),
            "after": sum(found[1, ahead][position].worth[ahead] for ahead in played),
            "real": cohort.real[played].sum(axis=0),
        }
        yield pd.DataFrame(columns)[cohort.counted]


@cache
def _fit_without(data: Path, season: int, outcome: int) -> ValueModel:
    careers = fit_careers(data, (season, outcome))
    dissent = fit_dissent(data, careers, (season, outcome))
    return ValueModel(shipped_value_model().discount, {}, careers, dissent)


def _correlation(rows: pd.DataFrame, forecast: str = "after") -> float:
    """Within each season, since sums over three years would outrank those over one."""
    seasons = [own for _, own in rows.groupby("season")]
    each = [own[forecast].corr(own["real"], "spearman") for own in seasons]
    return np.average(each, weights=[len(own) for own in seasons])
