"""/admin player, and how players are named and found."""

import re
from dataclasses import replace
from datetime import timedelta

import pytest

from analytics.errors import InputError
from bot.commands.catalog import COMMANDS
from bot.commands.context import Context
from bot.commands.dispatch import complete
from bot.commands.players import complete_player, complete_players, find_player, find_players
from bot.commands.trade.check import names_in
from bot.posts.starters import gap_words, mendable_starters
from bot.snapshot.opinions import out_until
from bot.snapshot.past import before_week
from bot.snapshot.season import league_state
from testbed.asking import ADMIN, ANN, ask, text_of
from testbed.generated import LEAGUE
from testbed.recordings import needs_recordings

MANAGER = replace(ANN, team="1")


@pytest.fixture
def star(league_app):
    """Team 1's best starter this week."""
    state = league_state(Context(league_app, ADMIN).snapshot)
    starters = filter(None, state.season.team(1).starters)
    return state.players[max(starters, key=lambda player: state.outlooks[player].this_week or 0)]


def test_a_player_is_out_until_he_is_cleared(league_app, star):
    before = ask(league_app, "week lineup", MANAGER).data
    reply = ask(league_app, "admin player", name=star.name, until="week 13")

    assert reply.headline == f"{star.name} is out until week 13."
    snapshot = Context(league_app, ADMIN).snapshot
    assert out_until(snapshot) == {star.id: 13}
    assert league_state(snapshot).absence(star.id) == "out"
    # Sleeper still lists him as fit, so he cannot go on its injured reserve.
    assert snapshot.nfl.players()[star.id].platform_tag is None
    assert not out_until(before_week(snapshot, snapshot.league.current, 9))
    assert ask(league_app, "week lineup", MANAGER).data != before
    assert ask(league_app, "admin player").facts == [f"{star.name} (out until week 13)"]

    ask(league_app, "admin player", name=star.name, clear=True)
    assert ask(league_app, "week lineup", MANAGER).data == before
    assert text_of(ask(league_app, "admin log")).count(f"{star.name} is out until week 13") == 2


@pytest.mark.parametrize(("until", "still_out"), [("11", False), ("season", True)])
def test_an_absence_lapses_in_its_week(league_app, service, star, until, still_out):
    ask(league_app, "admin player", name=star.name, until=until)
    service.replies[LEAGUE]["settings"]["last_scored_leg"] = 10
    for game in service.replies[f"{LEAGUE}/matchups/10"]:
        game["points"] = 100 + game["roster_id"]
    ask(league_app, "admin sync")
    assert Context(league_app, ADMIN).nfl.players()[star.id].is_out == still_out


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({"until": "10"}, "from 11 to 18"),
        ({"until": "soon"}, "from 11 to 18"),
        ({}, "Add until"),
        ({"clear": True}, "nothing is to clear"),
    ],
)
def test_bad_input_says_what_to_give(league_app, star, options, advice):
    with pytest.raises(InputError, match=advice):
        ask(league_app, "admin player", name=star.name, **options)


def test_suggestions_show_the_owner_and_parse_again(league_app, service, star):
    for user in service.replies[f"{LEAGUE}/users"]:
        user["metadata"] = {"team_name": "Salt, and (Pepper)"}
    ask(league_app, "admin sync")
    ask(league_app, "admin player", name=star.name, until="season")
    context = Context(league_app, ADMIN)

    (label,) = complete_player(context, star.name)
    about = f"{star.position} {star.team} · out for the season · Salt and Pepper"
    assert label == f"{star.name} ({about})"
    assert find_player(context, label).id == star.id
    for both in complete_players(context, f"{label}, "):
        first, second = find_players(context, both)
        assert first.id == star.id != second.id


def test_an_injury_shows_beside_the_name_but_not_in_json(league_app, service, clock, star):
    service.replies["v1/players/nfl"][star.id]["injury_status"] = "IR"
    clock.now += timedelta(days=1)
    ask(league_app, "admin sync")
    snapshot = Context(league_app, ADMIN).snapshot
    other = snapshot.nfl.players()[snapshot.league.current.team(2).starters[0]]

    lineup = ask(league_app, "week lineup", MANAGER)
    assert f"{star.name} (IR)" in text_of(lineup)
    assert "(IR)" not in str(lineup.data)
    trade = ask(league_app, "trade check", MANAGER, give=star.name, get=other.name)
    assert re.search(rf"{star.name} \([^)]*IR\)", text_of(trade))
    assert f"{star.name} (IR) is out" in gap_words(mendable_starters(snapshot)[1])


def test_an_alert_says_until_when_a_starter_is_out(league_app, star):
    ask(league_app, "admin player", name=star.name, until="13")
    warnings = mendable_starters(Context(league_app, ADMIN).snapshot)[1]
    assert f"{star.name} is out until week 13" in gap_words(warnings)


def test_a_trade_reads_back_its_suggestions(league_app, service, star):
    for user in service.replies[f"{LEAGUE}/users"]:
        user["metadata"] = {"team_name": "Salt and Pepper + 1"}
    ask(league_app, "admin sync")
    context, check = Context(league_app, MANAGER), COMMANDS["trade check"]
    give, get = (complete(context, check, option, "")[0] for option in check.options[:2])

    assert give.endswith("· Salt and Pepper + 1)")
    bare = {"give": give.partition(" (")[0], "get": get.partition(" (")[0]}
    suggested = ask(league_app, "trade check", MANAGER, give=give, get=get)
    assert suggested.data == ask(league_app, "trade check", MANAGER, **bare).data


@needs_recordings
@pytest.mark.parametrize(
    ("typed", "name"),
    [("CMC", "Christian McCaffrey"), ("JSN", "Jaxon Smith-Njigba"), ("ARSB", "Amon-Ra St. Brown")],
)
def test_initials_find_real_stars(recorded, typed, name):
    league = recorded["dynasty-superflex"]
    context = Context(league.app, replace(ADMIN, server="local", league=league.league.current.id))
    assert find_player(context, typed).name == names_in(context).find(typed).name == name
    assert complete_player(context, typed)[0].startswith(name)
