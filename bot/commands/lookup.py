"""Finding a league from what somebody typed."""

from analytics.errors import InputError
from analytics.league.team_names import plain_name
from analytics.words import listing
from storage.store import leagues
from storage.store.database import Store
from storage.store.leagues import LeagueEntry


def find_league(store: Store, server: str, text: str) -> LeagueEntry | None:
    """Find a server's league by id, name or platform. None if the server has no league at all."""
    if entry := leagues.league_with_season(store, server, text):
        return entry
    choices, wanted = league_choices(store, server), plain_name(text)
    named = [entry for entry, choice in choices.items() if wanted == plain_name(choice)]
    if not named:
        named = [entry for entry in choices if wanted in (plain_name(entry.name), entry.platform)]
    if len(named) == 1 or not choices:
        return next(iter(named), None)
    raise InputError(
        f'"{text}" does not name one connected league. Give its id or its'
        f" name: {listing([*choices.values()], 'or')}."
    )


def league_choices(store: Store, server: str) -> dict[LeagueEntry, str]:
    """Name each of a server's leagues, adding its id where two share a name."""
    known = leagues.leagues_of(store, server)
    names = [plain_name(entry.name) for entry in known]
    choices = {entry: entry.name for entry in known}
    for entry in known:
        if names.count(plain_name(entry.name)) > 1:
            choices[entry] += f" ({leagues.load_league(store, entry).current.id})"
    return choices
