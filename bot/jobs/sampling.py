"""Samples a compiled Stan model with cmdstanpy, and has CmdStan diagnose the draws."""

import os
import re
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from analytics.posterior import Diagnostics, Posterior
from bot.jobs.cmdstan_compile import LAYOUT
from bot.runtime.runner import Progress, no_progress
from bot.runtime.subprocesses import run_in_subprocess

# Only child processes import it: it changes the environment, and makes a temporary folder.
if TYPE_CHECKING:
    from cmdstanpy import CmdStanMCMC

_PERCENT_DONE = re.compile(r"Chain \[(\d+)\] Iteration:[\d /]+\[ *(\d+)%")


def sample(
    executable: Path,
    data: Mapping[str, Any],
    *,
    seed: int,
    chains: int = 4,
    progress: Progress = no_progress,
    **settings: Any,
) -> Posterior:
    """Draw from a model that `compiled_model` returned. `settings` go to `CmdStanModel.sample`.

    `progress` may raise to cancel. Raises ChildProcessError if Stan refuses or does not finish.
    """

    def watch(printed: str) -> None:
        latest = dict(_PERCENT_DONE.findall(printed))
        progress("Fitting the model", sum(map(int, latest.values())) / chains / 100)

    settings |= {"data": data, "seed": seed % 2**31, "chains": chains, "parallel_chains": chains}
    return run_in_subprocess(partial(_sample_here, executable.absolute(), settings), watch)


def diagnose(fit: "CmdStanMCMC") -> Diagnostics:
    """Find the worst of `stansummary`'s measures over the model's quantities that vary."""
    draws = fit.draws_pd()
    varying = draws.columns[draws.nunique(dropna=False) > 1].drop("lp__", errors="ignore")
    summary = fit.summary().filter(varying, axis="index")
    return Diagnostics(
        float(summary["R_hat"].max(skipna=False)),
        float(summary["ESS_bulk"].min(skipna=False)),
        int(draws["divergent__"].sum()),
    )


def environment_for(models: Path) -> dict[str, str]:
    """Return the variables by which cmdstanpy finds `stansummary` in a folder of models."""
    folders = [str(models), os.environ.get(LAYOUT.library_path)]
    return {"CMDSTAN": str(models), LAYOUT.library_path: os.pathsep.join(filter(None, folders))}


def _sample_here(executable: Path, settings: dict[str, Any]) -> Posterior:
    from cmdstanpy import CmdStanModel

    os.environ.update(environment_for(executable.parent))
    fit = CmdStanModel(exe_file=executable).sample(show_console=True, **settings)
    return Posterior(fit.stan_variables(), diagnose(fit))
