"""Runs Stan on draft picks: one league's to fit its curve, or many leagues' to make a prior."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from analytics.picks import fitting
from analytics.picks.curve import Curve
from analytics.picks.history import History
from analytics.picks.priors import Prior
from analytics.posterior import Posterior
from analytics.seeds import fingerprint
from bot.jobs.sampling import sample
from bot.runtime.runner import Progress, no_progress

# A quick try, then a careful one.
_TRIES: tuple[dict[str, Any], ...] = (
    {"iter_warmup": 300, "iter_sampling": 1000, "adapt_delta": 0.9},
    {"iter_warmup": 1000, "iter_sampling": 2000, "adapt_delta": 0.99},
)


def fit_curve(
    history: History, prior: Prior, executable: Path, progress: Progress = no_progress
) -> tuple[Curve, Posterior]:
    """Fit a league's pick curve. Use the curve only if the posterior has `passed`."""
    for data in fitting.curve_data(history, prior):
        posterior = _sample(executable, data, progress)
        if posterior.passed:
            break
    return fitting.read_curve(history, data, posterior), posterior


def fit_prior(histories: Sequence[History], executable: Path) -> Prior:
    """Fit a prior to several leagues' histories of one measure and kind of draft."""
    data = fitting.prior_data(histories)
    posterior = _sample(executable, data, no_progress)
    if not posterior.passed:
        raise RuntimeError(f"The prior did not converge: {posterior.diagnostics}")
    return fitting.read_prior(data, posterior)


def _sample(executable: Path, data: dict[str, Any], progress: Progress) -> Posterior:
    seed = int(fingerprint(*data.values()), 16)
    for effort in _TRIES:
        # The few parameters are strongly correlated, which a dense metric undoes.
        posterior = sample(
            executable, data, seed=seed, metric="dense_e", progress=progress, **effort
        )
        if posterior.passed:
            break
    return posterior
