"""The generated league's games all start on Sunday, 15 November at 18:00 UTC."""

import pytest

from analytics.errors import InputError
from bot.commands.context import Context
from testbed.asking import ANN, BOB, ask, text_of


def rule_out(bot, team, seat):
    player = bot.service.replies["v1/players/nfl"][bot.roster(team)["starters"][seat]]
    player["injury_status"] = "Out"
    return f"Check your lineup: {player['first_name']} {player['last_name']} is out."


@pytest.fixture
def bot(bot):
    # Nobody on either team is out or on bye.
    for manager, team in ((ANN, "3"), (BOB, "4")):
        ask(bot.app, "team link", manager, team=team)
    return bot


def test_a_late_scratch_is_told_once_and_only_to_who_asked(bot):
    ask(bot.app, "team alerts", ANN, lineup="on")
    bot.at("2026-11-15 16:00")
    first = rule_out(bot, 3, 0)
    rule_out(bot, 4, 0)
    bot.at("2026-11-15 16:40")
    assert bot.arrived == []
    bot.at("2026-11-15 16:45")
    second = rule_out(bot, 3, 1)
    for moment in ("16:46", "17:30", "17:59"):
        bot.at(f"2026-11-15 {moment}")
    rule_out(bot, 3, 2)
    bot.at("2026-11-15 18:30")
    assert [(post.member, reply.headline) for post, reply in bot.arrived] == [
        (ANN.member, first),
        (ANN.member, second),
    ]


def test_injuries_are_not_fetched_for_nobody(bot):
    ask(bot.app, "team alerts", ANN, lineup="on", draft="on")
    assert ask(bot.app, "team alerts", ANN, lineup="off").data["alerts"] == {
        "lineup": False,
        "draft": True,
    }
    ask(bot.app, "team alerts", BOB, lineup="on")
    ask(bot.app, "team unlink", BOB)
    nfl = Context(bot.app, ANN).nfl
    before = nfl.last_fetched("players")
    bot.at("2026-11-15 17:00")
    assert nfl.last_fetched("players") == before
    with pytest.raises(InputError, match="which team is yours"):
        ask(bot.app, "team alerts", BOB, lineup="on")


def test_a_closed_inbox_is_not_tried_again_and_is_explained(bot):
    ask(bot.app, "team alerts", ANN, lineup="on")
    rule_out(bot, 3, 0)
    bot.closed_inboxes.add(ANN.member)
    bot.at("2026-11-15 17:00")
    bot.closed_inboxes.clear()
    bot.at("2026-11-15 17:05")
    assert bot.arrived == []
    assert "did not reach you. Allow direct" in text_of(ask(bot.app, "team alerts", ANN))
