import gc
import os
import pickle
import shutil
from functools import lru_cache

import pytest
from filelock import FileLock
from hypothesis import settings

from analytics.seeds import fingerprint
from bot.app import App
from bot.jobs import pick_fits
from storage.sources import dynastyprocess, http, nflverse
from storage.sources.demo import service as demo
from storage.sources.sleeper import nfl
from testbed.asking import ask
from testbed.generated import LEAGUE_ID, Clock, GeneratedService
from testbed.leagues import recorded_leagues
from testbed.loopback import Loopback
from testbed.recordings import DATA

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A league is several hundred thousand objects. At Python's own settings, looking for cycles among
# them takes a fifth of the suite's time.
gc.set_threshold(500_000, 5, 10)


def pytest_collection_finish():
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def no_rate_limit():
    """A test asks in seconds what a league asks in a year, and must not queue for a minute."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(http, "CALLS_A_MINUTE", 10**6)
        yield


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    """A request that has failed is tried again at once."""
    monkeypatch.setattr(http, "_BACKOFF", lambda _: 0)


@pytest.fixture(scope="session", autouse=True)
def each_feed_parsed_once():
    """Every connect fetches the same weeks of the NFL, and parsing them is half of its work."""
    parsers = {
        nfl: ("_read_players", "_read_stats", "_read_projections"),
        nflverse: ("read_games",),
        dynastyprocess: ("_read_values", "_read_ranks", "_read_ids"),
    }
    with pytest.MonkeyPatch.context() as patch:
        for module, names in parsers.items():
            for name in names:
                patch.setattr(module, name, lru_cache(512)(getattr(module, name)))
        yield


@pytest.fixture(scope="session", autouse=True)
def demo_invented_once():
    """It depends only on the time, and connecting it changes nothing in it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(demo, "DemoService", lru_cache(2)(demo.DemoService))
        yield


@pytest.fixture(scope="session", autouse=True)
def each_fit_once(tmp_path_factory):
    """The same data and seed give the same draws, and many tests fit the same league."""
    run_stan, folder = pick_fits.sample, tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        folder = folder.parent

    def sample(executable, data, *, progress, **options):
        kept = folder / f"fit-{fingerprint(executable, options, *data.values())}"
        with FileLock(kept.with_suffix(".lock")):
            if not kept.exists():
                posterior = run_stan(executable, data, progress=progress, **options)
                kept.write_bytes(pickle.dumps(posterior))
        return pickle.loads(kept.read_bytes())

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pick_fits, "sample", sample)
        yield


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def service():
    return GeneratedService()


@pytest.fixture
def server(service):
    with Loopback(service) as loopback:
        yield loopback


@pytest.fixture
def app(server, clock, tmp_path):
    """An empty store, with the generated league waiting on a loopback Sleeper."""
    with App(server.settings(tmp_path / "home"), clock=clock) as running:
        yield running


@pytest.fixture(scope="session")
def connected_homes(tmp_path_factory):
    homes = {}

    def home_with(league):
        if league not in homes:
            homes[league] = tmp_path_factory.mktemp("connected")
            with (
                Loopback(GeneratedService()) as loopback,
                App(loopback.settings(homes[league]), clock=Clock()) as running,
            ):
                ask(running, "admin connect", league=league)
        return homes[league]

    return home_with


def _copy_of(home, server, clock, tmp_path):
    with App(server.settings(shutil.copytree(home, tmp_path / "copy")), clock=clock) as running:
        yield running


@pytest.fixture
def league_app(connected_homes, server, clock, tmp_path):
    """The generated league, connected as a real one. Edits to `service` arrive on a refresh."""
    yield from _copy_of(connected_homes(LEAGUE_ID), server, clock, tmp_path)


@pytest.fixture
def demo_app(connected_homes, server, clock, tmp_path):
    yield from _copy_of(connected_homes("demo"), server, clock, tmp_path)


@pytest.fixture(scope="session")
def recorded():
    """Every recorded league by name, in one store. Mark the test `needs_recordings`."""
    with recorded_leagues(DATA) as leagues:
        yield {league.name: league for league in leagues}
