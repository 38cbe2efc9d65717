import csv
from collections import Counter
from dataclasses import replace

import pytest

from analytics.draft.agent import advise
from analytics.draft.practice import until_turn, with_pick
from analytics.errors import InputError
from bot.commands.context import LOCAL_SERVER, Context
from bot.snapshot.draft_inputs import present_draft
from bot.snapshot.values import league_values
from testbed.asking import ANN, ask, text_of
from testbed.generated import LEAGUE, LEAGUE_ID
from testbed.recordings import needs_recordings

MANAGER = replace(ANN, team="1")


def suggested(app, caller=MANAGER, count=25):
    return ask(app, "draft suggest", caller, count=count).data["suggestions"]


def test_kept_and_drafted_players_are_never_suggested(league_app, service):
    kept = {p for roster in service.replies[f"{LEAGUE}/rosters"] for p in roster["keepers"]}
    before = [each["id"] for each in suggested(league_app)]
    service.replies[f"v1/draft/{LEAGUE_ID}2/picks"] = [
        {"pick_no": 1, "roster_id": 5, "player_id": before[0]}
    ]
    after = [each["id"] for each in suggested(league_app)]
    assert not kept & {*before, *after}
    assert before[0] not in after


def test_the_last_picks_go_to_empty_slots(league_app, service):
    players = Context(league_app, ANN).nfl.players().values()
    by_position = {
        position: [p.id for p in players if p.position == position][:number]
        for position, number in {"QB": 3, "RB": 9, "WR": 10, "TE": 2, "DEF": 1}.items()
    }
    roster = [player for group in by_position.values() for player in group]
    service.replies[f"{LEAGUE}/rosters"][0]["keepers"] = roster
    assert suggested(league_app, count=1)[0]["position"] == "K"


def test_an_unlinked_member_still_gets_an_answer(demo_app):
    reply = ask(demo_app, "draft suggest", ANN)
    assert reply.data["suggestions"]
    assert "/team link" in " ".join(reply.facts)


def test_each_suggestion_has_its_gain_its_chance_and_a_reason(demo_app):
    reply = ask(demo_app, "draft suggest", MANAGER)
    first = reply.data["suggestions"][0]
    assert len(reply.data["suggestions"]) == 5
    assert reply.headline.startswith(first["name"])
    assert all(
        s["gain"] >= 0 and 0 <= s["lasts"] <= 1 and s["reason"] for s in reply.data["suggestions"]
    )
    assert "chance to last to" in text_of(reply)


def coming_draft(service):
    """Its listing and its own reply are one object."""
    return service.replies[f"v1/draft/{LEAGUE_ID}2"]


def test_a_traded_pick_is_its_new_owners_turn(league_app, service):
    first = coming_draft(service)["slot_to_roster_id"][1]
    buyer = first % 12 + 1
    trade = {"season": coming_draft(service)["season"], "round": 1, "roster_id": first}
    service.replies[f"{LEAGUE}/traded_picks"].append(trade | {"owner_id": buyer})
    assert ask(league_app, "draft suggest", replace(ANN, team=str(buyer))).data["pick"] == 1
    assert ask(league_app, "draft suggest", replace(ANN, team=str(first))).data["pick"] == 24


def test_an_auction_gives_values_and_bids_within_the_money_left(league_app, service):
    coming_draft(service).update(type="auction", status="drafting")
    coming_draft(service)["settings"]["budget"] = 100
    star = suggested(league_app, count=1)[0]
    service.replies[f"v1/draft/{LEAGUE_ID}2/picks"] = [
        {"pick_no": 1, "roster_id": 1, "player_id": star["id"], "metadata": {"amount": "70"}}
    ]
    reply = ask(league_app, "draft suggest", MANAGER)
    assert "You have $30 for" in text_of(reply)
    assert all(1 <= s["highest_bid"] <= 9 < s["value"] for s in reply.data["suggestions"][:1])
    with pytest.raises(InputError, match="auction"):
        ask(league_app, "draft mock", MANAGER)


def test_without_projections_it_says_what_it_rests_on(app, service):
    service.faults["projections"] = b"[]"
    ask(app, "admin connect", league=LEAGUE_ID)
    reply = ask(app, "draft suggest", MANAGER)
    assert len(reply.data["suggestions"]) == 5
    assert "rests on recent scoring" in text_of(reply)


def test_the_board_lists_available_players_in_tiers(demo_app):
    kept = {p for team in Context(demo_app, ANN).league.current.teams for p in team.keepers}
    reply = ask(demo_app, "draft board", ANN, position="RB")
    players = reply.data["players"]
    assert {p["position"] for p in players} == {"RB"} and not kept & {p["id"] for p in players}
    assert [p["tier"] for p in players] == sorted(p["tier"] for p in players)
    assert players[0]["name"] in reply.headline
    assert len(ask(demo_app, "draft board", ANN).data["players"]) == 40
    with pytest.raises(InputError, match="starts no LB"):
        ask(demo_app, "draft board", ANN, position="lb")


def test_a_mock_draft_fills_my_turns(demo_app):
    reply = ask(demo_app, "draft mock", MANAGER)
    picks, team = reply.data["picks"], Context(demo_app, MANAGER).my_team()
    assert len({pick["id"] for pick in picks}) == len(picks) == 26 - len(team.keepers)
    assert all(0 < pick["share"] <= 1 for pick in picks)
    players = Context(demo_app, MANAGER).nfl.players()
    held = Counter(players[id_].position for id_ in (*team.keepers, *(p["id"] for p in picks)))
    assert held["QB"] <= 3 and held["TE"] <= 3 and held["K"] == held["DEF"] == 1


