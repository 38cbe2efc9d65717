"""A player's games: those that he has played, this week's, and his bye."""

import math

from analytics.league.history import Season
from analytics.league.nfl import Game, Player, weeks_in
from analytics.players.absence import on_bye
from analytics.players.outlook import opponents_by_week
from analytics.players.tables import scored_points
from analytics.season.player_week import PlayerWeek, player_week
from bot.snapshot.player_names import owners_of
from bot.snapshot.shared import once_per_revision
from bot.snapshot.values import league_values
from bot.snapshot.view import Snapshot


def has_week_ahead(snapshot: Snapshot) -> bool:
    """Tell whether the league's current season has a week left to play."""
    return league_values(snapshot).state.season.year == snapshot.league.current.year


def points_scored(snapshot: Snapshot, player: str, weeks: range) -> dict[int, float]:
    """Score a player's games in those weeks of the current season, leaving out any he missed."""
    season = snapshot.league.current
    lines = [snapshot.nfl.stats(season.year, week) for week in weeks]
    points = scored_points(lines, season.rules.scoring, [player])[:, 0].tolist()
    played = {week: each for week, each in zip(weeks, points, strict=True) if not math.isnan(each)}
    return dict(sorted((played | _platform_points(season, player, weeks)).items()))


def _platform_points(season: Season, player: str, weeks: range) -> dict[int, float]:
    """The platform has the last word, but its 0 does not say whether he played."""
    entries = (entry for entry in season.team_weeks if entry.week in weeks)
    return {e.week: e.player_points[player] for e in entries if e.player_points.get(player)}


def this_week(snapshot: Snapshot, player: str) -> PlayerWeek:
    """Work out what a player should score in the week ahead, with his points so far."""
    state = league_values(snapshot).state
    scored, week = None, state.weeks.start
    if state.so_far.left.get(player, 1.0) < 1:
        # The platform scores those on rosters as they play. Free agents wait for the week's stats.
        known = 0.0 if player in owners_of(snapshot) else None
        scored = points_scored(snapshot, player, state.weeks[:1]).get(week, known)
    return player_week(state, player, scored)


def next_game(snapshot: Snapshot, player: Player) -> Game | None:
    """Find the game of a player's NFL team in the week ahead, if it has one."""
    year, week = snapshot.league.current.week_ahead
    games = (game for game in snapshot.nfl.games(year) if game.week == week)
    return next((game for game in games if player.team in (game.home, game.away)), None)


@once_per_revision
def bye_weeks(snapshot: Snapshot) -> dict[str | None, int]:
    """Map each NFL team to its bye in the season ahead. Empty until the schedule is out."""
    return byes_in(snapshot, snapshot.league.current.week_ahead[0])


def byes_in(snapshot: Snapshot, year: int) -> dict[str | None, int]:
    """Map each NFL team to its bye in a year. Empty until that schedule is out."""
    weeks = range(1, weeks_in(year) + 1)
    schedule = opponents_by_week(snapshot.nfl.games(year), weeks)
    teams = {team for opponents in schedule for team in opponents}
    return {
        team: week
        for week, opponents in zip(weeks, schedule, strict=True)
        for team in teams
        if on_bye(team, opponents)
    }
