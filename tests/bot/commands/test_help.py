"""/help."""

from dataclasses import replace

from bot.commands.catalog import COMMANDS, GROUP_QUESTIONS, GROUPS
from bot.commands.catalog.types import Question
from testbed.asking import ANN, ask
from testbed.generated import LEAGUE


def listed(app, caller=ANN):
    return set(ask(app, "help", caller).data["commands"])


def test_each_command_stands_once_under_a_question(demo_app):
    assert GROUP_QUESTIONS.keys() >= GROUPS.keys()
    reply = ask(demo_app, "help")
    under = {field.name: field.text.split(", ") for field in reply.fields}
    assert sorted(name[1:] for names in under.values() for name in names) == sorted(
        reply.data["commands"]
    )
    assert "/week lineup" in under[Question.START.value]
    assert f"/week lineup: {COMMANDS['week lineup'].help}" in reply.details


def test_in_season_it_leaves_out_the_draft_and_what_the_caller_has_done(demo_app):
    assert {"week lineup", "trade find", "team link"} <= listed(demo_app)
    assert not {"draft suggest", "draft pick", "team unlink", "admin sync"} & listed(demo_app)
    assert {"team link", "team unlink"} & listed(demo_app, replace(ANN, team="3")) == {
        "team unlink"
    }


def test_it_follows_the_leagues_rules_and_calendar(league_app, service):
    league = service.replies[LEAGUE]
    league["settings"] |= {"best_ball": 1, "trade_deadline": 2, "type": 2}
    ask(league_app, "admin sync")
    assert not {"week lineup", "trade find", "keepers suggest"} & listed(league_app)
    assert "week matchup" in listed(league_app)
    league["status"] = "complete"
    ask(league_app, "admin sync")
    assert "week matchup" not in listed(league_app)
    assert {"draft mock", "trade check", "week recap"} <= listed(league_app)
