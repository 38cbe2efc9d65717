"""How often the 80% intervals of eight-week and season totals hold what was scored."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from analytics.league.nfl import weeks_in
from analytics.players.forecast import Forecast
from analytics.players.scaling import REFERENCE_SCORING
from analytics.players.tables import scored_points
from benchmarks.figures import Figure, between
from benchmarks.value import data as value_data
from benchmarks.value.data import PROJECTORS
from benchmarks.value.errors import by_season
from benchmarks.value.rest_of_season import blended, outcomes

# The `role_changes` that are tried. Each season is scored with the best for the others.
_TRIED = (0.0, 0.5, 1.0, 1.5, 2.0)
_SIMULATIONS = 512
# By the first week, how many are added up.
_SPANS = {1: 17, 3: 8, 6: 8, 9: 8}


def run(data: Path, season: int | None) -> Iterable[Figure]:
    frames = [
        totals(data, projector, each, week)
        for projector in PROJECTORS
        for each in value_data.projected_seasons(data, projector)
        for week in _SPANS
    ]
    if not frames:
        return
    rows = pd.concat(frames, ignore_index=True)
    yield Figure("totals: the best variance of role changes, on all seasons", _best(rows))
    for each in rows["season"].unique():
        own = rows["season"] == each
        rows.loc[own, "inside"] = rows.loc[own, _best(rows[~own])]
    rows = rows[rows["season"] == season] if season else rows
    for (projector, span), own in rows.groupby(["projector", "span"], sort=False):
        name = f"totals of {span}, on {projector}'s projections: inside the 80% interval, %"
        held, *others = by_season(name, own, _held)
        yield between(held.name, held.value, 78, 82)
        yield from others
        yield Figure(f"{name}, without role changes", _held(own, 0.0))


def totals(data: Path, projector: str, season: int, week: int) -> pd.DataFrame:
    """Say, for each of `_TRIED`, whether each regular's total fell inside the interval."""
    then = value_data.moment(data, projector, season, week)
    regular = outcomes(data, projector, season, week, 0)["regular"]
    outlooks = [o for o, used in zip(blended(data, then, 0), regular, strict=True) if used]
    weeks = range(week, min(week + _SPANS[week], weeks_in(season)))
    ids, stats = [o.id for o in outlooks], value_data.scored(data, season)
    real = np.nansum(scored_points([stats.get(w) for w in weeks], REFERENCE_SCORING, ids), axis=0)
    rows = pd.DataFrame({"player_id": ids, "season": season, "projector": projector})
    rows["span"] = "a season" if week == 1 else "eight weeks"
    for variance in _TRIED:
        rng, model = np.random.default_rng(season), replace(then.model, role_changes=variance)
        forecast = Forecast(model, outlooks, then.nfl_weeks[: len(weeks)], REFERENCE_SCORING)
        drawn = forecast.draw(_SIMULATIONS, rng)[0].sum(axis=1)
        # Ties, as at 0, are spread evenly over their share of the distribution.
        rank = rng.uniform((drawn < real).mean(axis=0), (drawn <= real).mean(axis=0))
        rows[variance] = (np.abs(rank - 0.5) <= 0.4).astype(float)
    return rows


def _best(rows: pd.DataFrame) -> float:
    """The one with which the span that is further from 80% comes nearest."""
    return (rows.groupby("span")[list(_TRIED)].mean() - 0.8).abs().max().idxmin()


def _held(rows: pd.DataFrame, column: str | float = "inside") -> float:
    return 100 * rows[column].mean()
