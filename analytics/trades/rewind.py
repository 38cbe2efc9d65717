"""A season as it stood at the start of an earlier week, for old trades and for backtests."""

from statistics import median

import numpy as np
from numpy.typing import NDArray

from analytics.league.history import Season, Team, TeamWeek
from analytics.season.recap import outcome


def rewind(season: Season, week: int) -> Season:
    """With that week's rosters where they were recorded, and no lineups set.

    Records are counted up from the games, since the platform's own hold later corrections.
    """
    rosters = {e.team: tuple(e.player_points) for e in season.team_weeks if e.week == week}
    whole, so_far = _records(season, season.last_scored_week + 1), _records(season, week)

    def then(team: Team) -> Team:
        final = np.array([team.wins, team.losses, team.ties, team.points_for, team.points_against])
        # A league that joined the platform in mid-season brought its earlier results along.
        brought = (final - whole[team.id]) * (0 < whole[team.id][:3].sum() < final[:3].sum())
        wins, losses, ties, scored, allowed = (so_far[team.id] + brought).tolist()
        return Team(
            team.id,
            team.name,
            managers=team.managers,
            players=rosters.get(team.id, ()),
            starters=(None,) * len(season.rules.slots),
            wins=round(wins),
            losses=round(losses),
            ties=round(ties),
            points_for=scored,
            points_against=allowed,
            division=team.division,
            eliminated=None if team in season.survivors(week) else team.eliminated,
        )

    schedule = tuple(
        entry if entry.week < week else TeamWeek(entry.week, entry.team, entry.game)
        for entry in season.team_weeks
        if entry.week < max(week, season.rules.playoffs.first_week)
    )
    return Season(
        *(season.id, season.year, season.name, "in_season", season.rules),
        teams=tuple(map(then, season.teams)),
        team_weeks=schedule,
        last_scored_week=week - 1,
    )


def _records(season: Season, before: int) -> dict[int, NDArray[np.float64]]:
    """Wins, losses, ties, points for and points against."""
    rules, records = season.rules, {team.id: np.zeros(5) for team in season.teams}
    for week in range(rules.first_week, min(before, rules.playoffs.first_week)):
        sides = [side for pair in season.games(week) for side in (pair, pair[::-1])]
        middle = [median(own.points for own, _ in sides)] if rules.median_game and sides else []
        for own, other in sides:
            named = (own.outcome, own.median_outcome)
            for word, bar in zip(named, (other.points, *middle), strict=False):
                records[own.team]["WLT".index(outcome(word, own.points, bar))] += 1
            records[own.team][3:] += own.points, other.points
    return records
