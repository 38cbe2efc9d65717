"""The games that count in a league's history, and its champions."""

from collections.abc import Iterable
from dataclasses import dataclass

from analytics.league.history import Season, Team
from analytics.season.recap import Result, game_weeks, title_games, week_results
from analytics.season.table import league_table


@dataclass(frozen=True)
class PastGame:
    """A finished game. One of two weeks is one game, dated by its second."""

    season: Season
    week: int
    result: Result

    @property
    def is_one_week(self) -> bool:
        """Whether its scores compare with other games'."""
        return len(game_weeks(self.season, self.week)) == 1


def past_games(seasons: Iterable[Season]) -> list[PastGame]:
    """List the finished games of the regular season and on the way to the title, oldest first.

    Consolation games are left out, and so is a playoff game that no bracket tells from one.
    """
    return [
        PastGame(season, week, result)
        for season in seasons
        for week in season.rules.weeks
        if week <= season.last_scored_week
        and (week in season.rules.regular_weeks or season.bracket)
        for result in week_results(season, week)
        if result.is_over and not result.is_consolation and any(s.total for s in result.sides)
    ]


def is_finished(season: Season) -> bool:
    """Tell whether a season has been played to its end."""
    if season.status == "complete":
        return season.last_scored_week > 0 or any(team.wins for team in season.teams)
    return season.last_scored_week >= season.rules.weeks.stop - 1


def finalists(season: Season) -> tuple[Team | None, Team | None]:
    """Find a season's champion and runner-up, or None for each while the platform names none."""
    rules = season.rules
    if rules.guillotine or not rules.playoffs.teams:
        alive = [team for team in season.teams if team.eliminated is None]
        if not is_finished(season) or len(season.teams) < 2 or (rules.guillotine and alive[1:]):
            return None, None
        first, second, *_ = league_table(season)
        return first.team, second.team
    teams = {team.id: team for team in season.teams}
    for game in title_games(season.bracket):
        if game.place == 1 and game.winner in teams:
            beaten = [teams[id_] for id_ in game.teams if id_ in teams and id_ != game.winner]
            return teams[game.winner], next(iter(beaten), None)
    return (teams[season.named_champion] if season.named_champion else None), None


def playoff_teams(season: Season) -> set[int]:
    """Return the teams in a season's bracket. Until the playoffs it is only a preview."""
    if season.status != "complete" and season.last_scored_week + 1 in season.rules.regular_weeks:
        return set()
    games = title_games(season.bracket) if season.last_scored_week or is_finished(season) else ()
    return {team for game in games for team in game.teams if team is not None}
