from dataclasses import replace
from datetime import timedelta

import pytest

from analytics.errors import InputError
from bot.commands.context import Channel, Context
from bot.replies.data_age import data_age
from storage.errors import UnavailableError
from storage.sources.sleeper.api import league_id_in
from storage.store.leagues import leagues_of
from testbed.asking import ADMIN, ANN, SERVER, ask, press, text_of
from testbed.generated import LEAGUE, LEAGUE_ID


@pytest.fixture
def _one_season(service):
    service.replies[LEAGUE]["previous_league_id"] = None


def test_connect_stores_the_chain_and_reads_the_rules_back(app):
    reply = ask(app, "admin connect", league=f"https://sleeper.com/leagues/{LEAGUE_ID}/team")

    assert reply.headline == "Connected Test League: 5 seasons, 2022 to 2026."
    assert "12 teams, keeper league with 8 keepers; $100 FAAB." in reply.facts
    assert "Starters: QB, 2 RB, 3 WR, TE, 2 FLEX, K, DEF; 15 on the bench." in reply.facts
    assert reply.notes == ["League data fetched just now."]
    context = Context(app, ANN)
    for season in context.league.seasons[:-1]:
        assert sum(pick.keeper for pick in season.drafts[0].picks) == 12 * 8
        assert len(season.drafts[0].picks) == 12 * 26
        assert season.traded_picks and season.transactions and season.bracket
        side = season.games(3)[0][0]
        points = context.nfl.stats(season.year, 3).points(season.rules.scoring)
        assert sum(points.get(p, 0) for p in side.starters) == pytest.approx(side.points, abs=0.1)


@pytest.mark.parametrize(
    "text",
    [
        "123456789",
        " 123456789 ",
        "<https://sleeper.app/leagues/123456789>",
        "sleeper.com/leagues/123456789?x=1",
    ],
)
def test_ids_as_people_paste_them(text):
    assert league_id_in(text) == "123456789"


@pytest.mark.parametrize("text", ["my league", "12", "../../user/123456789", "9.01e17"])
def test_what_is_no_id_says_where_to_find_one(text):
    with pytest.raises(InputError, match="League Settings"):
        league_id_in(text)


def test_another_sites_address_leads_to_importing(app):
    with pytest.raises(InputError, match="as a file, with /admin import"):
        ask(app, "admin connect", league="https://football.fantasysports.yahoo.com/f1/123456")


@pytest.mark.parametrize("answer", [None, b"null"])
def test_an_unknown_league(app, service, answer):
    service.faults["league/7777777"] = answer
    with pytest.raises(InputError, match="no league 7777777"):
        ask(app, "admin connect", league="7777777")


def test_only_admins_connect(app, server):
    with pytest.raises(InputError, match="Manage Server"):
        ask(app, "admin connect", ANN, league=LEAGUE_ID)
    assert server.requests == []


@pytest.mark.parametrize("part", ["1000002/rosters", "/picks", "matchups/3", "players", "2023/5"])
def test_connect_is_all_or_nothing(app, service, part):
    service.faults[part] = 500
    with pytest.raises(UnavailableError, match="Try again"):
        ask(app, "admin connect", league=LEAGUE_ID)
    assert [app.store.db.table(t).count for t in ("leagues", "seasons", "nfl_feeds")] == [0, 0, 0]


@pytest.mark.usefixtures("_one_season")
@pytest.mark.parametrize("fault", [None, 500, b"<html>"])
def test_optional_feeds_cost_only_what_needs_them(app, service, fault):
    service.faults = dict.fromkeys(["bracket", "transactions", "projections", "parquet"], fault)
    said = text_of(ask(app, "admin connect", league=LEAGUE_ID))
    for gap in (
        "left out transactions for 2026",
        "No projections came",
        "NFL schedule did not come",
    ):
        assert gap in said
    assert "recent scoring" in text_of(ask(app, "draft suggest"))


def test_a_chain_that_loops_ends(app, service):
    service.replies["v1/league/1000004"]["previous_league_id"] = LEAGUE_ID
    assert ask(app, "admin connect", league=LEAGUE_ID).data["seasons"] == [2025, 2026]


