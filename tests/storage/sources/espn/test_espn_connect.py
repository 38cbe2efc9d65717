"""Connecting, refreshing and renewing a league on ESPN."""

import json
from copy import deepcopy
from dataclasses import replace

import pytest

from analytics.errors import InputError
from bot.commands.context import Context
from storage.errors import UnavailableError
from storage.sources.espn.address import league_id_in
from storage.store.leagues import leagues_of
from storage.store.log import changes
from testbed.asking import ANN, SERVER, ask, text_of
from testbed.generated_espn import ADDRESS, ESPN_LEAGUE_ID, GeneratedEspn, add_trade


def connect(app):
    return ask(app, "admin connect", league=ADDRESS)


def current(app):
    return Context(app, ANN).league.current


@pytest.fixture
def two_seasons(server):
    server.answer = GeneratedEspn(seasons=2)
    return server.answer.seasons


@pytest.mark.parametrize(
    "text",
    [
        " 4242 ",
        "https://fantasy.espn.com/football/league?leagueId=4242",
        "<https://fantasy.espn.com/football/team?seasonId=2024&leagueId=4242&teamId=1>",
        "games.espn.go.com/ffl/leagueoffice?leagueID=4242#top",
        "https://lm-api-reads.fantasy.espn.com/apis/v3/games/ffl/seasons/2024/segments/0/leagues/4242",
    ],
)
def test_ids_as_people_paste_them(text):
    assert league_id_in(text) == "4242"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("https://fantasy.espn.com/football/", "leagueId="),
        ("../4242", "leagueId="),
        ("https://fantasy.espn.com/basketball/league?leagueId=4242", "not a football league"),
    ],
)
def test_what_is_no_football_league_id(text, cause):
    with pytest.raises(InputError, match=cause):
        league_id_in(text)


def test_a_bare_id_is_not_guessed_to_be_espns(app, server):
    with pytest.raises(InputError, match=f"league:{ESPN_LEAGUE_ID} platform:espn"):
        ask(app, "admin connect", league=ESPN_LEAGUE_ID)
    assert not [path for path in server.requests if path.startswith("apis/")]
    with pytest.raises(InputError, match="ESPN has no football league 7"):
        ask(app, "admin connect", league="7", platform="ESPN")


def test_connect_is_logged_and_leaves_no_gaps(app):
    reply = ask(app, "admin connect", league=ESPN_LEAGUE_ID, platform="espn")
    assert reply.headline == "Connected Test League: 1 season, 2026."
    assert reply.notes == ["League data fetched just now."]
    (change,) = changes(app.store, Context(app, ANN).entry.id)
    assert (change.who, change.what) == ("Commish", "Connected Test League.")


def test_old_seasons_come_from_the_history_and_a_refused_one_costs_only_itself(app, two_seasons):
    two_seasons[2016] = deepcopy(two_seasons[2025])
    two_seasons[2016]["always"]["seasonId"] = 2016
    two_seasons[2017], two_seasons[2024] = 401, {**two_seasons[2025], "mTeam": 403}
    two_seasons[2024]["always"] = {**two_seasons[2025]["always"], "seasonId": 2024}
    two_seasons[2026]["always"]["status"]["previousSeasons"] = [2015, 2016, 2017, 2024, 2025]
    reply = connect(app)
    assert reply.data["seasons"] == [2016, 2025, 2026]
    assert "ESPN would not share 2015, 2017 and 2024." in text_of(reply)


@pytest.mark.parametrize("view", ["mSettings", "mTeam", "mRoster", "mDraftDetail"])
def test_an_outage_connects_nothing_rather_than_last_year(app, two_seasons, view):
    two_seasons[2026][view] = 500
    with pytest.raises(UnavailableError, match="ESPN is having trouble"):
        connect(app)
    assert leagues_of(app.store, SERVER) == []


def test_each_missing_view_is_named(app, service):
    season = service.seasons[2026]
    season |= {view: 404 for view in season if view not in ("always", "mSettings", "mTeam")}
    season["mTransactions2"] = 400
    gap = "ESPN left out rosters, draft picks, matchups, weekly lineups and transactions for 2026."
    assert gap in connect(app).notes
    assert current(app).current_week == 10


def test_a_feed_that_goes_down_loses_nothing(app, service):
    connect(app)
    before, season = current(app), service.seasons[2026]
    season |= {view: 500 for view in season if "." in view}
    service.faults["/players"] = 500
    ask(app, "admin sync")
    assert current(app) == before
    season["mRoster"] = 404
    with pytest.raises(UnavailableError, match="no rosters"):
        ask(app, "admin sync")


