"""Work that requests share is never stale, and holds nobody's secrets."""

import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from datetime import timedelta

import pytest

from analytics.season.waivers import WaiverWire
from analytics.trades.search import TradeSearch
from bot.app import App
from bot.background import preparing
from bot.background.preparing import prepare_leagues
from bot.commands.context import Context
from bot.jobs.sync import sync_league
from bot.replies.reply import File
from bot.runtime.runner import StoppedError
from bot.runtime.shared_work import LEAGUES_KEPT, Results, SharedWork
from bot.snapshot.keepers import keeper_costs, visible_declarations
from bot.snapshot.past import before_week
from bot.snapshot.season import league_state
from bot.snapshot.shared import once_per_revision
from bot.snapshot.values import league_values
from storage.store.leagues import delete_league, save_league
from testbed.asking import ADMIN, ANN, BOB, ask, text_of
from testbed.draft_night import without_platform_keepers
from testbed.generated import LEAGUE

MANAGER = replace(ADMIN, team="3")
QUESTIONS = ("league odds", "week lineup", "player rankings", "team roster")


def snapshot_of(app, caller=MANAGER):
    return Context(app, caller).snapshot


def answers(app):
    replies = [ask(app, question, MANAGER) for question in QUESTIONS]
    return [(text_of(reply), reply.data) for reply in replies]


def afresh(app):
    with App(app.settings, clock=app.now) as other:
        return answers(other)


def star_of(app):
    snapshot = snapshot_of(app)
    return snapshot.nfl.players()[snapshot.my_team().starters[1]]


def swap_rosters(app, service):
    first, second = service.replies[f"{LEAGUE}/rosters"][2:4]
    for field in ("players", "starters"):
        first[field], second[field] = second[field], first[field]


def hurt_the_star(app, service):
    service.replies["v1/players/nfl"][star_of(app).id]["injury_status"] = "IR"
    app.now.now += timedelta(days=1)
    ask(app, "admin sync")


def halve_projections(app, service):
    for row in service.replies["projections/nfl/2026/10"][::3]:
        row["stats"] = {stat: value / 2 for stat, value in row["stats"].items()}
    app.now.now += timedelta(minutes=11)
    ask(app, "admin sync")


def rule_out_in_the_terminal(app, service):
    with App(app.settings, clock=app.now) as terminal:
        ask(terminal, "admin player", name=star_of(app).name, until="14")


def import_projections(app, service):
    upload = File("mine.csv", f"Player,Points\n{star_of(app).name},31".encode())
    ask(app, "admin import", file=upload, kind="projections", week=10)


@pytest.mark.parametrize(
    "change",
    [swap_rosters, hurt_the_star, halve_projections, rule_out_in_the_terminal, import_projections],
)
def test_after_a_change_every_answer_equals_a_fresh_one(league_app, service, change):
    before = answers(league_app)
    change(league_app, service)
    after = answers(league_app)
    assert [data for _, data in after] != [data for _, data in before]
    # The second time comes from shared work alone, and must still name what it rests on.
    assert after == answers(league_app) == afresh(league_app)


def test_a_sync_without_news_keeps_the_work(league_app, clock):
    values = league_values(snapshot_of(league_app))
    clock.now += timedelta(minutes=11)
    sync_league(league_app, snapshot_of(league_app).entry).wait()
    assert league_values(snapshot_of(league_app, replace(MANAGER, team="4"))) is values


def test_the_clock_alone_never_leaves_the_week_stale(league_app, clock, service):
    service.replies["v1/players/nfl"][star_of(league_app).id]["injury_status"] = "Out"
    clock.now += timedelta(days=1)
    ask(league_app, "admin sync")
    kickoffs = {game.kickoff for game in service.games if (game.season, game.week) == (2026, 10)}
    steps = (timedelta(days=-1), timedelta(), timedelta(hours=12))
    moments = {at + step for at in kickoffs for step in steps}
    seen = []
    for clock.now in sorted(moments | {at - timedelta(seconds=1) for at in moments}):
        snapshot = snapshot_of(league_app)
        shared = league_state(snapshot)
        fresh = league_state(replace(snapshot, league=replace(snapshot.league)))
        assert (shared.so_far, shared.players) == (fresh.so_far, fresh.players)
        seen.append((bool(shared.so_far.left), shared.players[star_of(league_app).id].injury))
    assert set(seen) == {(False, None), (False, "Out"), (True, "Out")}


def test_shared_work_sees_no_secret(league_app, service):
    without_platform_keepers(service)
    ask(league_app, "admin sync")
    ask(league_app, "admin rules", keepers=3, confirm=True)
    snapshot = snapshot_of(league_app)
    kept = next(p for p in snapshot.my_team().players if p in keeper_costs(snapshot))
    ask(league_app, "keepers declare", MANAGER, players=snapshot.nfl.players()[kept].name)
    snapshot = snapshot_of(league_app)
    assert once_per_revision(visible_declarations)(snapshot) == {}
    assert not snapshot.used.secret
    assert visible_declarations(snapshot).keys() == {3}


