"""A team changes hands, and what was private to its manager ends."""

from dataclasses import replace

import pytest

from bot.commands.context import Context, Member
from storage.store.keepers import declarations
from storage.store.links import links_of
from testbed.asking import ANN, BOB, ask, press, text_of
from testbed.draft_night import without_platform_keepers
from testbed.generated import LEAGUE
from testbed.generated_espn import ADDRESS, GeneratedEspn, swid

CAT = replace(ANN, member="103", name="Cat")


def linked(app):
    return {link.member_name: link.team for link in links_of(app.store, Context(app, ANN).entry.id)}


def declared(app):
    return declarations(app.store, Context(app, ANN).entry.id, 2027)


@pytest.fixture
def rosters(league_app, service):
    """Ann has team 1, with alerts on, and Bob has team 2. Cat's account is 99."""
    ask(league_app, "team link", ANN, team="1")
    ask(league_app, "team link", BOB, team="2")
    ask(league_app, "team alerts", ANN, lineup="on")
    service.replies[f"{LEAGUE}/users"].append({"user_id": "99", "display_name": "cat"})
    return service.replies[f"{LEAGUE}/rosters"]


@pytest.fixture
def keepers(league_app, service, rosters):
    without_platform_keepers(service)
    ask(league_app, "admin sync")
    ask(league_app, "admin rules", keepers=3, deadline="Aug 25 8pm", confirm=True)
    for manager in (ANN, BOB):
        press(league_app, ask(league_app, "keepers suggest", manager).actions[0], manager)


@pytest.mark.parametrize("owners", [["99"], [None], [None, "99"], ["2"]])
def test_the_link_ends_and_the_new_manager_claims_the_team(league_app, rosters, owners):
    for owner in owners:
        rosters[0]["owner_id"] = owner
        Context(league_app, BOB).refresh()

    assert linked(league_app) == {"Bob": 2}
    assert "Unlinked Ann" in text_of(ask(league_app, "admin log"))
    assert "Cat now manages" in ask(league_app, "team link", CAT, team="1").headline
    ask(league_app, "team link", ANN, team="7")
    assert not ask(league_app, "team alerts", ANN).data["alerts"]["lineup"]


def test_on_espn_too(app, server):
    server.answer = GeneratedEspn(seasons=1)
    ask(app, "admin connect", league=ADDRESS)
    ask(app, "team link", ANN, team="1")
    ask(app, "team link", BOB, team="2")
    server.answer.seasons[2026]["mTeam"]["teams"][0]["owners"] = [swid(99)]

    ask(app, "admin sync")

    assert linked(app) == {"Bob": 2}


def test_a_manager_replaced_last_season_does_not_come_along(app, service):
    ask(app, "admin connect", league="1000004")
    ask(app, "team link", ANN, team="1")
    for league in ("v1/league/1000004", LEAGUE):
        service.replies[f"{league}/users"].append({"user_id": "99", "display_name": "cat"})
        service.replies[f"{league}/rosters"][0]["owner_id"] = "99"
    service.replies["v1/user/3/leagues/nfl/2026"] = [service.replies[LEAGUE]]

    ask(app, "admin sync")

    assert (Context(app, ANN).league.current.year, linked(app)) == (2026, {})


def test_managers_who_swap_teams_keep_their_links(league_app, rosters):
    rosters[0]["owner_id"], rosters[1]["owner_id"] = "2", "1"
    ask(league_app, "admin sync")
    assert linked(league_app) == {"Ann": 2, "Bob": 1}


def test_a_spare_team_that_is_handed_on_gives_no_way_into_the_owners_own(league_app, rosters):
    rosters[2]["owner_id"] = "2"
    ask(league_app, "admin sync")
    ask(league_app, "team link", CAT, team="3")
    rosters[2]["owner_id"] = "99"
    ask(league_app, "admin sync")
    assert linked(league_app) == {"Ann": 1, "Bob": 2}


def test_a_co_owner_who_leaves_ends_links_only_where_one_could_be_his(league_app, rosters):
    rosters[0]["co_owners"] = rosters[1]["co_owners"] = ["99"]
    ask(league_app, "admin sync")
    ask(league_app, "admin link", member=Member(CAT.member, CAT.name), team="1")
    rosters[0]["co_owners"] = rosters[1]["co_owners"] = None
    ask(league_app, "admin sync")
    assert linked(league_app) == {"Bob": 2}


def test_a_reply_without_any_owner_unlinks_nobody(league_app, rosters):
    for owner in (lambda _: None, str):
        for roster in rosters:
            roster["owner_id"] = owner(roster["roster_id"])
        Context(league_app, BOB).refresh()
        assert linked(league_app) == {"Ann": 1, "Bob": 2}


@pytest.mark.parametrize("by_admin", [False, True])
def test_secret_keepers_go_with_their_manager(league_app, rosters, keepers, by_admin):
    if by_admin:
        ask(league_app, "admin link", member=Member(CAT.member, CAT.name), team="1", replace=True)
    else:
        rosters[0]["owner_id"] = "99"
        ask(league_app, "admin sync")
    assert list(declared(league_app)) == [2]


def test_keepers_that_are_final_stay_with_the_team(league_app, rosters, keepers, clock):
    clock.now = clock.now.replace(year=2027, month=8, day=27)
    rosters[0]["owner_id"] = "99"
    ask(league_app, "admin sync")
    assert (sorted(declared(league_app)), linked(league_app)) == ([1, 2], {"Bob": 2})
