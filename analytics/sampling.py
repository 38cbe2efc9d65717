"""Draws from a compiled Stan model, as plain arrays with their diagnostics."""

import logging
import re
import subprocess
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import psutil
from stanio import write_stan_json

from analytics.convergence import Diagnostics, Floats, diagnose
from analytics.elsewhere import run_elsewhere

_REPORT_SECONDS = 0.2
# Stan speaks every 100 iterations. One that is stuck would hold up every later fit.
_SILENT_SECONDS = 600
_LOW_PRIORITY = getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 5)


class SamplingError(RuntimeError):
    """Stan refused the data, found no place to start, or did not finish its work."""


@dataclass(frozen=True)
class Posterior:
    # By name, chain after chain, each shaped (chains * draws, *the variable's own shape).
    draws: Mapping[str, Floats]
    diagnostics: Diagnostics
    # From starting the first chain to the end of the last, warm-up included.
    seconds: float

    def __getitem__(self, name: str) -> Floats:
        return self.draws[name]

    @property
    def passed(self) -> bool:
        return self.diagnostics.passed


def sample(
    executable: Path,
    data: Mapping[str, Any],
    *,
    seed: int,
    chains: int = 4,
    warmup: int = 500,
    draws: int = 1000,
    adapt_delta: float = 0.8,
    dense_metric: bool = False,
    inits: Mapping[str, Any] | None = None,
    progress: Callable[[str, float], None] | None = None,
) -> Posterior:
    """Run NUTS. `progress` hears a step and the share done, and may raise to cancel.

    `dense_metric` pays off where a few parameters are strongly correlated.
    """
    numbers = range(1, chains + 1)
    with tempfile.TemporaryDirectory(prefix="frontoffice-") as scratch:
        folder = Path(scratch)
        write_stan_json(str(folder / "data.json"), data)
        write_stan_json(str(folder / "inits.json"), inits or {})
        commands = [
            [
                str(executable.absolute()),
                *f"id={chain} random seed={seed % 2**31} data file=data.json init=inits.json"
                f" output file={chain}.csv save_cmdstan_config=true"
                f" method=sample num_warmup={warmup} num_samples={draws}"
                f" adapt delta={adapt_delta}"
                f" algorithm=hmc metric={'dense_e' if dense_metric else 'diag_e'}".split(),
            ]
            for chain in numbers
        ]
        started = time.perf_counter()
        _run_chains(commands, folder, progress)
        seconds = time.perf_counter() - started
        try:
            variables, diagnostics = run_elsewhere(_read_draws, folder, numbers)
        except (OSError, RuntimeError, ValueError) as error:
            # On a full disk Stan reports success all the same.
            raise SamplingError(f"Stan's draws are incomplete: {error}") from error
    return Posterior(variables, diagnostics, seconds)


def _read_draws(folder: Path, chains: range) -> tuple[dict[str, Floats], Diagnostics]:
    import cmdstanpy

    # Its warnings repeat the diagnostics, and would go straight to the terminal.
    logging.getLogger("cmdstanpy").disabled = True
    fit = cmdstanpy.CmdStanMCMC.from_files(
        [folder / f"{chain}.csv" for chain in chains],
        [folder / f"{chain}_config.json" for chain in chains],
    )
    table, names = fit.draws(), fit.column_names
    own = [not name.endswith("__") for name in names]
    divergences = int(table[:, :, names.index("divergent__")].sum())
    return fit.stan_variables(), diagnose(np.ascontiguousarray(table.T[own]), divergences)


class _Chain:
    """It reports through a pipe, so that it dies at its next report if this process is killed."""

    def __init__(self, command: list[str], folder: Path) -> None:
        self.process = subprocess.Popen(
            command,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
        )
        # The chains outnumber a small host's cores, and must not crowd out whoever started them.
        with suppress(psutil.Error):
            psutil.Process(self.process.pid).nice(_LOW_PRIORITY)
        self.share_done, self.heard_at = 0.0, time.monotonic()

    def follow(self) -> None:
        said = ""
        with self.process:
            for line in self.process.stdout or ():
                said, self.heard_at = (said + line)[-600:], time.monotonic()
                if percentage := re.search(r"\[ *(\d+)%\]", line):
                    self.share_done = int(percentage[1]) / 100
        if code := self.process.returncode:
            raise SamplingError(f"Stan stopped with code {code}: {said.strip()}")


def _run_chains(
    commands: Sequence[list[str]], folder: Path, progress: Callable[[str, float], None] | None
) -> None:
    """cmdstanpy's own runner cannot be stopped, and reports only to the terminal."""
    with ThreadPoolExecutor(len(commands), "stan") as listeners, ExitStack() as stack:
        chains, running = [], set()
        for command in commands:
            chains.append(chain := _Chain(command, folder))
            stack.callback(chain.process.kill)
            running.add(listeners.submit(chain.follow))
        while running:
            if progress:
                progress("Fitting the model", sum(c.share_done for c in chains) / len(chains))
            if time.monotonic() - max(c.heard_at for c in chains) > _SILENT_SECONDS:
                raise SamplingError(f"Stan made no progress for {_SILENT_SECONDS} seconds.")
            ended, running = wait(running, _REPORT_SECONDS, FIRST_COMPLETED)
            for each in ended:
                each.result()