def test_an_earlier_week_shares_nothing_with_today(league_app):
    today = snapshot_of(league_app)
    weeks = league_state(today).weeks
    assert league_state(before_week(today, today.league.current, 4)).weeks.start == 4
    assert league_state(snapshot_of(league_app)).weeks == weeks


def test_preparing_reads_only_tables_whose_changes_are_counted(demo_app, monkeypatch):
    ask(demo_app, "admin rules", keepers=3, confirm=True)
    for question in ("picks curve", "picks history"):
        ask(demo_app, question)
    read, depth, get = set(), [], Results.get

    def watched(results, key, work_out):
        depth.append(isinstance(key, tuple))
        try:
            return get(results, key, work_out)
        finally:
            depth.pop()

    def note(action, table, *_):
        if action == sqlite3.SQLITE_READ and any(depth):
            read.add(table)
        return sqlite3.SQLITE_OK

    monkeypatch.setattr(Results, "get", watched)
    # A statement is authorized only when it is compiled, so none may be kept.
    connect = sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", lambda *a, **k: connect(*a, **k, cached_statements=0))
    with App(demo_app.settings, clock=demo_app.now) as app:
        app.store.db.conn.set_authorizer(note)
        prepare_leagues(app)
        answers(app)
    with closing(connect(demo_app.store.path)) as db:
        triggers = db.execute("SELECT tbl_name FROM sqlite_master WHERE type = 'trigger'")
        counted = {table for (table,) in triggers}
    assert {"nfl_feeds", "fits"} <= read <= counted | {"sqlite_master"}


def test_a_league_that_is_unreadable_or_has_just_gone_stops_no_others_preparing(
    demo_app, monkeypatch, caplog
):
    store, first, prepared = demo_app.store, snapshot_of(demo_app), []
    gone, unreadable, last = (save_league(store, s, first.league, first.now) for s in "abc")
    store.db.execute("UPDATE seasons SET body = '{}' WHERE league = ?", [unreadable.id])

    def prepare(snapshot):
        prepared.append(snapshot.entry.id)
        if snapshot.entry == first.entry:
            delete_league(store, gone)

    monkeypatch.setattr(preparing, "handler_hooks", lambda name: [prepare])
    prepare_leagues(demo_app)
    prepare_leagues(demo_app)
    assert prepared == [first.entry.id, last.id]
    assert caplog.messages == [f"League {unreadable.id} could not be read for preparing"]


def test_askers_at_once_wait_for_one_computation():
    results, began, runs = Results(), threading.Barrier(4), []

    def asker(number):
        began.wait()
        return results.get("odds", lambda: runs.append(number) or number)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(asker, range(4))) == runs * 4


def test_one_askers_cancelling_is_not_handed_to_the_next():
    def cancelled():
        raise StoppedError

    results = Results()
    with pytest.raises(StoppedError):
        results.get("odds", cancelled)
    assert results.get("odds", lambda: 7) == 7


def test_only_askers_push_a_league_out():
    shared = SharedWork()
    kept = [shared.results(league, (1,), None) for league in range(LEAGUES_KEPT + 1)]
    assert shared.results(LEAGUES_KEPT, (1,), None) is not kept[-1]
    shared.keep(0)
    shared.keep(LEAGUES_KEPT)
    assert shared.results(0, (1,), None) is kept[0]
    assert [league for league in range(LEAGUES_KEPT + 1) if not shared.is_kept(league)] == [1]


def test_a_slow_request_on_old_data_does_not_push_out_the_new():
    shared = SharedWork()
    new = shared.results(1, (2, 0), None)
    assert shared.results(1, (1, 0), None) is not new
    assert shared.results(1, (2, 0), None) is new


def test_linked_teams_are_prepared_one_a_round_and_get_the_fresh_answer(demo_app, monkeypatch):
    for question in ("picks curve", "picks history"):
        ask(demo_app, question)
    ask(demo_app, "team link", ANN, team="3")
    ask(demo_app, "team link", BOB, team="4")
    searched, find = [], TradeSearch.find
    monkeypatch.setattr(
        TradeSearch, "find", lambda s, *a, **k: searched.append(s.team) or find(s, *a, **k)
    )
    for expected in ([3], [3, 4], [3, 4]):
        prepare_leagues(demo_app)
        assert searched == expected
    prepared = [ask(demo_app, question, ANN).data for question in ("trade find", "draft suggest")]
    assert searched == [3, 4]
    with App(demo_app.settings, clock=demo_app.now) as fresh:
        assert prepared == [ask(fresh, each, ANN).data for each in ("trade find", "draft suggest")]


def test_a_linked_teams_waivers_are_prepared_and_equal_the_fresh_ones(demo_app, monkeypatch):
    for question in ("picks curve", "picks history"):
        ask(demo_app, question)
    ask(demo_app, "team link", ANN, team="3")
    prepare_leagues(demo_app)
    with monkeypatch.context() as patch:
        patch.setattr(WaiverWire, "advise", None)
        prepared = ask(demo_app, "week waivers", ANN).data
    with App(demo_app.settings, clock=demo_app.now) as fresh:
        assert prepared == ask(fresh, "week waivers", ANN).data
