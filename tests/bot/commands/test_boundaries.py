"""Every command and button, tried by those who must get nothing from it."""

from contextlib import suppress
from dataclasses import replace

import pytest

from analytics.errors import InputError
from bot.commands.catalog import BUTTONS, COMMANDS
from bot.commands.catalog.types import Access, Audience
from bot.commands.context import Context, Member
from bot.commands.dispatch import complete
from bot.posts.weekly import weekly_post
from bot.replies.reply import File
from storage.store.links import links_of
from testbed.asking import ADMIN, ANN, BOB, GENERAL, ask, press, text_of
from testbed.draft_night import best_players, without_platform_keepers
from testbed.generated import LEAGUE_ID
from tests.support.posting import Bot

CAROL = replace(BOB, member="103", name="Carol")
STRANGER = replace(ADMIN, server="2", member="200", name="Stranger")
# Between them these show all that is stored for a member.
OF_ANN = ("team alerts", "keepers list", "draft suggest", "dfs lineups", "help")


def options_for(command):
    """Whatever it requires, aimed at Ann's team."""
    samples = {
        "text": "3",
        "file": File("standings.csv", b"Rank,Points\n1,100\n"),
        "member": Member(ANN.member, ANN.name),
    }
    given = {each.parameter: samples[each.kind] for each in command.options if each.required}
    return given | ({"get": "4"} if "get" in given else {})


def chosen_from(action):
    return [GENERAL] if action.lists_channels else [value for value, _ in action.choices[2:3]]


def contents(app):
    return {table.name: list(table.rows) for table in app.store.db.tables if table.name != "fits"}


@pytest.fixture
def buttons(league_app, service, clock):
    """One of each, from a league in which Ann (team 3) has private business. Bob has team 4."""
    app = league_app
    without_platform_keepers(service)
    Bot(app, clock, service).trade("2026-11-10 12:00")
    ask(app, "admin sync")
    ask(app, "team link", ANN, team="3")
    ask(app, "team link", BOB, team="4")
    ask(app, "team alerts", ANN, lineup="on", draft="on")
    guide = ask(app, "admin connect", league=LEAGUE_ID)
    replies = [guide, press(app, guide.actions[2]), ask(app, "admin connect")]
    ask(app, "admin draft")
    ask(app, "draft pick", player=best_players(app)[40].name)
    replies += [ask(app, "admin draft", cancel=True)]
    press(app, replies[-1].actions[0])
    replies += [ask(app, "admin rules", keepers=3, deadline="Aug 25 8pm")]
    press(app, replies[-1].actions[0])
    replies += [ask(app, "keepers suggest", ANN)]
    press(app, replies[-1].actions[0], ANN)
    replies += [ask(app, "draft mock", ANN)]
    replies += [press(app, replies[-1].actions[0], ANN)]
    replies += [ask(app, "admin rules", deadline="now")]
    replies += [ask(app, "trade review", vote=True)]
    press(app, replies[-1].actions[0], ANN)
    replies += [ask(app, "team link", CAROL, team="3"), ask(app, "admin disconnect")]
    replies += [ask(app, "admin post"), weekly_post(Context(app, ADMIN).snapshot)]
    replies += [press(app, replies[-1].actions[0], ANN)]
    actions = [action for reply in replies for action in reply.actions]
    assert {action.button for action in actions} == BUTTONS.keys()
    return actions


def test_what_is_for_admins_or_for_one_member_is_declared_so():
    for name, command in COMMANDS.items():
        assert (command.access is Access.ADMIN) == name.startswith("admin "), name
        if name.startswith(("dfs ", "keepers ")) or name in ("league scorecard", "admin export"):
            assert command.audience is Audience.ASKER_ONLY, name
        elif name.endswith(("suggest", "check", "find", "mock", "lineup", "waivers", "matchup")):
            assert command.audience is not Audience.CHANNEL, name
    for name in ("my-advice", "more-advice", "keeper-declare", "trade-vote"):
        assert BUTTONS[name].audience is Audience.ASKER_ONLY


def test_nobody_gets_past_their_own_rights_team_or_server(league_app, buttons):
    app, before = league_app, contents(league_app)

    for command in (each for each in COMMANDS.values() if each.access is Access.ADMIN):
        with pytest.raises(InputError, match="Manage Server"):
            ask(app, command.name, BOB, **options_for(command))
        assert not any(complete(Context(app, BOB), command, each, "") for each in command.options)
    for action in (each for each in buttons if BUTTONS[each.button].access is Access.ADMIN):
        with pytest.raises(InputError, match="Manage Server"):
            press(app, action, BOB, *chosen_from(action))
    assert contents(app) == before

    # Another server's admin, who even knows the league's id.
    seen = []
    for stranger in (STRANGER, replace(STRANGER, league=LEAGUE_ID)):
        for command in COMMANDS.values():
            try:
                seen.append(text_of(ask(app, command.name, stranger, **options_for(command))))
            except InputError as refusal:
                seen.append(str(refusal))
            for option in command.options:
                seen += complete(Context(app, stranger), command, option, "")
    for action in (each for each in buttons if each.button != "connect-demo"):
        with pytest.raises(InputError) as refused:
            press(app, action, STRANGER, *chosen_from(action))
        seen.append(str(refused.value))
    league = Context(app, ANN).league
    secrets = [league.name, "Ann", *(team.name for team in league.current.teams)]
    assert [secret for secret in secrets if secret in "\n".join(seen)] == []
    assert contents(app)["seasons"] == before["seasons"]

    # Bob, with every button of Ann's in his hands.
    anns = [answer(app, name, ANN) for name in OF_ANN]
    for action in (each for each in buttons if BUTTONS[each.button].access is Access.MEMBER):
        with suppress(InputError):
            reply = press(app, action, BOB, *chosen_from(action))
            assert action.button == "link-menu" or "Hail Marys" not in reply.headline
    members = [each for each in COMMANDS.values() if each.access is Access.MEMBER]
    for command in sorted(members, key=lambda each: each.name == "team unlink"):
        with suppress(InputError):
            ask(app, command.name, BOB, **options_for(command))
    assert [answer(app, name, ANN) for name in OF_ANN] == anns
    linked = links_of(app.store, Context(app, ANN).entry.id)
    assert [link.member_name for link in linked if link.team == 3] == ["Ann"]
    assert press(app, vote_count(buttons), ANN).data["votes"] == {
        "for": 1,
        "against": 1,
        "teams": 10,
    }


def answer(app, command, caller):
    try:
        return text_of(ask(app, command, caller))
    except InputError as refusal:
        return str(refusal)


def vote_count(buttons):
    return next(action for action in buttons if action.argument.endswith(" count"))
