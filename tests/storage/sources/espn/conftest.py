import pytest

from testbed.generated_espn import GeneratedEspn


@pytest.fixture(autouse=True)
def _no_pauses(monkeypatch):
    monkeypatch.setattr("storage.sources.http._BACKOFF", lambda _: 0)


@pytest.fixture
def service():
    """2026 alone, at week 10."""
    return GeneratedEspn(seasons=1)
