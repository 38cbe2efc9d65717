"""/trade check with players, and /trade find, on the generated league."""

import json
import subprocess
import sys
from dataclasses import replace

import pytest

from analytics.errors import InputError
from analytics.league.keepers import KeeperRules
from bot.commands.catalog import COMMANDS
from bot.commands.context import Context
from bot.commands.dispatch import complete
from storage.store.keepers import (
    KeeperSettings,
    override_cost,
    save_declaration,
    save_keeper_settings,
)
from testbed.asking import ADMIN, ANN, ask, follow, text_of
from testbed.generated import LEAGUE
from tests.support.trades import fitted_homes, ranked  # noqa: F401

ONE = replace(ANN, team="1")


def test_every_trade_starts_from_the_odds_that_the_league_is_told(demo_app):
    told = {team["id"]: team for team in ask(demo_app, "league odds").data["teams"]}
    mine, theirs = ranked(demo_app, 3), ranked(demo_app, 4)
    deal, asker = {"give": mine[0].name, "get": theirs[2].name}, replace(ANN, team="3")
    answers = [
        ask(demo_app, "trade check", asker, **deal).data,
        ask(demo_app, "trade review", asker, proposer="3", partner="4", **deal).data,
        *ask(demo_app, "trade find", asker).data["trades"],
    ]
    assert len(answers) > 2
    for team in (team for answer in answers for team in answer["teams"]):
        for prize in ("playoffs", "title"):
            assert team[prize]["before"] == told[team["id"]][prize]


def test_one_answer_has_odds_drops_picks_and_faab(demo_app):
    mine, theirs = ranked(demo_app, 1), ranked(demo_app, 2)
    give, get = f"{mine[-1].name}, $5", f"{theirs[0].name}, {theirs[1].name} and 2028 2nd"
    reply = ask(demo_app, "trade check", ONE, give=give, get=get)
    me, them = reply.data["teams"]
    assert reply.headline.startswith("Lopsided, in your favour")
    assert [asset["side"] for asset in reply.data["assets"]] == ["give"] * 2 + ["get"] * 3
    assert reply.images[0].png.startswith(b"\x89PNG")
    assert me["title"]["after"] > me["title"]["before"]
    assert them["playoffs"]["after"] <= them["playoffs"]["before"]
    assert max(team["playoffs"]["error"] for team in (me, them)) < 0.003
    assert f"you would cut {me['drops'][0]['name']}" in text_of(reply)
    assert me["points"]["picks"] == -them["points"]["picks"] > 0
    assert "$5 of FAAB buys" in text_of(reply)
    assert "It helps your lineup now" in text_of(reply)
    assert len(text_of(reply)) < 1300
    json.dumps(reply.data)

    turned = ask(demo_app, "trade check", replace(ANN, team="2"), give=get, get=give).data
    assert (turned["verdict"], turned["favours"]) == ("lopsided", "them")
    assert turned["win_probability"] == reply.data["loss_probability"]
    assert turned["expected_gain"] == -reply.data["expected_gain"]
    assert ask(demo_app, "trade check", ANN, give=give, get=get).data == reply.data


def test_what_would_even_a_trade_is_theirs_and_does_even_it(demo_app):
    mine, theirs = ranked(demo_app, 1)[1], ranked(demo_app, 2)[-1]
    reply = ask(demo_app, "trade check", ONE, give=mine.name, get=theirs.name)
    assert reply.data["favours"] == "them"
    evened = follow(demo_app, reply.questions[0], ONE)
    assert (evened.data["verdict"], evened.data["favours"]) == ("even", None)
    assert reply.facts[0].startswith(f"To even it, ask for {evened.data['get'][1]}")
    assert "what-if" not in text_of(evened)


def test_what_is_not_a_teams_to_give_is_said_and_answered(demo_app):
    other, theirs = ranked(demo_app, 3)[0], ranked(demo_app, 2)[-1]
    reply = ask(demo_app, "trade check", ONE, give=f"{other.name}, $500", get=theirs.name)
    owner = Context(demo_app, ANN).league.current.team(3).name
    assert f"what-if: {owner} has {other.name}; you can't give $500" in text_of(reply)
    assert "wrong way round" not in text_of(reply)
    assert reply.data["expected_gain"] < 0


def test_sides_typed_the_wrong_way_round_are_queried(demo_app):
    mine, (one, two, *_) = ranked(demo_app, 1)[0], ranked(demo_app, 2)
    reply = ask(demo_app, "trade check", ONE, give=f"{one.name} / {two.name}", get=mine.name)
    assert f"has {one.name} and {two.name};" in text_of(reply)
    assert "wrong way round" in text_of(reply)


def test_a_partner_who_cannot_be_told_can_be_named(demo_app):
    trade = {"give": ranked(demo_app, 1)[0].name, "get": "2028 1st"}
    assert "can't tell their team" in text_of(ask(demo_app, "trade check", ONE, **trade))
    assert ask(demo_app, "trade check", ONE, partner="4", **trade).data["teams"][1]["title"]
    with pytest.raises(InputError, match="with itself"):
        ask(demo_app, "trade check", ONE, partner="1", **trade)
    with pytest.raises(InputError, match="picks only"):
        ask(demo_app, "trade check", ONE, measure="points", **trade)


