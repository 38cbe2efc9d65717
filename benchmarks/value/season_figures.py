"""Points in the weeks after this one, against what players went on to score."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

import pandas as pd

from analytics.players.forecast import Forecast
from analytics.players.scaling import REFERENCE_SCORING
from benchmarks.figures import Figure
from benchmarks.value import data as value_data
from benchmarks.value.data import PROJECTORS
from benchmarks.value.errors import by_season, error_saved, with_error
from benchmarks.value.rest_of_season import (
    LISTS,
    WEEKS,
    blended,
    outcomes,
    ranked_seasons,
    season_ahead,
)


def run(data: Path, season: int | None) -> Iterable[Figure]:
    for projector in PROJECTORS:
        seasons = [each for each in ranked_seasons(data, projector) if season in (None, each)]
        for label, age in LISTS.items() if seasons else ():
            rows = pd.concat(forecasts(data, projector, s, w, age) for s in seasons for w in WEEKS)
            name = f"rest of season, on {projector}'s projections and {label}"
            everyone, absent = (6, 20) if age == 0 else (None, None)
            yield Figure(f"{name}: rows", len(rows))
            yield from by_season(f"{name}: squared error saved, %", rows, error_saved, everyone)
            yield from by_season(
                f"{name}: absent players, %", rows[rows["absent"]], error_saved, absent
            )
            rows = rows.dropna(subset="with_later_weeks")
            later = partial(error_saved, forecast="with_later_weeks")
            for who, own in (("all", rows), ("absent", rows[rows["absent"]])) if len(rows) else ():
                where = f"{name}: where later weeks were recorded, {who} players"
                yield Figure(f"{where}, saved without them, %", error_saved(own))
                yield from with_error(f"{where}, saved with them, %", own, later)


def forecasts(data: Path, projector: str, season: int, week: int, age: int) -> pd.DataFrame:
    """Forecast from the blended outlooks, as the simulator would play them."""
    then = value_data.moment(data, projector, season, week)

    def totals(later_weeks: bool) -> Iterable[float]:
        outlooks = blended(data, then, age, later_weeks)
        return Forecast(then.model, outlooks, then.nfl_weeks, REFERENCE_SCORING).means[1:].sum(0)

    recorded = season_ahead(data, then, age, True).sources.later_weeks
    rows = outcomes(data, projector, season, week, age)
    rows = rows.assign(after=totals(False), with_later_weeks=totals(True) if recorded else None)
    return rows[rows["scored"]].astype({"with_later_weeks": float})
