"""Refitting a server's ownership model to the contests that it has imported."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from analytics.dfs.crowd import Crowd, PastContest, Regression, shipped_crowd
from analytics.dfs.ownership_fit import PROGRAM, read_regression, refit_data
from analytics.seeds import fingerprint
from bot.app import App
from bot.jobs.cmdstan import compiled_model
from bot.jobs.sampling import sample
from bot.runtime.runner import Job, Progress, no_progress
from storage.errors import UnavailableError
from storage.store.database import Store
from storage.store.past_contests import load_contests, load_regressions, save_regressions

log = logging.getLogger(__name__)


def server_crowd(store: Store, server: str) -> Crowd:
    """Return a server's model of ownership: its last good fit, or else the shipped one."""
    fit = load_regressions(store, server)
    return replace(shipped_crowd(), regressions=fit[1]) if fit else shipped_crowd()


def start_refit(app: App, server: str) -> Job[bool]:
    """Queue a refit of a server's ownership model. The job tells whether it passed its checks."""
    past = list(load_contests(app.store, server).values())
    inputs = fingerprint(shipped_crowd(), past)

    def fit(progress: Progress) -> bool:
        if (last := load_regressions(app.store, server)) and last[0] == inputs:
            return True
        executable = compiled_model(app.settings.cache, PROGRAM, progress)
        try:
            crowd = refit(shipped_crowd(), past, executable, progress)
        except OSError as error:
            log.warning("Stan could not fit ownership: %s", error)
            raise UnavailableError(
                "The model could not be run. The details are in the host's log."
            ) from error
        if crowd is None:
            log.warning("A fit of ownership failed its checks.")
            return False
        save_regressions(app.store, server, inputs, crowd.regressions)
        return True

    return app.jobs.start("fit", ("ownership", server, inputs), fit)


def refit(
    crowd: Crowd, past: Sequence[PastContest], executable: Path, progress: Progress
) -> Crowd | None:
    """Update a model of ownership with more contests, or return None if a fit fails its checks."""
    regressions = {name: dict(fits) for name, fits in crowd.regressions.items()}
    tasks = refit_data(crowd, past)
    for finished, ((name, position), data) in enumerate(tasks.items()):

        def report(step: str, done: float | None = None, /, finished: int = finished) -> None:
            progress("Fitting the ownership model", (finished + (done or 0)) / len(tasks))

        fit = sample_regression(executable, data, report)
        if fit is None:
            return None
        regressions[name][position] = fit
    return replace(crowd, regressions=regressions)


def sample_regression(
    executable: Path, data: dict[str, Any], progress: Progress = no_progress
) -> Regression | None:
    """Fit one ownership regression in Stan, or return None if its chains fail their checks."""
    inits = {"standard": [0.0] * (data["terms"] + 1)}
    posterior = sample(
        executable, data, seed=1, iter_warmup=200, iter_sampling=800, inits=inits, progress=progress
    )
    return read_regression(posterior) if posterior.passed else None
