import shutil

import pytest
from hypothesis import settings

from bot.app import App
from testbed.asking import ask
from testbed.generated import LEAGUE_ID, Clock, GeneratedService
from testbed.leagues import recorded_leagues
from testbed.loopback import Loopback
from testbed.recordings import DATA

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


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
