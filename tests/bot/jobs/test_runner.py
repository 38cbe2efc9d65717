import threading

import pytest

from bot.runtime.runner import Jobs, StoppedError
from storage.errors import UnavailableError


def test_askers_share_one_run_and_a_timeout_does_not_end_it():
    jobs, go, runs = Jobs(), threading.Event(), []

    def work(progress):
        runs.append(1)
        progress("Halfway", 0.5)
        go.wait()
        return "done"

    first, second = (jobs.start("fit", "key", work) for _ in range(2))
    with pytest.raises(TimeoutError):
        first.wait(seconds=0)
    assert second.wait(lambda step, done: go.set()) == "done"
    assert runs == [1]
    jobs.close()


def test_closing_stops_running_and_queued_work():
    jobs = Jobs()

    def endless(progress):
        while True:
            progress("Working")

    started = [jobs.start("fit", key, endless) for key in range(2)]
    jobs.close()
    for job in started:
        with pytest.raises(StoppedError):
            job.wait()


def test_a_platform_that_hangs_holds_up_no_other_and_its_askers_can_give_up():
    jobs, over = Jobs(), threading.Event()
    stuck = [jobs.start("refresh", key, lambda _: over.wait(30), "espn") for key in range(9)]
    assert jobs.start("refresh", "other", lambda _: "done", "sleeper").wait(seconds=20) == "done"

    def cancel(step, done):
        raise StoppedError(step)

    with pytest.raises(StoppedError, match="Waiting for my turn"):
        stuck[-1].wait(cancel, seconds=20)
    over.set()
    jobs.close()


def test_a_change_made_during_a_sync_is_fetched_by_one_more():
    jobs, league, seen = Jobs(), ["old"], []
    has_read, go = threading.Event(), threading.Event()

    def work(_):
        seen.append(read := league[0])
        has_read.set()
        go.wait(30)
        return read

    first = jobs.start("sync", "key", work)
    has_read.wait(30)
    league[0] = "traded"
    later = [jobs.start("sync", "key", work) for _ in range(3)]
    go.set()
    assert [job.wait() for job in (first, *later)] == ["old", "traded", "traded", "traded"]
    assert seen == ["old", "traded"]
    jobs.close()


def test_a_job_among_the_fits_gets_a_fit_that_is_queued_behind_it():
    jobs, queued = Jobs(), threading.Event()

    def needs_a_fit(_):
        queued.wait(30)
        with pytest.raises(UnavailableError):
            jobs.start("fit", "other", fails).wait(seconds=2)
        return jobs.start("fit", "curve", lambda _: "fitted").wait(seconds=2)

    def fails(_):
        raise UnavailableError

    outer = jobs.start("fit", "trades", needs_a_fit)
    behind = jobs.start("fit", "curve", lambda _: "fitted")
    queued.set()
    assert outer.wait() == behind.wait() == "fitted"
    jobs.close()