def test_connecting_again_keeps_links_and_fetches_no_history(league_app, server):
    ask(league_app, "team link", ANN, team="2")
    ask(league_app, "admin connect", league=LEAGUE_ID)
    assert len(leagues_of(league_app.store, SERVER)) == 1
    assert Context(league_app, ANN).my_team().id == 2
    assert not [path for path in server.requests if "1000001/" in path or "/2023/" in path]


def test_orphans_co_owners_and_empty_slots(league_app, service):
    rosters = service.replies[f"{LEAGUE}/rosters"]
    rosters[0] |= {"owner_id": None, "players": None, "starters": None}
    rosters[1] |= {"co_owners": ["1"], "starters": ["11", "0", "13"]}
    ask(league_app, "admin sync")
    orphan, shared = Context(league_app, ANN).league.current.teams[:2]
    assert (orphan.name, orphan.managers, orphan.starters) == ("Team 1", (), (None,) * 11)
    assert shared.managers == ("manager2", "manager1")
    assert shared.starters[:4] == ("11", None, "13", None)


def test_a_feed_that_goes_down_loses_nothing(league_app, service):
    before = Context(league_app, ANN).league
    service.faults = {"transactions": 500, "bracket": 500, "/picks": None, "matchups": None}
    ask(league_app, "admin sync")
    after = Context(league_app, ANN).league.current
    assert replace(after, missing=()) == before.current


@pytest.mark.parametrize(
    ("part", "fault", "feed"),
    [
        ("1000004/transactions/3", 500, "transactions"),
        ("10000041/picks", b"null", "draft picks"),
        ("1000004/drafts", None, "draft picks"),
        ("1000004/matchups/5", b"null", "matchups"),
        ("1000004/users", b"null", "managers"),
    ],
)
def test_a_hole_in_history_is_named_and_mended_by_the_next_sync(app, service, part, fault, feed):
    service.replies["v1/league/1000004"]["previous_league_id"] = None
    service.faults[part] = fault
    assert f"left out {feed} for 2025" in text_of(ask(app, "admin connect", league=LEAGUE_ID))
    holed = Context(app, ANN).league.seasons[0]
    service.faults.clear()
    assert ask(app, "admin sync").notes == []
    assert Context(app, ANN).league.seasons[0] != replace(holed, missing=())


def test_a_renewal_made_again_replaces_the_first(league_app, service):
    for path in [path for path in service.replies if path.startswith(LEAGUE)]:
        service.replies[path.replace(LEAGUE_ID, "1000000")] = service.replies.pop(path)
    service.replies["v1/league/1000000"] |= {"league_id": "1000000", "name": "Second Try"}
    reply = ask(league_app, "admin connect", league="1000000")
    assert reply.headline == "Connected Second Try: 5 seasons, 2022 to 2026."


@pytest.mark.parametrize("fault", [500, b"null", b"[]"])
def test_a_failed_refresh_answers_from_the_store_with_its_age(league_app, service, clock, fault):
    clock.now += timedelta(hours=3)
    service.faults["rosters"] = fault
    assert "League data fetched 3 hours ago." in ask(league_app, "draft suggest").notes


def test_the_demo_is_offered_and_never_displaces_a_real_league(league_app):
    (offer,) = ask(league_app, "admin connect").actions
    assert "Test League stays the default" in text_of(press(league_app, offer))
    assert Context(league_app, ANN).entry.name == "Test League"
    assert "invented" in data_age(Context(league_app, replace(ANN, league="demo")).snapshot)


def test_a_channel_can_have_its_own_league(demo_app):
    side = Channel("11", "side-league")
    ask(demo_app, "admin connect", replace(ADMIN, channel=side), league=LEAGUE_ID, here=True)
    assert Context(demo_app, replace(ANN, channel=side)).entry.name == "Test League"
    assert Context(demo_app, ANN).entry.platform == "demo"


def test_another_server_sees_no_league(league_app):
    for league in (None, LEAGUE_ID):
        with pytest.raises(InputError, match="No league is connected"):
            ask(league_app, "draft suggest", replace(ANN, server="2", league=league))
