"""A connected league from Python."""

import pytest

from analytics.errors import InputError
from bot.api import open_league
from testbed.asking import SERVER, ask


@pytest.fixture
def league(demo_app, monkeypatch):
    monkeypatch.setattr("bot.api.App", lambda _settings: demo_app)
    return open_league("demo", SERVER)


def test_its_tables_hold_what_the_commands_say(league, demo_app):
    records, odds = league.records(), league.odds()
    assert records.wins.sum() == records.losses.sum() > 0
    this_year = records.loc[league.snapshot().league.current.year]
    assert this_year.wins.to_dict() == odds.wins.to_dict()
    told = ask(demo_app, "league odds").data["teams"]
    assert odds.title.to_dict() == {team["id"]: team["title"] for team in told}
    assert league.pick_values()["mean"].is_monotonic_decreasing


def test_a_command_is_asked_for_a_team(league):
    name = league.snapshot().league.current.team(3).name
    assert name in league.ask("week matchup", team=3).headline


def test_mistakes_are_named(league):
    with pytest.raises(InputError, match="no command"):
        league.ask("league oods")
    with pytest.raises(InputError, match="no option gives"):
        league.ask("trade check", gives="1", get="2")
    with pytest.raises(InputError, match="does not name one connected league"):
        open_league("another", SERVER)
