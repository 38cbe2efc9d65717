"""Draws from a compiled Stan model, as plain arrays with their diagnostics."""

import logging
import re
import subprocess
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from analytics.convergence import Diagnostics, Floats, diagnose

_POLL_SECONDS = 0.002
_REPORT_SECONDS = 0.2


class SamplingError(RuntimeError):
    """Stan refused the data or found no place to start. The message is Stan's own."""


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
    import cmdstanpy

    # Its warnings repeat the diagnostics, and would go straight to the terminal.
    logging.getLogger("cmdstanpy").disabled = True
    numbers = range(1, chains + 1)
    with tempfile.TemporaryDirectory(prefix="frontoffice-") as scratch:
        folder = Path(scratch)
        cmdstanpy.write_stan_json(str(folder / "data.json"), data)
        cmdstanpy.write_stan_json(str(folder / "inits.json"), inits or {})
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
        fit = cmdstanpy.CmdStanMCMC.from_files(
            [folder / f"{chain}.csv" for chain in numbers],
            [folder / f"{chain}_config.json" for chain in numbers],
        )
        table = fit.draws()
        variables = fit.stan_variables()
    names = fit.column_names
    own = [not name.endswith("__") for name in names]
    divergences = int(table[:, :, names.index("divergent__")].sum())
    return Posterior(variables, diagnose(np.ascontiguousarray(table.T[own]), divergences), seconds)


def _run_chains(
    commands: Sequence[list[str]], folder: Path, progress: Callable[[str, float], None] | None
) -> None:
    """cmdstanpy's own runner cannot be stopped, and reports only to the terminal."""
    logs = [folder / f"{index}.log" for index in range(len(commands))]
    with ExitStack() as stack:
        running = {}
        for command, log in zip(commands, logs, strict=True):
            with log.open("wb") as output:
                process = subprocess.Popen(
                    command, cwd=folder, stdin=subprocess.DEVNULL, stdout=output, stderr=output
                )
            running[stack.enter_context(process)] = log
            stack.callback(process.kill)
        next_report = 0.0
        while running:
            if progress and time.monotonic() >= next_report:
                progress("Fitting the model", sum(map(_share_done, logs)) / len(logs))
                next_report = time.monotonic() + _REPORT_SECONDS
            time.sleep(_POLL_SECONDS)
            for process in [process for process in running if process.poll() is not None]:
                log = running.pop(process)
                if process.returncode:
                    said = log.read_text(encoding="utf-8", errors="replace")[-600:].strip()
                    raise SamplingError(f"Stan stopped with code {process.returncode}: {said}")


def _share_done(log: Path) -> float:
    percentages = re.findall(rb"\[ *(\d+)%\]", log.read_bytes())
    return int(percentages[-1]) / 100 if percentages else 0.0
