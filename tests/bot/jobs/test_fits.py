import threading
from dataclasses import replace

import pytest

from analytics import posterior
from analytics.picks.drafts import next_draft
from bot.app import App
from bot.commands.context import Context
from bot.jobs import fits, pick_fits
from bot.runtime.runner import Job
from bot.snapshot.curves import find_curve
from bot.snapshot.shared import once_per_revision
from storage.store.leagues import save_league
from testbed.asking import ADMIN, ask, text_of


def found(app, measure="value"):
    context = Context(app, ADMIN)
    return find_curve(context.snapshot, next_draft(context.league), measure)


def change_current_season(app, **changes):
    context = Context(app, ADMIN)
    changed = replace(context.league, seasons=(replace(context.league.current, **changes),))
    save_league(app.store, ADMIN.server, changed, app.now())


def stored(app):
    return app.store.db.execute("SELECT name, passed, fitted_at FROM fits ORDER BY 1, 2").fetchall()


def test_fits_follow_a_sync_and_are_not_repeated_while_nothing_that_counts_changes(demo_app, clock):
    fits.start_fits(demo_app, Context(demo_app, ADMIN).entry)
    demo_app.jobs.start("fit", "last in the queue", lambda _: None).wait()
    before = stored(demo_app)
    clock.now = clock.now.replace(hour=20)
    change_current_season(demo_app, last_scored_week=10)
    assert found(demo_app).curve.fitted
    assert found(demo_app, "points").curve.fitted
    assert stored(demo_app) == before


def test_a_fit_that_fails_its_checks_leaves_the_last_good_one(demo_app, clock, monkeypatch):
    good = found(demo_app).curve
    monkeypatch.setattr(posterior, "MIN_EFFECTIVE_SIZE", 10**6)
    monkeypatch.setattr(pick_fits, "_TRIES", ({"iter_warmup": 100, "iter_sampling": 50},))
    change_current_season(
        demo_app, rules=replace(Context(demo_app, ADMIN).league.current.rules, bench=5)
    )
    assert (found(demo_app).curve.theta == good.theta).all()
    before = stored(demo_app)
    clock.now = clock.now.replace(hour=20)
    assert "That is an earlier fit" in text_of(ask(demo_app, "trade check", give="1", get="2"))
    assert stored(demo_app) == before


@pytest.mark.parametrize("measure", ["value", "points"])
def test_without_a_compiler_the_prior_answers_and_says_so(demo_app, tmp_path, measure):
    (cache := tmp_path / "cache").mkdir()
    (cache / "failed-install.log").write_text("no network")
    with App(demo_app.settings.model_copy(update={"cache": cache})) as app:
        reply = ask(app, "trade check", give="100", get="1", measure=measure)
        assert ask(app, "picks curve", measure=measure).data["picks_used"] == 0
        assert found(app, measure).curve is found(app, measure).curve
    assert reply.data["win_probability"] > 0.7
    assert "not on its own drafts.\nStan could not be installed" in text_of(reply)


def test_the_bot_answers_from_the_prior_while_a_fit_waits_its_turn(demo_app, monkeypatch):
    demo_app.serving, release = True, threading.Event()
    demo_app.jobs.start("fit", "another league", lambda _: release.wait(60))
    monkeypatch.setattr(fits, "_WAIT_SECONDS", 0.1)
    waiting = found(demo_app)
    release.set()
    assert not waiting.curve.fitted
    assert "still being fitted" in waiting.setback
    monkeypatch.setattr(fits, "_WAIT_SECONDS", 600)
    assert found(demo_app).curve.fitted


def test_an_answer_waits_once_for_a_fit_that_its_shared_work_needs_too(demo_app, monkeypatch):
    demo_app.serving, waits = True, []

    def in_vain(job, progress, seconds):
        waits.append(seconds)
        raise TimeoutError

    monkeypatch.setattr(fits.CurveFit, "start", lambda fit: Job())
    monkeypatch.setattr(Job, "wait", in_vain)
    snapshot = Context(demo_app, ADMIN).snapshot
    once_per_revision(lambda shared: find_curve(shared, next_draft(shared.league)))(snapshot)
    assert "still being fitted" in find_curve(snapshot, next_draft(snapshot.league)).setback
    assert len([seconds for seconds in waits if seconds]) == 1


def test_work_among_the_fits_gets_a_missing_curve_which_is_fitted_once(demo_app, monkeypatch):
    demo_app.store.db.execute("DELETE FROM fits")
    demo_app.serving = True
    runs, fit_curve, queued = [], fits.fit_curve, threading.Event()
    monkeypatch.setattr(fits, "fit_curve", lambda *a: runs.append(1) or fit_curve(*a))
    weighing = demo_app.jobs.start("fit", "trades", lambda _: queued.wait(30) and found(demo_app))
    fits.start_fits(demo_app, Context(demo_app, ADMIN).entry)
    queued.set()
    assert weighing.wait().curve.fitted
    demo_app.jobs.start("fit", "last in the queue", lambda _: None).wait()
    assert len(runs) == len([name for name, *_ in stored(demo_app) if "prior" not in name])
