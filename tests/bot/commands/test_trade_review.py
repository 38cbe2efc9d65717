"""/trade review, its vote, and verdicts in hindsight."""

from dataclasses import replace
from datetime import timedelta

import pytest

from analytics.errors import InputError
from analytics.league.nfl import NflData
from analytics.league.scoring import StatLines
from analytics.trades import past
from analytics.trades.completed import completed_trades
from bot.app import App
from bot.background.trade_imbalance import start_weighing
from bot.commands.context import Caller, Context
from bot.commands.trade.completed import complete_trade as suggest
from bot.posts.trades import review_post
from bot.snapshot.hindsight import verdicts_in_hindsight
from bot.snapshot.past_trade import case_of
from storage.store.links import Link, save_link
from storage.store.nfl import save_nfl
from storage.store.verdicts import gaps_of
from testbed.asking import ADMIN, ANN, BOB, SERVER, ask, press, text_of
from testbed.generated import LEAGUE, NOW
from testbed.recordings import needs_recordings
from tests.support.trades import complete_trade, fitted_homes, ranked  # noqa: F401

JUST_NOW, WEEK_6 = NOW - timedelta(hours=1), NOW - timedelta(weeks=4)


def lopsided(app, service, week=10, time=JUST_NOW):
    """Team 1 gets team 2's star."""
    context = Context(app, ADMIN)
    moved = {p for move in context.league.current.transactions for p in move.adds}
    star, spare = ([p for p in ranked(app, team) if p.id not in moved] for team in (2, 1))
    complete_trade(service, week, time, (star[0].id, 2, 1), (spare[-1].id, 1, 2))
    return star[0], spare[-1]


def synced(app):
    ask(app, "admin sync")
    return Context(app, ADMIN)


def link(app, caller, team):
    save_link(app.store, Link(Context(app, ADMIN).entry.id, caller.member, caller.name, team))


def test_the_latest_trade_reads_as_its_check_did_and_then_never_changes(league_app, service, clock):
    star, spare = lopsided(league_app, service)
    reply = ask(league_app, "trade review", BOB)
    first, second = reply.data["teams"]
    assert reply.headline.startswith(f"Lopsided, in favour of {first['name']}")
    assert (reply.data["verdict"], reply.data["favours"]) == ("lopsided", 1)
    assert first["points"]["total"] > 0 > second["points"]["total"]
    assert reply.data["trades_compared"] == 15
    assert "veto" not in text_of(reply).lower() and "stood in" not in text_of(reply)
    undoing = ask(league_app, "trade check", give=star.name, get=spare.name).data["teams"]
    assert undoing[0]["points"]["total"] == pytest.approx(-first["points"]["total"], abs=0.02)

    clock.now += timedelta(days=30)
    service.replies[f"{LEAGUE}/rosters"][0]["players"].remove(star.id)
    assert ask(league_app, "trade review", ANN) == reply
    nobody = Context(league_app, Caller(SERVER, "", ""))
    assert (
        review_post(nobody.store, nobody.snapshot, completed_trades(nobody.league)[-1].move)
        == reply
    )
    assert ask(league_app, "trade review", trade=suggest(nobody, star.name)[0]) == reply


def test_a_review_says_how_often_luck_overturns_it(demo_app):
    reply = ask(demo_app, "trade review")
    behind = min(reply.data["teams"], key=lambda team: team["win_probability"])
    assert f"in {behind['win_probability']:.0%} of seasons" in text_of(reply)
    assert "invented" in reply.notes[-1]


def test_a_completed_trade_shows_no_cut_that_was_not_made(league_app, service):
    two = [(player.id, 2, 1) for player in ranked(league_app, 2)[:3]]
    complete_trade(service, 10, JUST_NOW, *two, (ranked(league_app, 1)[0].id, 1, 2))
    reply = ask(league_app, "trade review")
    assert [team["drops"] for team in reply.data["teams"]] == [[], []]
    assert " cut " not in text_of(reply)


def test_trades_weighed_in_the_background_leave_a_review_none_to_weigh(demo_app):
    entry = Context(demo_app, ADMIN).entry
    start_weighing(demo_app, entry).wait()
    weighed = gaps_of(demo_app.store, entry.id)
    assert ask(demo_app, "trade review").data["trades_compared"] == len(weighed) - 1 >= 5
    assert gaps_of(demo_app.store, entry.id) == weighed


def test_an_old_trade_is_judged_on_its_own_rosters_and_without_later_news(league_app, service):
    then = {
        side["roster_id"]: set(side["players_points"])
        for side in service.replies[f"{LEAGUE}/matchups/5"]
    }
    star, _ = lopsided(league_app, service, 6, WEEK_6 - timedelta(days=1))
    context = synced(league_app)
    trade = completed_trades(context.league)[-1]

    def state():
        return case_of(Context(league_app, ADMIN).snapshot, trade).pricing.state

    before = state()
    assert before.weeks.start == 6
    assert {team.id: set(team.players) for team in before.season.teams} == then
    assert {team.wins + team.losses + team.ties for team in before.season.teams} == {5}
    boom = StatLines.of({star.id: {"rec_yd": 900, "gp": 1}})
    later = {(2026, week): boom for week in range(6, 11)}
    save_nfl(league_app.store, NflData(stats=later, projections=later), NOW)
    assert state().outlooks == before.outlooks
    assert "were not kept" in text_of(ask(league_app, "trade review"))


