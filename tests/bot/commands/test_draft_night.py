from dataclasses import replace
from datetime import timedelta

import pytest

from analytics.draft.merging import on_the_clock
from analytics.errors import InputError
from bot.background.draft_watch import DraftWatch
from bot.commands.catalog import COMMANDS
from bot.commands.context import Context
from bot.commands.dispatch import complete
from bot.replies.packing import unpack
from bot.snapshot.keepers import keeper_costs
from storage.store import outbox
from testbed.asking import ADMIN, ANN, ask, press, text_of
from testbed.draft_night import (
    DRAFT,
    best_players,
    feed_pick,
    manager,
    seen_by,
    settle,
    without_platform_keepers,
)
from testbed.generated import LEAGUE, NOW

ORDER = ",".join(map(str, range(1, 13)))


@pytest.fixture
def redraft(league_app, service):
    without_platform_keepers(service)
    ask(league_app, "admin sync")
    return league_app


def board(app):
    return {pick.number: pick.player for pick in seen_by(app)[1].picks}


def test_only_the_team_on_the_clock_or_an_admin_records_and_undoes(redraft):
    first, second, *_ = best_players(redraft)
    with pytest.raises(InputError, match="No draft is under way"):
        ask(redraft, "draft pick", manager(1), player=first.name)
    ask(redraft, "admin draft", order=ORDER)
    for caller, problem in ((manager(2), "is on the clock"), (ANN, "which team is yours")):
        with pytest.raises(InputError, match=problem):
            ask(redraft, "draft pick", caller, player=first.name)
    made = ask(redraft, "draft pick", manager(1), player=first.name.lower())
    assert made.data["on_the_clock"]["team"] == 2 and "at 1.01" in made.headline
    with pytest.raises(InputError, match="Fourth and Wrong already has"):
        ask(redraft, "draft pick", manager(2), player=first.name)
    with pytest.raises(InputError, match="only it or an admin"):
        ask(redraft, "draft undo", manager(2))
    command = COMMANDS["draft pick"]
    assert not complete(Context(redraft, ANN), command, command.options[0], first.name)
    assert complete(Context(redraft, ANN), command, command.options[0], second.name[:-1])

    ask(redraft, "draft pick", player=second.name)
    ask(redraft, "draft undo", manager(2))
    assert board(redraft) == {1: first.id}
    ask(redraft, "draft undo")
    with pytest.raises(InputError, match="left to take back"):
        ask(redraft, "draft undo")


def test_a_failed_first_pick_starts_nothing(redraft):
    with pytest.raises(InputError, match="can't find"):
        ask(redraft, "draft pick", player="Zzyzx")
    assert seen_by(redraft)[1].status == "pre_draft"


def test_the_clock_passes_over_keepers(demo_app):
    ask(demo_app, "admin rules", confirm=True)
    kept = board(demo_app)
    for _ in range(30):
        assert ask(demo_app, "draft pick", player="nobody").data["pick"] not in kept
    assert kept.items() <= board(demo_app).items() and min(kept) < 30
    with pytest.raises(InputError, match="already has"):
        ask(demo_app, "draft pick", player=seen_by(demo_app)[1].picks[-1].name)


def test_a_draft_that_the_platform_lacks_runs_to_its_end_and_into_history(redraft, service):
    listed = service.replies[f"{LEAGUE}/drafts"].pop(0)
    ask(redraft, "admin sync")
    for order, problem in ((None, "not drawn"), ("1,2", "lacks"), (f"{ORDER},1", "more than once")):
        with pytest.raises(InputError, match=problem):
            ask(redraft, "admin draft", order=order)
    ask(redraft, "admin draft", order=ORDER, rounds=3, reversal=True)
    players = best_players(redraft)[:36]
    teams = [ask(redraft, "draft pick", player=player.name).data["team"] for player in players]
    assert teams == [*range(1, 13), *range(12, 0, -1), *range(12, 0, -1)]
    season, draft = seen_by(redraft)
    assert draft.status == "complete" and len(season.team(1).players) == 3
    assert "Fourth and Wrong" in text_of(ask(redraft, "draft grades"))
    with pytest.raises(InputError, match="Every pick"):
        ask(redraft, "draft pick", player="nobody")
    with pytest.raises(InputError, match="already on the board"):
        ask(redraft, "admin draft", style="linear")

    listed["status"] = "complete"
    service.replies[f"{LEAGUE}/drafts"].insert(0, listed)
    ask(redraft, "admin sync")
    assert Context(redraft, ADMIN).league.current.drafts[0].picks == draft.picks


