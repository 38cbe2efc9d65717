"""Finding a team from what somebody typed."""

from collections.abc import Sequence

from analytics.errors import InputError
from analytics.league.history import Team
from analytics.words import listing


def find_team(teams: Sequence[Team], text: str) -> Team:
    """By name, roster number or manager, and failing those by a part of a name."""
    wanted = _plain(text)
    matches = (
        [team for team in teams if wanted == _plain(team_choice(team))]
        or [team for team in teams if wanted == _plain(team.name)]
        or [team for team in teams if wanted.removeprefix("#") == str(team.id)]
        or [team for team in teams if wanted in map(_plain, team.managers)]
        or teams_like(teams, text)
    )
    if len(matches) == 1:
        return matches[0]
    options = listing([team_choice(team) for team in matches or teams], "or")
    problem = "fits several teams" if matches else "is no team in this league"
    raise InputError(f'"{text}" {problem}. Give the name or number of {options}.')


def teams_like(teams: Sequence[Team], text: str) -> list[Team]:
    wanted = _plain(text)
    return [t for t in teams if any(wanted in _plain(name) for name in (t.name, *t.managers))]


def team_choice(team: Team) -> str:
    """Tells teams of one name apart."""
    return f"{team.name} (#{team.id})"


def _plain(text: str) -> str:
    # Phones type curly apostrophes.
    return " ".join(text.replace("\u2019", "'").casefold().split())
