"""Recorded seasons as they stood at the start of a week, and as they really ended."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from analytics.league.history import Season, Team, TeamWeek
from analytics.league.nfl import WHOLE_SEASON, NflData, weeks_in
from analytics.season.standings import Outcomes, Standings
from benchmarks.figures import Figure
from benchmarks.leagues import RecordedLeague
from storage.sources.sleeper.api import Sleeper, together
from storage.sources.sleeper.nfl import fetch_projections
from storage.store.nfl import save_nfl

_RESAMPLES = 4_000


def fetch_past_projections(league: RecordedLeague, year: int) -> None:
    """A sync keeps only the present season's."""
    app, weeks = league.app, range(WHOLE_SEASON, weeks_in(year) + 1)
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


def rewind(season: Season, week: int) -> Season:
    """At the start of a regular-season week: that week's rosters, and no lineups set.

    Records are counted up from the weeks before. `analytics.trades.past` counts down from the
    platform's final ones, which would let a later correction leak into a backtest.
    """
    rosters = {e.team: tuple(e.player_points) for e in season.team_weeks if e.week == week}
    whole, so_far = _records(season, season.rules.playoffs.first_week), _records(season, week)
    teams = []
    for team in season.teams:
        final = np.array([team.wins, team.losses, team.ties, team.points_for, team.points_against])
        # A league that joined the platform in mid-season brought its earlier results along.
        brought = (final - whole[team.id]) * (final[:3].sum() > whole[team.id][:3].sum())
        wins, losses, ties, scored, allowed = (so_far[team.id] + brought).tolist()
        teams.append(
            Team(
                team.id,
                team.name,
                players=rosters.get(team.id, ()),
                starters=(None,) * len(season.rules.slots),
                wins=round(wins),
                losses=round(losses),
                ties=round(ties),
                points_for=scored,
                points_against=allowed,
                division=team.division,
            )
        )
    schedule = tuple(
        entry if entry.week < week else TeamWeek(entry.week, entry.team, entry.game)
        for entry in season.team_weeks
        if entry.week in season.rules.regular_weeks
    )
    return Season(
        *(season.id, season.year, season.name, "in_season", season.rules),
        teams=tuple(teams),
        team_weeks=schedule,
        last_scored_week=week - 1,
    )


def _records(season: Season, before: int) -> dict[int, np.ndarray]:
    """Wins, losses, ties, points for and points against."""
    records = {team.id: np.zeros(5) for team in season.teams}
    for week in range(season.rules.first_week, before):
        sides = [side for pair in season.games(week) for side in (pair, pair[::-1])]
        for own, other in sides:
            median = [np.median([a.points for a, _ in sides])] if season.rules.median_game else []
            for bar in (other.points, *median):
                records[own.team][:3] += own.points > bar, own.points < bar, own.points == bar
            records[own.team][3:] += own.points, other.points
    return records


def replayed(season: Season) -> Outcomes:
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
