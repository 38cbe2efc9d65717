"""No slip of an admin's shows the teams' secret keepers."""

from datetime import UTC, datetime

import pytest

from analytics.errors import InputError
from bot.commands.context import Context
from bot.replies.packing import unpack
from bot.snapshot.keepers import keeper_deadline, visible_declarations
from storage.store import outbox
from testbed.asking import ADMIN, GENERAL, ask, press, text_of
from testbed.draft_night import manager, without_platform_keepers


@pytest.fixture
def declared(league_app, service, clock):
    """On 10 August, team 1 has a keeper who is secret until the 25th."""
    without_platform_keepers(service)
    ask(league_app, "admin sync")
    ask(league_app, "admin rules", keepers=3, deadline="Aug 25 8pm", confirm=True)
    star = ask(league_app, "keepers suggest", manager(1)).data["players"][0]
    ask(league_app, "keepers declare", manager(1), players=star["name"])
    clock.now = datetime(2027, 8, 10, 12, tzinfo=UTC)
    return league_app


def is_secret(app):
    return not ask(app, "keepers list", manager(2)).data["keepers"]


def posts(app):
    waiting = [post for post in outbox.unsent_posts(app.store) if post.member is None]
    return [(post.channel, unpack(outbox.body_of(app.store, post)).headline) for post in waiting]


@pytest.mark.parametrize(
    ("typed", "question"),
    [
        ("1/9", "January 9 or September 1"),
        ("01.09.2027 8pm", "January 9 or September 1"),
        ("9-1-27", "September 1 or January 9"),
        ("Aug 30 8:00", "8am or 8pm"),
    ],
)
def test_a_date_with_two_meanings_is_asked_about(demo_app, typed, question):
    with pytest.raises(InputError, match=question):
        ask(demo_app, "admin rules", deadline=typed, zone="London")


@pytest.mark.parametrize(
    ("typed", "day"),
    [("2027-09-01 08:00", (9, 1)), ("1 Sep 8am", (9, 1)), ("25/8", (8, 25)), ("9/9", (9, 9))],
)
def test_a_date_with_one_meaning_is_read(demo_app, typed, day):
    ask(demo_app, "admin rules", deadline=typed, zone="UTC")
    deadline = keeper_deadline(Context(demo_app, ADMIN).snapshot)
    assert (deadline.month, deadline.day) == day


@pytest.mark.parametrize("typed", ["now", "Jan 9"])
def test_a_deadline_in_the_past_waits_for_a_confirmation_and_is_posted(declared, typed):
    question = ask(declared, "admin rules", deadline=typed, confirm=True)
    assert is_secret(declared) and not posts(declared)
    press(declared, question.actions[0])
    assert not is_secret(declared)
    ((channel, news),) = posts(declared)
    assert channel == GENERAL.id and news.startswith("Commish closed keepers early")


def test_an_earlier_deadline_is_confirmed_and_a_later_one_is_not(declared, clock):
    question = ask(declared, "admin rules", deadline="Aug 11")
    assert keeper_deadline(Context(declared, ADMIN).snapshot).day == 26
    ask(declared, "admin rules", deadline="Aug 30")
    assert not posts(declared)
    with pytest.raises(InputError, match="changed since"):
        press(declared, question.actions[0])
    ask(declared, "admin rules", deadline="Aug 11", reveal=True)
    assert "August 11" in posts(declared)[0][1] and is_secret(declared)


def test_lifting_the_deadline_is_no_way_round(declared):
    ask(declared, "admin rules", deadline="none")
    ask(declared, "admin rules", deadline="now")
    assert is_secret(declared)


def test_starting_the_draft_shows_keepers_only_when_confirmed(declared):
    ask(declared, "admin rules", deadline="none")
    order = ",".join(str(team.id) for team in Context(declared, ADMIN).league.current.teams)
    with pytest.raises(InputError, match="secret keepers"):
        ask(declared, "admin draft", order=order)
    assert is_secret(declared)
    reply = ask(declared, "admin draft", order=order, confirm=True)
    assert "Keepers are now final" in text_of(reply) and not is_secret(declared)


def test_a_snapshot_holds_only_the_declarations_that_its_viewer_may_see(declared, clock):
    own, rival = (Context(declared, manager(team)).snapshot for team in (1, 2))
    assert list(visible_declarations(own)) == [1]
    assert visible_declarations(own.public()) == {}
    (player,) = visible_declarations(own)[1]
    assert visible_declarations(rival) == {}
    assert repr(player) not in repr(rival.parts)
    clock.now = datetime(2027, 8, 27, tzinfo=UTC)
    assert visible_declarations(Context(declared, manager(2)).snapshot) == {1: [player]}


@pytest.mark.parametrize(
    ("command", "key"), [("draft suggest", "suggestions"), ("draft board", "players")]
)
def test_a_secret_keeper_changes_only_his_own_teams_draft(declared, command, key):
    def listed(team):
        return ask(declared, command, manager(team)).data[key]

    own, rival = listed(1), listed(2)
    ask(declared, "keepers declare", manager(1), players="none")
    assert listed(1) != own
    assert listed(2) == rival
