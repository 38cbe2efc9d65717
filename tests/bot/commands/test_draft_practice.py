from dataclasses import replace

import pytest

from analytics.errors import InputError
from bot.app import App
from testbed.asking import ANN, ask, press
from testbed.draft_night import seen_by
from testbed.generated import LEAGUE_ID

ONE, TWO = replace(ANN, team="1"), replace(ANN, team="2")


def begin(app):
    return press(app, ask(app, "draft mock", ONE).actions[0], ONE)


def test_my_picks_end_in_a_grade_and_the_real_draft_is_untouched(demo_app):
    before, screen, chosen = seen_by(demo_app, ONE), begin(demo_app), []
    for _ in range(3):
        menu = screen.actions[0]
        assert len(menu.choices) == 25 and not set(chosen) & dict(menu.choices).keys()
        chosen.append(menu.choices[4][0])
        screen = press(demo_app, menu, ONE, chosen[-1])
    result = press(demo_app, screen.actions[2], ONE)
    picks = [pick["id"] for pick in result.data["picks"]]
    assert picks[:3] == chosen and len(set(picks)) == 26 - len(before[0].team(1).keepers)
    assert result.data["grade"] in "ABCDF" and seen_by(demo_app, ONE) == before


def test_wasting_picks_on_kickers_lowers_the_grade(demo_app):
    screen = begin(demo_app)
    sound = press(demo_app, screen.actions[2], ONE).data
    for _ in range(3):
        kickers = press(demo_app, screen.actions[1], ONE, "K")
        assert {player["position"] for player in kickers.data["players"]} == {"K"}
        screen = press(demo_app, kickers.actions[0], ONE, kickers.data["players"][0]["id"])
    wasted = press(demo_app, screen.actions[2], ONE).data
    assert wasted["edge"] < sound["edge"] - 100 and wasted["grade"] > sound["grade"]


def test_a_mock_survives_a_restart(league_app):
    menu = begin(league_app).actions[0]
    expected = press(league_app, menu, ONE, menu.choices[0][0])
    with App(league_app.settings, clock=league_app.now) as restarted:
        assert press(restarted, menu, ONE, menu.choices[0][0]) == expected


def test_a_mock_refuses_a_taken_player_another_team_and_a_draft_that_moved_on(league_app, service):
    first = begin(league_app).actions[0]
    taken = first.choices[0][0]
    menu = press(league_app, first, ONE, taken).actions[0]
    with pytest.raises(InputError, match="Choose another player"):
        press(league_app, menu, ONE, taken)
    with pytest.raises(InputError, match="another team's"):
        press(league_app, menu, TWO, menu.choices[0][0])
    service.replies[f"v1/draft/{LEAGUE_ID}2/picks"] = [
        {"pick_no": 1, "roster_id": 5, "player_id": taken}
    ]
    ask(league_app, "admin sync")
    with pytest.raises(InputError, match="real draft has changed"):
        press(league_app, menu, ONE, menu.choices[0][0])
