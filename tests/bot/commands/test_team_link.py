from dataclasses import replace

import pytest

from analytics.errors import InputError
from analytics.league.history import Team
from analytics.league.team_names import find_team
from bot.commands.context import Context
from testbed.asking import ADMIN, ANN, BOB, ask, press, text_of

CAROL = replace(BOB, member="103", name="Carol")


def team_of(app, caller):
    team = Context(app, caller).find_my_team()
    return team and team.name


@pytest.fixture
def request_buttons(demo_app):
    ask(demo_app, "team link", ANN, team="waiver wolves")
    return ask(demo_app, "team link", BOB, team="2").actions


def test_an_unclaimed_team_links_at_once_and_unlinks(demo_app):
    assert ask(demo_app, "team link", ANN, team="Hail").headline == "Ann now manages Hail Marys."
    assert "You manage Hail Marys" in ask(demo_app, "help", ANN).headline
    ask(demo_app, "team unlink", ANN)
    assert team_of(demo_app, ANN) is None


@pytest.mark.parametrize("approver", [ANN, ADMIN])
def test_a_claimed_team_needs_approval(demo_app, request_buttons, approver):
    assert team_of(demo_app, BOB) is None
    press(demo_app, request_buttons[0], approver)
    assert team_of(demo_app, BOB) == team_of(demo_app, ANN) == "Waiver Wolves"


@pytest.mark.parametrize("presser", [BOB, CAROL, replace(ADMIN, server="2")])
def test_nobody_else_can_approve(demo_app, request_buttons, presser):
    with pytest.raises(InputError):
        press(demo_app, request_buttons[0], presser)
    assert team_of(demo_app, BOB) is None


def test_a_declined_request_stays_closed(demo_app, request_buttons):
    approve, decline = request_buttons
    press(demo_app, decline, ANN)
    with pytest.raises(InputError, match="no longer open"):
        press(demo_app, approve, ANN)


def test_an_old_button_does_not_approve_a_newer_request(demo_app, request_buttons):
    ask(demo_app, "team link", CAROL, team="3")
    ask(demo_app, "team link", BOB, team="3")
    with pytest.raises(InputError, match="no longer open"):
        press(demo_app, request_buttons[0], ADMIN)


def test_help_lists_only_what_the_caller_can_do(app):
    said = text_of(ask(app, "help", ANN))
    assert "Ask the commissioner" in said
    assert "/trade check" not in said
    assert "/admin sync" not in said


def test_teams_of_one_name_are_told_apart():
    teams = [Team(1, "Ja'Marr Fans"), Team(2, "Twins"), Team(3, "Twins", managers=("Zed",))]
    assert find_team(teams, "ja\u2019marr fans").id == 1
    assert find_team(teams, "zed").id == find_team(teams, "Twins (#3)").id == 3
    with pytest.raises(InputError, match=r"Twins \(#2\) or Twins \(#3\)"):
        find_team(teams, "twins")