def test_keeper_surplus_counts_once_confirmed_and_declarations_never_do(demo_app):
    star, spare = ranked(demo_app, 2)[0], ranked(demo_app, 1)[-1]
    store, league = demo_app.store, Context(demo_app, ADMIN).entry.id

    def check():
        return ask(demo_app, "trade check", ONE, give=spare.name, get=star.name)

    def later():
        return [team["points"]["later"] for team in check().data["teams"]]

    save_keeper_settings(store, league, KeeperSettings(KeeperRules(3, flat_round=1), True))
    dear = later()
    override_cost(store, league, 2027, star.id, 20)
    cheap = later()
    assert cheap[0] > dear[0] + 10
    assert cheap[1] < dear[1] - 10
    before = check()
    save_declaration(store, league, 2027, 2, [star.id])
    assert check() == before
    override_cost(store, league, 2027, star.id, 0)
    assert later() == [0, 0]


def test_faab_for_faab_is_a_sum_and_no_chance(demo_app):
    for command in ("trade check", "trade review"):
        reply = ask(demo_app, command, ONE, give="$6", get="$5")
        assert reply.headline.startswith("An even trade")
        assert "The difference of $1 buys" in text_of(reply)
        assert not reply.images


def test_a_dynasty_shows_now_and_later_apart(league_app, service):
    service.replies[LEAGUE]["settings"]["type"] = 2
    star, spare = ranked(league_app, 2)[0], ranked(league_app, 1)[-1]
    reply = ask(league_app, "trade check", ONE, give=spare.name, get=star.name)
    points = reply.data["teams"][0]["points"]
    assert points["later"] > points["now"] > 0
    assert f"gain {points['later']:.0f} in later seasons" in text_of(reply)


def test_after_the_season_the_next_one_counts(league_app, service):
    star, spare = ranked(league_app, 2)[0], ranked(league_app, 1)[-1]
    service.replies[LEAGUE]["status"] = "complete"
    reply = ask(league_app, "trade check", ONE, give=spare.name, get=star.name)
    assert reply.data["season"] == 2027
    assert reply.data["expected_gain"] > 20
    assert reply.data["teams"][0]["playoffs"] is None
    assert ask(league_app, "trade find", ONE).data == {"trades": []}


def test_autocomplete_offers_my_players_to_give_and_others_to_get(demo_app):
    command, context = COMMANDS["trade check"], Context(demo_app, ONE)
    mine = {context.nfl.players()[player].name for player in context.my_team().players}
    give, get = (complete(context, command, option, "")[0] for option in command.options[:2])
    assert give.partition(" (")[0] in mine
    assert get.partition(" (")[0] not in mine


def test_picks_alone_do_not_import_the_simulator(demo_app):
    script = (
        "import sys; from bot.app import App; from bot.settings import Settings;"
        "from testbed.asking import ask; app = App(Settings());"
        "ask(app, 'trade check', give='1', get='100'); app.close();"
        "assert not {'numba', 'analytics.season.state'} & set(sys.modules)"
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FRONTOFFICE_HOME", str(demo_app.settings.store_path.parent))
        patch.setenv("FRONTOFFICE_SLEEPER_URL", str(demo_app.settings.sleeper_url))
        patch.setenv("FRONTOFFICE_NFLVERSE_URL", str(demo_app.settings.nflverse_url))
        subprocess.run([sys.executable, "-c", script], check=True)


def test_found_trades_keep_to_the_position_and_hold_up_in_a_check(demo_app):
    reply = ask(demo_app, "trade find", ONE, position="RB")
    trades = reply.data["trades"]
    assert 1 <= len(trades) <= 3
    assert all(any("(RB)" in got for got in trade["teams"][0]["gets"]) for trade in trades)
    me, them = trades[0]["teams"]
    assert reply.tables[0].rows[1][:2] == ["Get", " and ".join(me["gets"])]
    assert all(trade["reason"] in text_of(reply) for trade in trades)
    checked = follow(demo_app, reply.questions[0], ONE)
    assert (checked.data["verdict"], checked.data["assets"]) == ("even", trades[0]["assets"])
    assert checked.data["teams"][0]["title"] == pytest.approx(me["title"], abs=0.015)
    narrowed = ask(demo_app, "trade find", ONE, partner=str(them["id"])).data["trades"]
    assert {trade["teams"][1]["id"] for trade in narrowed} == {them["id"]}


def test_shop_is_my_player_and_target_another_teams(demo_app):
    mine, theirs = ranked(demo_app, 1)[0], ranked(demo_app, 2)[0]
    with pytest.raises(InputError, match="name him as target"):
        ask(demo_app, "trade find", ONE, shop=theirs.name)
    with pytest.raises(InputError, match="name him as shop"):
        ask(demo_app, "trade find", ONE, target=mine.name)
    with pytest.raises(InputError, match="Leave out partner"):
        ask(demo_app, "trade find", ONE, target=theirs.name, partner="3")
    for option, player in (("shop", mine), ("target", theirs)):
        reply = ask(demo_app, "trade find", ONE, **{option: player.name})
        assert player.name in reply.headline


def test_nothing_is_suggested_after_the_deadline(league_app, service):
    service.replies[LEAGUE]["settings"]["trade_deadline"] = 8
    assert "deadline passed in week 8" in ask(league_app, "trade find", ONE).headline


def test_a_team_that_is_out_is_not_told_to_feed_a_contender(league_app, service):
    service.replies[LEAGUE]["settings"].update(
        playoff_week_start=10, playoff_teams=4, trade_deadline=99, type=0
    )
    winless = replace(ANN, team="11")
    reply = ask(league_app, "trade find", winless)
    assert reply.headline.startswith("You are out of the title race")
    assert reply.data == {"trades": []}
