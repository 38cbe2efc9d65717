import os
import subprocess

import numpy as np
import pandas as pd
import pytest

from analytics.convergence import diagnose
from bot.jobs.cmdstan_compile import LAYOUT
from tests.support.stan import PREFIX, normal_model


def chains(seed, correlation=0.0, length=1000):
    """One quantity in four chains, each an AR(1) process."""
    values = np.random.default_rng(seed).normal(size=(1, 4, length))
    values[..., 0] /= np.sqrt(1 - correlation**2)
    for step in range(1, length):
        values[..., step] += correlation * values[..., step - 1]
    return values


@pytest.mark.parametrize("correlation", [-0.3, 0.0, 0.5, 0.8])
def test_effective_size_matches_theory(correlation):
    found = diagnose(chains(1, correlation, 5000), 0)
    expected = 20_000 * (1 - correlation) / (1 + correlation)
    assert found.effective_size == pytest.approx(expected, rel=0.12)
    assert found.passed


@pytest.mark.parametrize(
    "spoil",
    [
        pytest.param(lambda chain: chain + 0.6, id="elsewhere"),
        pytest.param(lambda chain: chain * 3, id="wider"),
        pytest.param(lambda chain: chain + np.linspace(-1, 1, 1000), id="drifting"),
        pytest.param(lambda chain: chain * 0, id="stuck"),
        pytest.param(lambda chain: np.append(chain[1:], np.nan), id="not a number"),
    ],
)
def test_one_bad_chain_of_one_quantity_fails_the_fit(spoil):
    draws = np.concatenate([chains(1), chains(2)])
    assert diagnose(draws, 0).passed
    draws[1, 3] = spoil(draws[1, 3])
    assert not diagnose(draws, 0).passed


def test_a_constant_is_ignored_unless_nothing_moves():
    constant = np.ones((1, 4, 1000))
    assert diagnose(np.concatenate([chains(1), constant]), 0) == diagnose(chains(1), 0)
    assert not diagnose(constant, 0).passed
    assert not diagnose(constant * np.arange(4)[:, None], 0).passed


def test_one_divergence_fails_the_fit():
    assert not diagnose(chains(1), 1).passed


@pytest.mark.parametrize(("correlation", "shift"), [(0.0, 0.0), (0.7, 0.0), (0.3, 0.2)])
def test_agrees_with_stansummary(tmp_path, correlation, shift):
    model = normal_model()
    (tmp_path / "data.json").write_text('{"N": 3, "y": [1, 2, 3]}')
    subprocess.run([model, "sample", "data", "file=data.json"], cwd=tmp_path, capture_output=True)
    lines = (tmp_path / "output.csv").read_text().splitlines()
    header, *rows = [number for number, line in enumerate(lines) if not line.startswith("#")]
    column = lines[header].split(",").index("mu")
    draws = np.exp(chains(3, correlation) + shift * np.arange(4)[:, None]).round(2)
    for number, chain in enumerate(draws[0]):
        for row, value in zip(rows, chain, strict=True):
            cells = lines[row].split(",")
            cells[column] = str(value)
            lines[row] = ",".join(cells)
        (tmp_path / f"{number}.csv").write_text("\n".join(lines) + "\n")
    libraries = dict.fromkeys(("LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "PATH"), str(model.parent))
    summarise = [PREFIX / LAYOUT.cmdstan / "bin" / "stansummary", "-s", "6", "-c", "summary.csv"]
    subprocess.run(
        [*summarise, *(f"{number}.csv" for number in range(4))],
        cwd=tmp_path,
        env=os.environ | libraries,
        check=True,
        capture_output=True,
    )
    theirs = pd.read_csv(tmp_path / "summary.csv", comment="#", index_col=0).loc["mu"]
    ours = diagnose(draws, 0)
    assert ours.rhat == pytest.approx(theirs["R_hat"], abs=1e-4)
    assert ours.effective_size == pytest.approx(theirs["ESS_bulk"], rel=0.02)
