import pytest

from analytics.seeds import fingerprint
from bot.jobs import pick_fits

_posteriors = {}


@pytest.fixture(autouse=True)
def each_fit_once(monkeypatch):
    """The same data gives the same draws, and many of these tests fit the same league."""
    run_stan = pick_fits._sample

    def sample(executable, data, progress):
        key = executable, fingerprint(*data.values())
        if key not in _posteriors:
            _posteriors[key] = run_stan(executable, data, progress)
        return _posteriors[key]

    monkeypatch.setattr(pick_fits, "_sample", sample)


@pytest.fixture(autouse=True)
def no_rate_limit(monkeypatch):
    """A test asks in seconds what a league asks in an evening, and must not queue for a minute."""
    monkeypatch.setattr("storage.sources.http.CALLS_A_MINUTE", 100_000)
