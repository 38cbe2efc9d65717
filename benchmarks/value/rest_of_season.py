"""The rest of the season: fitting the weight of the experts' ranks, and the rows that score it."""

from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

from analytics.league.market import Opinions
from analytics.players.outlook import Outlook
from analytics.players.scaling import REFERENCE_SCORING
from analytics.players.tables import scored_points
from analytics.value.coefficients import ValueModel
from analytics.value.rest_of_season import CASES, SeasonAhead
from analytics.value.sources import sources_of
from benchmarks.value import data as value_data
from benchmarks.value.data import PROJECTORS, Moment

WEEKS = range(2, 15)
# How many weeks old the experts' list is: advice late in the week has the new one.
LISTS = {"this week's ranks": 0, "last week's ranks": 1}
# The least level, in points a game, of a player who is scored.
_REGULAR = 5


def ranked_seasons(data: Path, projector: str) -> list[int]:
    ranked = set(value_data.market_file(data, "ros_ranks")["season"])
    return [season for season in value_data.projected_seasons(data, projector) if season in ranked]


@cache
def season_ahead(data: Path, then: Moment, age: int, later_weeks: bool = False) -> SeasonAhead:
    """Set our forecast beside the experts' list of `age` weeks before, and ESPN's later weeks."""
    ranks = value_data.market_file(data, "ros_ranks")
    ranks = ranks[(ranks["season"] == then.season) & (ranks["week"] == then.week - age)]
    opinions = Opinions(rest_of_season=value_data.rank_list(ranks, "ecr"))
    if later_weeks:
        rows = value_data.market_file(data, "espn_future_weeks")
        rows = rows[(rows["season"] == then.season) & (rows["as_of_week"] == then.week)]
        rows = rows[rows["day"] == "wed"].dropna(subset=["player_id", "proj_ppr"])
        opinions = replace(opinions, later_weeks=value_data.lines_by_week(rows, "proj_ppr"))
    sources = sources_of(opinions, range(then.week, then.week + len(then.nfl_weeks)), None)
    sources = replace(sources, experts_missed_a_week=age > 0)
    known = [outlook for outlook in then.outlooks.values() if outlook.level > 0]
    return SeasonAhead(then.model, REFERENCE_SCORING, known, then.week, then.nfl_weeks, sources)


@cache
def outcomes(data: Path, projector: str, season: int, week: int, age: int) -> pd.DataFrame:
    """List the players of a `season_ahead`, with their points in the weeks after this one."""
    then = value_data.moment(data, projector, season, week)
    ahead = season_ahead(data, then, age)
    ids, weeks = [o.id for o in ahead.outlooks], value_data.scored(data, season)
    later = [weeks.get(w) for w in range(week + 1, week + len(then.nfl_weeks))]
    projected = value_data.projected_weeks(data, projector, season)
    # A source's list may stop short of a player altogether, and then he only seems absent.
    followed = np.isin(ids, projected.loc[projected["week"] <= week, "player_id"].unique().tolist())
    regular = np.array([o.level > _REGULAR and bool(o.team) for o in ahead.outlooks])
    return pd.DataFrame(
        {
            "player_id": ids,
            "season": season,
            "week": week,
            "regular": followed & regular,
            "scored": followed & regular & (ahead.sources.rest_of_season is not None),
            "case": ahead.cases,
            "absent": ahead.absent,
            "before": ahead.totals,
            "experts": np.nan_to_num(ahead.experts),
            "real": np.nansum(scored_points(later, REFERENCE_SCORING, ids), axis=0),
        }
    )


@cache
def fit_experts(data: Path, without: int | None = None) -> dict[str, tuple[float, float]]:
    """Weigh our forecast against the experts' in each case, on every season but one."""
    frames = [
        outcomes(data, projector, season, week, age)
        for projector in PROJECTORS
        for season in ranked_seasons(data, projector)
        if season != without
        for week in (1, *WEEKS)
        for age in LISTS.values()
    ]
    weights = dict.fromkeys(CASES, (1.0, 0.0))
    if not frames:
        return weights
    for case, rows in pd.concat(frames).query("scored and case != ''").groupby("case"):
        terms, real = rows[["before", "experts"]].to_numpy(), rows["real"].to_numpy()
        weights[case] = tuple(np.linalg.lstsq(terms, real)[0].tolist())
    return weights


@cache
def blended(data: Path, then: Moment, age: int, later_weeks: bool = False) -> list[Outlook]:
    """Fold the opinions of the time into a moment's outlooks, by weights from other seasons."""
    fit = ValueModel(1, fit_experts(data, then.season), {}, 0)
    return season_ahead(data, then, age, later_weeks).blended(fit)