def test_the_board_and_its_cheat_sheet_hold_the_one_value(demo_app):
    reply = ask(demo_app, "draft board", ANN)
    values = league_values(Context(demo_app, ANN).snapshot)
    sheet = list(csv.DictReader(reply.files[0].content.decode().splitlines()))
    by_name = {row["Player"]: row for row in sheet}
    assert len(sheet) > 12 * 26 - 96 and reply.images[0].png.startswith(b"\x89PNG")
    for player in reply.data["players"]:
        row, value = by_name[player["name"]], values.of(player["id"])
        assert (player["value"], player["draft_value"]) == (value.total, value.seasons_ahead[0])
        assert float(row["Value"]) == pytest.approx(player["draft_value"], abs=0.06)
        assert int(row["Tier"]) == player["tier"] and row["Team"] and float(row["ADP"]) >= 1


def test_grades_need_no_member_and_ignore_next_years_keepers(league_app, service):
    nobody = replace(ANN, member="", name="")
    reply = ask(league_app, "draft grades", nobody)
    teams = reply.data["teams"]
    assert [t["edge"] for t in teams] == sorted((t["edge"] for t in teams), reverse=True)
    assert sum(t["title"] for t in teams) == pytest.approx(1, abs=0.01)
    weakest, *_, strongest = sorted(teams, key=lambda team: team["points"])
    assert strongest["playoffs"] > weakest["playoffs"] + 0.1
    assert [table.title for table in reply.tables] == ["Grades", "Best values", "Biggest reaches"]
    for roster in service.replies[f"{LEAGUE}/rosters"]:
        roster["keepers"] = roster["players"]
    assert ask(league_app, "draft grades", nobody).data == reply.data


def test_a_draft_under_way_is_graded_without_odds(league_app, service):
    star = suggested(league_app, count=1)[0]["id"]
    coming_draft(service)["status"] = "drafting"
    service.replies[f"v1/draft/{LEAGUE_ID}2/picks"] = [
        {"pick_no": 1, "roster_id": 5, "player_id": star}
    ]
    reply = ask(league_app, "draft grades", ANN)
    assert "so far" in reply.headline and "title" not in reply.data["teams"][0]


@needs_recordings
def test_keeper_half_ppr_before_its_2026_draft(recorded):
    league = recorded["keeper-half-ppr"]
    kept = {player for team in league.league.current.teams for player in team.keepers}
    caller = replace(MANAGER, server=LOCAL_SERVER, league=league.league.current.id)
    best = suggested(league.app, caller, count=10)
    assert len(best) == 10
    assert not kept & {each["id"] for each in best}
    assert min(each["lasts"] for each in best) >= 0.2
    assert {each["position"] for each in best} <= {"QB", "RB", "WR", "TE"}


@needs_recordings
def test_the_top_suggestion_every_time_makes_a_sound_roster(recorded):
    league = recorded["keeper-half-ppr"]
    context = Context(
        league.app, replace(MANAGER, server=LOCAL_SERVER, league=league.league.current.id)
    )
    inputs = present_draft(context.snapshot, context.my_team().id)
    prospects, board, room, row = inputs.prospects, inputs.board, inputs.room, inputs.board.row[1]
    while len(board.turns(row)):
        board = until_turn(board, room, row, 0)
        board = with_pick(board, row, advise(prospects, board, room, row, effort=0)[0].player)
    held = Counter(prospects.players[player].position for player in board.roster(row))
    assert held["DEF"] == 1 and held["QB"] in (1, 2) and min(held["RB"], held["WR"]) >= 4


@needs_recordings
def test_a_sheet_before_the_season_has_byes_and_whole_values(recorded):
    league = recorded["keeper-half-ppr"]
    caller = replace(MANAGER, server=LOCAL_SERVER, league=league.league.current.id)
    reply = ask(league.app, "draft board", caller)
    best = next(csv.DictReader(reply.files[0].content.decode().splitlines()))
    assert 5 <= int(best["Bye"]) <= 14
    assert all(player["value"] == player["draft_value"] for player in reply.data["players"])


@needs_recordings
def test_the_team_that_took_the_best_rookie_does_not_fail(recorded):
    league = recorded["dynasty-superflex"]
    caller = replace(MANAGER, server=LOCAL_SERVER, league=league.league.current.id)
    teams = {team["name"]: team for team in ask(league.app, "draft grades", caller).data["teams"]}
    assert teams["Team Kilo"]["grade"] in "ABC"
    assert all(team["grade"] != "A" for team in teams.values() if team["picks"] == 1)


@needs_recordings
@pytest.mark.parametrize("command", ["draft suggest", "draft board", "draft mock"])
def test_a_rookie_class_of_which_nothing_is_known_gets_no_advice(recorded, command):
    league = recorded["dynasty-half-ppr"]
    caller = replace(MANAGER, server=LOCAL_SERVER, league=league.league.current.id)
    with pytest.raises(InputError, match="nothing to go by for the rookies left in the 2021"):
        ask(league.app, command, caller)


@needs_recordings
def test_a_keeper_league_is_warned_before_its_draft_is_set_up(recorded):
    league = recorded["keeper-ppr"]
    caller = replace(MANAGER, server=LOCAL_SERVER, league=league.league.current.id)
    assert "no keepers yet for 10 teams" in text_of(ask(league.app, "draft suggest", caller))


@needs_recordings
def test_a_player_who_may_be_kept_has_one_value_and_the_board_says_so(recorded):
    league = recorded["keeper-half-ppr"]
    caller = replace(MANAGER, server=LOCAL_SERVER, league=league.league.current.id)
    best = suggested(league.app, caller, 1)[0]
    shown = ask(league.app, "player show", caller, name=best["name"]).data
    assert best["draft_value"] == best["value"] == shown["value"]
    assert "may be kept" in text_of(ask(league.app, "draft board", caller))