def test_a_refresh_brings_rosters_and_corrections_in_a_few_requests(app, service, server):
    connect(app)
    before, season = current(app), service.seasons[2026]
    season["mRoster"]["teams"][0]["roster"]["entries"][0]["lineupSlotId"] = 21
    season["mBoxscore.9"]["schedule"][0]["home"]["totalPoints"] = 99.4
    server.requests.clear()
    Context(app, ANN).refresh()
    after = current(app)
    assert (after.teams[0].starters[0], after.teams[0].reserve) == (
        None,
        before.teams[0].starters[:1],
    )
    assert 99.4 in [side.points for side in after.games(9)[0]]
    assert (after.games(8), after.drafts) == (before.games(8), before.drafts)
    assert len([path for path in server.requests if path.startswith("apis/")]) <= 10


def test_other_peoples_trades_are_read_from_player_cards(app, service):
    one, two = add_trade(service.seasons[2026], 9)
    connect(app)
    (trade,) = [move for move in current(app).transactions if move.kind == "trade"]
    assert (trade.teams, trade.adds, trade.drops) == ((1, 2), {one: 2, two: 1}, {one: 1, two: 2})


def test_a_trade_is_whole_and_done_or_absent(app, service):
    season = service.seasons[2026]
    add_trade(season, 9, status="PENDING")
    season["mTransactions2.9"]["transactions"][0]["status"] = "PENDING"
    connect(app)
    assert [move.kind for move in current(app).transactions if move.week == 9] == ["waiver"] * 2
    season["kona_playercard"] = 500
    assert "ESPN left out trades for 2026." in ask(app, "admin sync").notes


def test_unmatched_players_are_named_and_are_no_busts(app, service):
    service.faults["db_playerids"] = 500
    picks = service.seasons[2026]["mDraftDetail"]["draftDetail"]["picks"]
    stranger = next(p["playerId"] for p in picks if p["playerId"] in service.crosswalk)
    listed = next(player for player in service.listed if player["id"] == stranger)
    renamed = json.dumps(service.seasons[2026]).replace(listed["fullName"], "Nick Name")
    service.seasons[2026], listed["fullName"] = json.loads(renamed), "Nick Name"
    said = text_of(connect(app))
    season = current(app)
    assert [pick.name for pick in season.drafts[0].picks if not pick.player] == ["Nick Name"]
    assert "I could not match 1 player to the NFL's stats: Nick Name." in said
    assert "On a roster now, with no forecast: Nick Name." in said
    service.faults.clear()
    assert not ask(app, "admin sync").notes
    assert all(pick.player for pick in current(app).drafts[0].picks)


def test_rollover_keeps_the_id_links_and_history(app, two_seasons):
    renewed = two_seasons.pop(2026)
    connect(app)
    ask(app, "team link", ANN, team="1")
    ask(app, "admin sync")
    assert (current(app).year, current(app).status) == (2025, "complete")

    two_seasons[2026] = 401
    with pytest.raises(UnavailableError, match="is private"):
        ask(app, "admin sync")

    two_seasons[2026] = renewed
    first, second = renewed["mTeam"]["teams"][:2]
    first["owners"], second["owners"] = second["owners"], first["owners"]
    ask(app, "admin sync")
    connect(app)
    context = Context(app, replace(ANN, league=ESPN_LEAGUE_ID))
    assert [season.year for season in context.league.seasons] == [2025, 2026]
    assert (context.my_team().id, len(leagues_of(app.store, SERVER))) == (2, 1)
    said = [change.what for change in changes(app.store, context.entry.id)]
    assert said.count("Moved to the 2026 season.") == 1


def test_january_belongs_to_the_old_season(app, service, clock):
    connect(app)
    clock.now, service.seasons[2027] = clock.now.replace(year=2027, month=1, day=3), 401
    assert ask(app, "admin sync").headline == "Test League is up to date."


def test_before_the_draft(app, service):
    season = service.seasons[2026]
    season["always"]["draftDetail"]["drafted"] = False
    picks = season["mDraftDetail"]["draftDetail"]["picks"]
    kept = next(pick for pick in picks if pick["keeper"])
    season["mTeam"]["teams"][0]["draftStrategy"] = {"keeperPlayerIds": [kept["playerId"]]}
    for pick in picks:
        pick["playerId"] = pick["playerId"] if pick["keeper"] else -1
    connect(app)
    found = current(app)
    draft = found.open_draft
    assert (found.status, found.last_scored_week, found.team_weeks) == ("pre_draft", 0, ())
    assert (len(draft.picks), len(draft.open_numbers())) == (12 * 8, 12 * 18)
    assert len(found.teams[0].keepers) == 1
    owners = draft.owners(found.traded_picks)
    assert owners == {pick["overallPickNumber"]: pick["teamId"] for pick in picks}
    assert "to hope for at" in text_of(ask(app, "draft suggest", replace(ANN, team="1")))
