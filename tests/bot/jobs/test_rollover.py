import pytest

from bot.commands.context import Context
from storage.store.leagues import leagues_of
from storage.store.log import changes
from testbed.asking import ANN, BOB, SERVER, ask
from testbed.generated import LEAGUE, LEAGUE_ID


@pytest.fixture
def last_year(app, service):
    """Connected to 2025, with Ann on team 1 and Bob on team 2."""
    ask(app, "admin connect", league="1000004")
    ask(app, "team link", ANN, team="1")
    ask(app, "team link", BOB, team="2")
    return app


def renew(service):
    other = {"league_id": "5550000", "previous_league_id": None}
    service.replies["v1/user/3/leagues/nfl/2026"] = [other, service.replies[LEAGUE]]


def test_a_renewed_league_is_found_and_moved_to_once(last_year, service):
    ask(last_year, "admin sync")
    assert Context(last_year, ANN).league.current.year == 2025

    renew(service)
    for _ in range(2):
        ask(last_year, "admin sync")

    context = Context(last_year, ANN)
    assert (context.league.current.id, len(context.league.seasons)) == (LEAGUE_ID, 5)
    assert (context.my_team().id, len(leagues_of(last_year.store, SERVER))) == (1, 1)
    said = [change.what for change in changes(last_year.store, context.entry.id)]
    assert said.count("Moved to the 2026 season.") == 1


def test_links_follow_managers_not_roster_numbers(last_year, service):
    renew(service)
    rosters = service.replies[f"{LEAGUE}/rosters"]
    service.replies[f"{LEAGUE}/users"].append({"user_id": "99", "display_name": "newcomer"})
    rosters[0]["owner_id"], rosters[4]["owner_id"], rosters[1]["owner_id"] = "5", "1", "99"

    ask(last_year, "admin sync")

    assert Context(last_year, ANN).my_team().id == 5
    assert Context(last_year, BOB).find_my_team() is None
