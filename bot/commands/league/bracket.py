"""The playoff bracket, as /league standings shows it."""

from collections.abc import Mapping

from analytics.league.history import BracketGame, Season
from analytics.season.recap import round_of, through_on_bye, title_games
from analytics.words import listing
from bot.replies.history_words import round_name
from bot.replies.reply import Table


def bracket_tables(season: Season, seeds: Mapping[int, int]) -> list[Table]:
    """List each round's games on the way to the title, with their seeds and final scores."""
    tables, games = [], title_games(season.bracket)
    for round_ in sorted({game.round for game in games}):
        weeks = [week for week in season.rules.weeks if round_of(season, week)[0] == round_]
        rows = [
            [_game(season, g, weeks, seeds)] for g in games if g.round == round_ and any(g.teams)
        ]
        if weeks and (byes := through_on_bye(season, weeks[0])):
            ranked = sorted(byes, key=lambda team: seeds[team.id])
            rows.append([f"Bye: {listing([_seeded(season, team.id, seeds) for team in ranked])}"])
        if rows:
            tables.append(Table(round_name(season.rules, round_).capitalize(), rows))
    return tables


def still_in(season: Season) -> list[int]:
    """List the teams in the bracket that have not been beaten."""
    games = title_games(season.bracket)
    beaten = {team for game in games if game.winner for team in game.teams if team != game.winner}
    return sorted({team for game in games for team in game.teams if team} - beaten)


def _seeded(season: Season, team: int, seeds: Mapping[int, int]) -> str:
    return f"{season.team(team).name} ({seeds[team]})"


def _game(season: Season, game: BracketGame, weeks: list[int], seeds: Mapping[int, int]) -> str:
    teams = sorted(filter(None, game.teams), key=lambda id_: (id_ != game.winner, seeds[id_]))
    names = [_seeded(season, team, seeds) for team in teams]
    if len(names) == 1:
        return f"{names[0]} awaits an opponent"
    final = [e for e in season.team_weeks if e.week in weeks and e.week <= season.last_scored_week]
    points = [sum(entry.points for entry in final if entry.team == team) for team in teams]
    line = f"{names[0]} {'beat' if game.winner else 'plays'} {names[1]}"
    if not any(points):
        return line
    return f"{line}, {points[0]:.2f} to {points[1]:.2f}{'' if game.winner else ' so far'}"
