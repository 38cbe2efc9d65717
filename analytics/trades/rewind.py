"""A season and the NFL as they stood before an earlier week, for old trades and backtests."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import cycle
from statistics import median

import numpy as np
from numpy.typing import NDArray

from analytics.league.history import Season, Team, TeamWeek
from analytics.league.rules import Rules
from analytics.league.slots import started_positions
from analytics.season.recap import outcome
from analytics.season.state import NflKnowledge


def next_week(season: Season) -> int:
    """Return the first week that a league has yet to play."""
    return max(season.last_scored_week + 1, season.rules.first_week)


def rewind(season: Season, week: int) -> Season:
    """Rebuild a season as it stood before a week, with that week's rosters and no lineups set.

    Records are counted up from the games, since the platform's own hold later corrections.
    """
    rosters = {e.team: tuple(e.player_points) for e in season.team_weeks if e.week == week}
    whole, so_far = _records(season, season.last_scored_week + 1), _records(season, week)

    def then(team: Team) -> Team:
        final = np.array([team.wins, team.losses, team.ties, team.points_for, team.points_against])
        # A league that joined the platform in mid-season brought its earlier results along.
        brought = np.zeros(5)
        if 0 < whole[team.id][:3].sum() < final[:3].sum():
            brought = final - whole[team.id]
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


def rewind_nfl(nfl: NflKnowledge, rules: Rules, unseen: Collection[int] = ()) -> NflKnowledge:
    """Take today's teams and injuries out of what is known of an earlier week.

    The projections of the `unseen` weeks were not out yet: they only say who played where.
    """
    teams = {p: team for lines in nfl.projections.values() for p, team in lines.teams.items()}
    teams |= {p.id: p.team for p in nfl.players.values() if p.position == "DEF" and p.team}
    known = {week: lines for week, lines in nfl.projections.items() if week not in unseen}
    if unseen and not any(lines.teams for lines in known.values()):
        # Who played where was not kept, and a player with no team at all would never score.
        started = {*started_positions(rules.slots)}
        for lines in (*nfl.last_season, *nfl.stats.values()):
            seen = filter(None, map(nfl.players.get, lines.players))
            teams |= {p.id: f"of {p.id}" for p in seen if started.intersection(p.positions)}
        nfl = replace(nfl, games=())
    elif unseen and not nfl.stats:
        teams |= _stand_in_teams(nfl, rules, teams)
    players = {id_: replace(p, team=teams.get(id_), injury=None) for id_, p in nfl.players.items()}
    return replace(nfl, players=players, projections=known)


def _stand_in_teams(nfl: NflKnowledge, rules: Rules, teams: Mapping[str, str]) -> dict[str, str]:
    """Deal out to the NFL's teams last season's players at positions that no projection lists.

    Today's teams would tell who stayed in the league, and without one a player never scores.
    """
    listed = {nfl.players[player].position for player in teams if player in nfl.players}
    unlisted = {*started_positions(rules.slots)} - listed
    seen = {player for lines in nfl.last_season for player in lines.players if unlisted}
    players = [p for p in sorted(seen & nfl.players.keys()) if nfl.players[p].position in unlisted]
    return dict(zip(players, cycle(sorted(set(teams.values())))))


def _records(season: Season, before: int) -> dict[int, NDArray[np.float64]]:
    """Count each team's wins, losses, ties, points for and points against before a week."""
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