def test_hindsight_counts_what_the_players_scored_as_starters(league_app, service):
    star, _ = lopsided(league_app, service, 6, WEEK_6)
    for week in range(6, 10):
        side = next(s for s in service.replies[f"{LEAGUE}/matchups/{week}"] if s["roster_id"] == 1)
        side["starters"][1], side["players_points"][star.id] = star.id, 30
    context = synced(league_app)
    assert verdicts_in_hindsight(context.snapshot) == []
    expected = ask(league_app, "trade review").data["gap"]
    (found,) = verdicts_in_hindsight(context.snapshot)
    free = case_of(context.snapshot, completed_trades(context.league)[-1]).pricing.state.stand_ins
    winner, loser = found.sides
    assert (winner.team, found.weeks, found.has_held) == (1, 4, True)
    assert winner.expected == pytest.approx(expected, abs=0.01)
    assert winner.so_far == -loser.so_far == pytest.approx(4 * (30 - free[star.position]), abs=0.01)


def test_three_teams_are_all_weighed_and_none_of_them_votes(league_app, service):
    moves = [(ranked(league_app, team)[team].id, team, team % 3 + 1) for team in (1, 2, 3)]
    complete_trade(service, 10, JUST_NOW, *moves)
    reply = ask(league_app, "trade review", vote=True)
    assert [team["id"] for team in reply.data["teams"]] == [1, 2, 3]
    assert all(team["title"] for team in reply.data["teams"])
    assert reply.data["votes"]["teams"] == 9


def test_typed_sides_read_the_same_either_way_round_whoever_asks(demo_app):
    one, two = ranked(demo_app, 1)[0].name, ranked(demo_app, 2)[3].name
    reply = ask(demo_app, "trade review", replace(ANN, team="7"), give=one, get=f"{two}, 2028 1st")
    assert [team["id"] for team in reply.data["teams"]] == [1, 2]
    assert ask(demo_app, "trade review", BOB, give=f"'28 first + {two}", get=one) == reply
    with pytest.raises(InputError, match="both give and get"):
        ask(demo_app, "trade review", give=one)
    with pytest.raises(InputError, match="who is trading"):
        ask(demo_app, "trade review", give=one, get="2028 1st", vote=True)
    with pytest.raises(InputError, match="fits no trade"):
        ask(demo_app, "trade review", trade="999")


def test_a_team_has_one_vote_which_survives_a_restart(league_app, service, clock):
    lopsided(league_app, service)
    with pytest.raises(InputError, match="Only the commissioner"):
        ask(league_app, "trade review", ANN, vote=True)
    assert not ask(league_app, "trade review").actions
    link(league_app, ADMIN, 1)
    stand, object_, count = ask(league_app, "trade review", vote=True).actions
    with pytest.raises(InputError, match="which team is yours"):
        press(league_app, stand, ANN)
    with pytest.raises(InputError, match="part of this trade"):
        press(league_app, stand, ADMIN)
    with pytest.raises(InputError, match="no longer connected"):
        press(league_app, count, replace(ANN, server="another"))

    link(league_app, ANN, 5)
    link(league_app, BOB, 5)
    assert press(league_app, stand, ANN).data["votes"] == {"for": 1, "against": 0, "teams": 10}
    with App(league_app.settings, clock=clock) as restarted:
        assert "now objects" in press(restarted, object_, BOB).headline
        for member in (ANN, ADMIN):
            link(restarted, member, 6)
            with pytest.raises(InputError, match="for another team"):
                press(restarted, stand, member)
        again = ask(restarted, "trade review", vote=True)
    assert again.data["votes"] == {"for": 0, "against": 1, "teams": 10}


@needs_recordings
def test_recorded_trades_are_undone_to_rosters_that_could_make_them(recorded):
    seen = 0
    for each in recorded.values():
        for trade in completed_trades(each.league):
            season, move = trade.season, trade.move
            week = past.week_of(season, move, each.nfl.games(season.year))
            rosters = past.rosters_before(season, move, week)
            sides = past.sides_of(each.league, season, move)
            for part in ("players", "picks"):
                given, got = (
                    [item for side in sides for item in getattr(getattr(side, way), part)]
                    for way in ("gives", "gets")
                )
                assert sorted(map(repr, given)) == sorted(map(repr, got))
            assert all(set(side.gives.players) <= set(rosters[side.team]) for side in sides)
            seen += 1
    assert seen > 600
