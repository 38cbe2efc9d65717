import pytest

from tests.support.posting import Bot


@pytest.fixture
def bot(league_app, clock, service):
    """The clock starts on Tuesday, 10 November 2026, with week 10 ahead."""
    return Bot(league_app, clock, service)
