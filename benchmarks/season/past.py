"""Recorded seasons: the projections of their time, and how they really ended."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from analytics.league.history import Season
from analytics.league.nfl import WHOLE_SEASON, NflData, weeks_in
from analytics.season.standings import SeasonEndings, Standings
from benchmarks.figures import Figure
from storage.sources.calls import together
from storage.sources.sleeper.api import Sleeper
from storage.sources.sleeper.nfl import fetch_projections
from storage.store.nfl import save_nfl
from testbed.leagues import RecordedLeague

_RESAMPLES = 4_000


def fetch_past_projections(league: RecordedLeague, year: int, last_week: int = 18) -> None:
    """A sync keeps only the present season's."""
    app, weeks = league.app, range(WHOLE_SEASON, min(last_week, weeks_in(year)) + 1)
    found = app.network.run(
        lambda http: together(
            fetch_projections(Sleeper(http, app.settings.sleeper_url), year, week) for week in weeks
        )
    )
    lines = {(year, week): each for week, each in zip(weeks, found, strict=True) if each}
    save_nfl(app.store, NflData(projections=lines), app.now())


def real_scores(season: Season, weeks: range) -> np.ndarray:
    """[team, week, 1], as the simulator would have drawn them."""
    points = {(entry.team, entry.week): entry.points for entry in season.team_weeks}
    scores = [[points.get((team.id, week), 0.0) for week in weeks] for team in season.teams]
    return np.array(scores, np.float32)[:, :, None]


def replayed(season: Season) -> SeasonEndings:
    """The real scores of `season`'s weeks to come, put through the simulator's own kernel."""
    standings = Standings.of(season)
    return standings.settle(real_scores(season, standings.weeks))


def at_the_playoffs(season: Season) -> Season:
    """With the platform's final records and no bracket, so that seeding is left to us."""
    last = season.rules.playoffs.first_week - 1
    return replace(season, status="in_season", last_scored_week=last, bracket=())


def qualifiers(season: Season) -> np.ndarray:
    """Whether each team really made the playoffs: by the bracket, else by the final records."""
    return replayed(season).seed[0, :, 0] < season.rules.playoffs.teams


def interval(
    name: str, groups: Sequence[np.ndarray], statistic: Callable[[np.ndarray], float]
) -> list[Figure]:
    """The 95% interval of a statistic of the groups' summed columns, by resampling groups."""
    sums = np.array(groups)
    picks = np.random.default_rng(0).integers(len(sums), size=(_RESAMPLES, len(sums)))
    low, high = np.quantile([statistic(each) for each in sums[picks].sum(axis=1)], [0.025, 0.975])
    ends = [Figure(f"{name}, 95% interval from", low), Figure(f"{name}, 95% interval to", high)]
    return ends if len(sums) > 1 else []
