"""Whatever stops a refresh, the last good data answers and gives its age."""

import threading
from concurrent import futures
from datetime import timedelta

import pytest

from bot.jobs import sync
from storage.store import leagues
from testbed.asking import ask, text_of
from testbed.generated import LEAGUE
from testbed.outages import platform_faults

FAULTS = [name for name in platform_faults(None, None) if name != "silence"]


def answers_from_the_store(app):
    reply = ask(app, "keepers list")
    return reply.data["keepers"] and "fetched 3 hours ago" in text_of(reply)


@pytest.fixture
def stale(league_app, clock):
    clock.now += timedelta(hours=3)
    return league_app


@pytest.mark.parametrize("fault", FAULTS)
def test_a_failing_platform(stale, server, service, fault):
    server.answer = platform_faults(service, None)[fault]
    assert answers_from_the_store(stale)


def test_a_store_that_cannot_be_written(stale, service):
    service.replies[LEAGUE]["name"] = "Renamed"
    stale.store.db.execute("CREATE TRIGGER no_room BEFORE UPDATE ON leagues BEGIN SELECT f(); END")
    assert answers_from_the_store(stale)


def test_a_silent_platform_is_waited_for_once(stale, server, service, monkeypatch):
    over, waits = threading.Event(), []

    def wait(jobs, seconds):
        waits.append(seconds)
        futures.wait(jobs, seconds)

    monkeypatch.setattr("bot.jobs.refresh.wait", wait)
    server.answer = platform_faults(service, over)["silence"]
    stale.serving = True
    assert all(answers_from_the_store(stale) for _ in range(3))
    assert waits[0] > 0 >= max(waits[1:]) and len(server.requests) <= 1

    (entry,) = leagues.all_leagues(stale.store)
    stuck = sync.sync_league(stale, entry, hurry=True)
    over.set()
    assert stuck.future.exception()
    assert answers_from_the_store(stale) and waits[-1] <= 0.3

    futures.wait([sync.sync_league(stale, entry, hurry=True).future])
    server.answer = service
    sync.sync_league(stale, entry, hurry=True).wait()
    assert not sync.sync_league(stale, entry, hurry=True).follows_failure


def test_a_fit_that_cannot_be_saved(league_app):
    league_app.store.db.execute(
        "CREATE TRIGGER no_room BEFORE INSERT ON fits BEGIN SELECT f(); END"
    )
    reply = ask(league_app, "picks curve")
    assert reply.data["values"] and "could not be saved" in text_of(reply)