def test_cancelling_asks_first_and_an_old_button_spares_newer_picks(redraft):
    ask(redraft, "draft pick", player="nobody")
    old = ask(redraft, "admin draft", cancel=True)
    ask(redraft, "draft pick", player="nobody")
    again = press(redraft, old.actions[0])
    assert len(board(redraft)) == 2
    press(redraft, again.actions[0])
    assert (board(redraft), seen_by(redraft)[1].status) == ({}, "pre_draft")


def test_an_auction_keeps_count_of_the_money(redraft):
    first, second, *_ = best_players(redraft)
    ask(redraft, "admin draft", style="auction", budget=100)
    assert "for $70" in ask(redraft, "draft pick", manager(5), player=first.name, price=70).headline
    for options, problem in (
        ({}, "Add the price"),
        ({"price": 31}, r"only \$30 left"),
        ({"price": 1, "buyer": "6"}, "or an admin"),
    ):
        with pytest.raises(InputError, match=problem):
            ask(redraft, "draft pick", manager(5), player=second.name, **options)
    assert ask(redraft, "draft pick", player=second.name, price=31, buyer="6").data["team"] == 6


def test_the_feed_overrules_picks_recorded_by_hand(redraft, service):
    a, b, c, d, *_ = best_players(redraft)
    service.replies[DRAFT]["status"] = "drafting"
    teams = [ask(redraft, "draft pick", player=player.name).data["team"] for player in (a, b, c)]
    feed_pick(service, 1, teams[0], b.id)
    ask(redraft, "admin sync")
    assert board(redraft) == {1: b.id, 3: c.id}
    assert on_the_clock(*seen_by(redraft))[0] == 2
    feed_pick(service, 2, teams[1], a.id)
    feed_pick(service, 3, teams[2], d.id)
    with pytest.raises(InputError, match="undone there"):
        ask(redraft, "draft undo")
    assert board(redraft) == {1: b.id, 2: a.id, 3: d.id}


def test_a_draft_is_noticed_at_its_start_and_followed_with_few_calls(
    redraft, service, server, clock
):
    service.replies[DRAFT]["start_time"] = int(1000 * (NOW + timedelta(hours=1)).timestamp())
    ask(redraft, "admin sync")
    watch = DraftWatch(redraft)

    def calls_in(seconds):
        server.requests.clear()
        for _ in range(seconds // 3):
            clock.now += timedelta(seconds=3)
            watch.turn()
            settle(redraft)
        return [request.removeprefix(DRAFT) for request in server.requests]

    assert calls_in(60) == []
    clock.now = NOW + timedelta(hours=1)
    assert calls_in(60) == ["", ""]
    service.replies[DRAFT]["status"] = "drafting"
    service.replies[f"{DRAFT}/picks"] = []
    calls_in(30)
    assert seen_by(redraft)[1].status == "drafting"
    assert sorted(calls_in(60)) == ["", *["/picks"] * 4, "/traded_picks"]

    first, other = seen_by(redraft)[1].order[1], seen_by(redraft)[1].order[5]
    service.replies[f"{DRAFT}/traded_picks"] = [
        {"season": "2027", "round": 1, "roster_id": first, "owner_id": other}
    ]
    calls_in(60)
    assert on_the_clock(*seen_by(redraft))[1].id == other
    feed_pick(service, 1, other, best_players(redraft)[0].id)
    calls_in(15)
    assert len(board(redraft)) == 1
    service.replies[DRAFT]["status"] = "complete"
    calls_in(60)
    assert Context(redraft, ADMIN).league.current.open_draft is None and calls_in(60) == []


def test_nobody_hears_of_his_turn_while_sleeper_waits_for_a_declared_keeper(redraft, service):
    ask(redraft, "admin rules", keepers=1, flat_round=1, first_rounders=True, confirm=True)
    context, order = Context(redraft, ADMIN), seen_by(redraft)[1].order
    first, second = (replace(manager(order[column]), team=None) for column in (1, 2))
    for member, team in ((first, order[1]), (second, order[2])):
        ask(redraft, "team link", member, team=str(team))
        ask(redraft, "team alerts", member, draft="on")
    roster, costs = context.league.current.team(order[1]).players, keeper_costs(context.snapshot)
    kept = next(p for p in best_players(redraft) if p.id in roster and p.id in costs)
    ask(redraft, "keepers declare", first, players=kept.name)
    service.replies[DRAFT]["status"] = "drafting"
    service.replies[f"{DRAFT}/picks"] = []

    def told():
        ask(redraft, "admin sync")
        DraftWatch(redraft).turn()
        settle(redraft)
        posts = outbox.unsent_posts(redraft.store)
        return {p.member: unpack(outbox.body_of(redraft.store, p)).headline for p in posts}

    assert list(alerts := told()) == [first.member]
    assert alerts[first.member].endswith(f"at 1.01. Take your keeper, {kept.name}.")
    feed_pick(service, 1, order[1], kept.id)
    assert "at 1.02." in told()[second.member]
