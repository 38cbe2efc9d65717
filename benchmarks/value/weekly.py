"""One week's points on Sleeper's projections, and whether they need a calibration of their own."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pandas as pd

from analytics.players.calibration import plain_terms, weekly_means
from analytics.players.quantiles import CHANCES, quantile_table, rows_at
from benchmarks.figures import Figure, between
from benchmarks.season.players import crps, inside, normal_crps
from benchmarks.value import data as value_data
from benchmarks.value.errors import by_season, error_saved
from testbed import nfl_data

_NAME = "one week, on Sleeper's projections"


def run(data: Path, season: int | None) -> Iterable[Figure]:
    seasons = value_data.projected_seasons(data, "Sleeper")
    if len(seasons) < 2 or season not in (None, *seasons):
        return
    weeks = pd.concat(_weeks(data, each) for each in seasons)
    rows = pd.concat(
        _forecasts(data, own[own["season"] == each], own[own["season"] != each])
        for _, own in weeks.groupby("position")
        for each in seasons
        if season in (None, each)
    ).query("projection > 5")
    for position, own in rows.groupby("position"):
        held = 100 * own["inside"].mean()
        yield between(f"{_NAME}: {position} inside the 80% interval, %", held, 78, 82)
        yield Figure(f"{_NAME}: {position} real over expected", _real_over_expected(own))
    yield from by_season(f"{_NAME}: real over expected", rows, _real_over_expected)
    yield from by_season(f"{_NAME}: CRPS below the peers' normal, %", rows, _crps_gain)
    name = f"{_NAME}: squared error saved by calibrating on them instead of on ESPN's, %"
    yield from by_season(name, rows, error_saved)


def _weeks(data: Path, season: int) -> pd.DataFrame:
    """No stat row counts as 0."""
    real = nfl_data.weekly_stats(data, season).groupby(["player_id", "week"])["points"].sum()
    rows = value_data.projected_weeks(data, "Sleeper", season).assign(season=season)
    return rows.join(real.rename("real"), on=["player_id", "week"]).fillna({"real": 0})


def _forecasts(data: Path, rows: pd.DataFrame, others: pd.DataFrame) -> pd.DataFrame:
    position, projection, real = rows["position"].iloc[0], rows["projection"], rows["real"]
    fit = value_data.model_for(data, int(rows["season"].iloc[0])).of(position)
    terms = plain_terms(others["projection"].to_numpy(), fit.typical)
    weights = np.maximum(terms[:, 0], 0.4 * fit.typical) ** -0.5
    own = np.linalg.lstsq(terms * weights[:, None], others["real"] * weights)[0]
    means = weekly_means(fit, projection.to_numpy())
    outcomes = rows_at(quantile_table(fit.shape, fit.typical, False), means)
    return rows.assign(
        before=means,
        after=plain_terms(projection.to_numpy(), fit.typical) @ own,
        inside=inside(outcomes, real.to_numpy()),
        crps=crps(outcomes, CHANCES, real.to_numpy()),
        peer=normal_crps(projection, (0.4 if position == "QB" else 0.5) * projection, real),
    )


def _real_over_expected(rows: pd.DataFrame) -> float:
    return rows["real"].sum() / rows["before"].sum()


def _crps_gain(rows: pd.DataFrame) -> float:
    return 100 * (1 - rows["crps"].sum() / rows["peer"].sum())
