"""Finding a team or a league from what somebody typed."""

from collections.abc import Sequence

from analytics.errors import InputError
from analytics.league.history import Team
from analytics.words import listing
from storage.store import leagues
from storage.store.database import Store
from storage.store.leagues import LeagueEntry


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


def find_league(store: Store, server: str, text: str) -> LeagueEntry | None:
    """Find a server's league by id, name or platform. None if the server has no league at all."""
    if entry := leagues.league_with_season(store, server, text):
        return entry
    choices, wanted = league_choices(store, server), _plain(text)
    named = [entry for entry, choice in choices.items() if wanted == _plain(choice)]
    if not named:
        named = [entry for entry in choices if wanted in (_plain(entry.name), entry.platform)]
    if len(named) == 1 or not choices:
        return next(iter(named), None)
    raise InputError(
        f'"{text}" does not name one connected league. Give its id or its'
        f" name: {listing([*choices.values()], 'or')}."
    )


def league_choices(store: Store, server: str) -> dict[LeagueEntry, str]:
    """Name each of a server's leagues, adding its id where two share a name."""
    known = leagues.leagues_of(store, server)
    names = [_plain(entry.name) for entry in known]
    choices = {entry: entry.name for entry in known}
    for entry in known:
        if names.count(_plain(entry.name)) > 1:
            choices[entry] += f" ({leagues.load_league(store, entry).current.id})"
    return choices


def _plain(text: str) -> str:
    # Phones type curly apostrophes.
    return " ".join(text.replace("\u2019", "'").casefold().split())
