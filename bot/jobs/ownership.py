"""Refitting a server's ownership model to the contests that it has imported."""

import logging
from dataclasses import replace

from analytics.dfs.crowd import Crowd, shipped_crowd
from analytics.seeds import fingerprint
from bot.app import App
from bot.jobs.cmdstan import compiled_model
from bot.runtime.runner import Job, Progress
from storage.errors import UnavailableError
from storage.store.database import Store
from storage.store.past_contests import load_contests, load_regressions, save_regressions

log = logging.getLogger(__name__)


def server_crowd(store: Store, server: str) -> Crowd:
    fit = load_regressions(store, server)
    return replace(shipped_crowd(), regressions=fit[1]) if fit else shipped_crowd()


def start_refit(app: App, server: str) -> Job[bool]:
    """The job tells whether the fit passed its checks. If not, the last good one stays."""
    past = list(load_contests(app.store, server).values())
    inputs = fingerprint(shipped_crowd(), past)

    def fit(progress: Progress) -> bool:
        from analytics.dfs.ownership_fit import PROGRAM, refit
        from analytics.sampling import SamplingError

        if (last := load_regressions(app.store, server)) and last[0] == inputs:
            return True
        executable = compiled_model(app.settings.cache, PROGRAM, progress)
        try:
            crowd = refit(shipped_crowd(), past, executable, progress)
        except (SamplingError, OSError) as error:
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
