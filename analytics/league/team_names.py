"""Finding a team from what somebody typed."""

from collections.abc import Sequence

from analytics.errors import InputError
from analytics.league.history import Team
from analytics.words import listing


def find_team(teams: Sequence[Team], text: str) -> Team:
    """Find a team by name, roster number or manager, or else by a part of a name."""
    wanted = plain_name(text)
    matches = (
        [team for team in teams if wanted == plain_name(team_choice(team))]
        or [team for team in teams if wanted == plain_name(team.name)]
        or [team for team in teams if wanted.removeprefix("#") == str(team.id)]
        or [team for team in teams if wanted in map(plain_name, team.managers)]
        or teams_like(teams, text)
    )
    if len(matches) == 1:
        return matches[0]
    options = listing([team_choice(team) for team in matches or teams], "or")
    problem = "fits several teams" if matches else "is no team in this league"
    raise InputError(f'"{text}" {problem}. Give the name or number of {options}.')


def teams_like(teams: Sequence[Team], text: str) -> list[Team]:
    """List the teams whose name, or whose manager's, holds the text."""
    wanted = plain_name(text)
    return [t for t in teams if any(wanted in plain_name(name) for name in (t.name, *t.managers))]


def team_choice(team: Team) -> str:
    """Name a team with its roster number, which tells teams of one name apart."""
    return f"{team.name} (#{team.id})"


def plain_name(text: str) -> str:
    """Fold a name's case, spacing and apostrophes, so that typed names compare equal."""
    # Phones type curly apostrophes.
    return " ".join(text.replace("\u2019", "'").casefold().split())
