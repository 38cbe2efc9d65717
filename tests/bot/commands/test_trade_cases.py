"""Trades in the recorded leagues whose answers any fan would know."""

from dataclasses import replace

import pytest

from analytics.league.keepers import KeeperRules
from bot.commands.context import LOCAL_SERVER, Caller
from storage.store.keepers import KeeperSettings, keeper_settings, save_keeper_settings
from testbed.asking import ask, text_of
from testbed.leagues import recorded_leagues
from testbed.recordings import DATA, needs_recordings
from testbed.replay import WEEK_9

pytestmark = needs_recordings


@pytest.fixture(scope="module")
def week_9():
    with recorded_leagues(DATA, "redraft-standard", WEEK_9) as (league, *_):
        yield league


def asked(league, command, team, **options):
    nobody = Caller(LOCAL_SERVER, "", "", league=league.league.current.id)
    return ask(league.app, command, replace(nobody, team=str(team)), **options)


def verdict(league, team, give, get):
    data = asked(league, "trade check", team, give=give, get=get).data
    return data["verdict"], data["favours"]


def test_a_backup_is_no_star_and_scraps_make_none(recorded):
    dynasty = recorded["dynasty-superflex"]
    assert verdict(dynasty, 1, "Carson Beck", "A.J. Brown") == ("lopsided", "you")
    scraps = "De'Zhaun Stribling, Shedeur Sanders, AJ Barner, Dylan Sampson, Gunnar Helm"
    assert verdict(dynasty, 11, scraps, "Nico Collins") in (("clear", "you"), ("lopsided", "you"))


def test_it_matters_whose_pick_it_is_and_when(recorded):
    dynasty = recorded["dynasty-superflex"]
    assert verdict(dynasty, 1, "2027 1st", "2031 1st")[1] == "them"
    assert verdict(dynasty, 11, "2027 1st", "Derrick Henry")[1] == "them"
    assert verdict(dynasty, 1, "2027 1st", "Team Kilo 2027 1st")[1] == "you"


def test_a_star_for_a_kicker_is_lopsided_and_two_defences_are_not(week_9):
    reply = asked(week_9, "trade check", 5, give="Justin Jefferson", get="Brandon Aubrey")
    star, kicker = (asset["value"] for asset in reply.data["assets"])
    assert (reply.data["verdict"], reply.data["favours"]) == ("lopsided", "them")
    assert star > 5 * kicker
    assert reply.facts[0].startswith("To even it, ask for")
    assert verdict(week_9, 1, "Los Angeles Rams", "Houston Texans")[0] in ("even", "slight")


def test_an_injured_player_carries_his_tag(week_9):
    reply = asked(week_9, "trade check", 1, give="Rashid Shaheed", get="Travis Hunter")
    assert "Travis Hunter (WR, Out)" in text_of(reply)


@pytest.mark.parametrize("team", [1, 9])
def test_offers_are_even_and_worth_the_bother_or_there_is_none(week_9, team):
    reply = asked(week_9, "trade find", team)
    assert reply.data["trades"] or reply.headline.startswith("I found no fair trade")
    for trade in reply.data["trades"]:
        mine, theirs = (each["points"]["now"] for each in trade["teams"])
        assert trade["verdict"] == "even" and mine >= 5 and theirs > 1


def test_a_keeper_counts_for_what_keeping_him_is_said_to_gain(recorded):
    league = recorded["keeper-half-ppr"]
    store, entry = league.app.store, league.entry.id
    before = keeper_settings(store, entry)
    save_keeper_settings(store, entry, KeeperSettings(KeeperRules(1, undrafted=10), True))
    try:
        advice = asked(league, "keepers suggest", 1).data
        name = league.nfl.players()[advice["keepers"][0]].name
        reply = asked(league, "trade check", 1, give=name, get="2027 5th")
    finally:
        save_keeper_settings(store, entry, before)
    assert reply.headline.endswith(f"and give {advice['surplus']:.0f}.")
