"""Each manager's career in a league, whichever roster numbers he has had."""

from collections.abc import Sequence
from dataclasses import dataclass

from analytics.errors import InputError
from analytics.history.games import PastGame, finalists, playoff_teams
from analytics.league.history import UNNAMED_MANAGER, League, Outcome, Season, Team
from analytics.league.team_names import find_team, plain_name
from analytics.season.table import Streak, WinLoss, last_streak
from analytics.words import listing


def manager_key(team: Team) -> str:
    """Identify a team's first manager across seasons, or the roster number if it has none."""
    return team.accounts[0] if team.accounts else f"#{team.id}"


@dataclass(frozen=True)
class Career:
    """One manager's seasons in a league."""

    key: str
    # Oldest first.
    teams: tuple[tuple[Season, Team], ...]
    titles: tuple[int, ...]

    @property
    def team(self) -> Team:
        """His latest team."""
        return self.teams[-1][1]

    @property
    def name(self) -> str:
        """His latest name on the platform, or else his team's."""
        named = (name for name in self.team.managers[:1] if name != UNNAMED_MANAGER)
        return next(named, self.team.name)

    @property
    def record(self) -> WinLoss:
        """The sum of the platform's regular-season records."""
        each = ((team.wins, team.losses, team.ties) for _, team in self.teams)
        return WinLoss(*map(sum, zip(*each, strict=True)))

    @property
    def points_for(self) -> float:
        """His points in all regular seasons."""
        return round(sum(team.points_for for _, team in self.teams), 2)

    @property
    def playoffs(self) -> int:
        """How often he is known to have made the playoffs."""
        return sum(team.id in playoff_teams(season) for season, team in self.teams)


def careers(league: League) -> list[Career]:
    """List everyone who has managed a team: the most wins first, then the most points."""
    held: dict[str, list[tuple[Season, Team]]] = {}
    titles: dict[str, list[int]] = {}
    for season in league.seasons:
        for team in season.teams:
            held.setdefault(manager_key(team), []).append((season, team))
        if champion := finalists(season)[0]:
            titles.setdefault(manager_key(champion), []).append(season.year)
    found = [Career(key, tuple(teams), tuple(titles.get(key, ()))) for key, teams in held.items()]
    return sorted(found, key=lambda c: (-c.record.wins, -c.record.share, -c.points_for, c.key))


def find_career(league: League, everyone: Sequence[Career], text: str) -> Career:
    """Find a manager by his name, or by that of a team of this season or an earlier one."""
    wanted = plain_name(text)
    matches = [career for career in everyone if plain_name(career.name) == wanted]
    if len(matches) == 1:
        return matches[0]
    try:
        key = manager_key(find_team(league.current.teams, text))
    except InputError:
        matches = [
            career
            for career in everyone
            if any(wanted in plain_name(n) for _, t in career.teams for n in (t.name, *t.managers))
        ]
    else:
        matches = [career for career in everyone if career.key == key]
    if len(matches) == 1:
        return matches[0]
    problem = "fits several managers" if matches else "is no manager or team of this league"
    names = listing([career.name for career in matches or everyone], "or")
    raise InputError(f'"{text}" {problem}. Give one of {names}.')


@dataclass(frozen=True)
class Meeting:
    """A game between two managers, as the first of them saw it."""

    game: PastGame
    outcome: Outcome
    points: float
    against: float


@dataclass(frozen=True)
class Rivalry:
    """Every game between two managers, oldest first, as the first of them saw it."""

    meetings: tuple[Meeting, ...]

    @property
    def record(self) -> WinLoss:
        """His record in them all."""
        return WinLoss.of(meeting.outcome for meeting in self.meetings)

    @property
    def streak(self) -> Streak | None:
        """His present run."""
        return last_streak([meeting.outcome for meeting in self.meetings])


def rivalry(games: Sequence[PastGame], own: str, other: str) -> Rivalry:
    """Gather the games between the managers with these two keys."""
    meetings = []
    for game in games:
        first, second = game.result.sides
        keys = manager_key(first.team), manager_key(second.team)
        is_tie = game.result.is_tie
        if keys == (own, other):
            meetings.append(Meeting(game, "T" if is_tie else "W", first.total, second.total))
        elif keys == (other, own):
            meetings.append(Meeting(game, "T" if is_tie else "L", second.total, first.total))
    return Rivalry(tuple(meetings))
