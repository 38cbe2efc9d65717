"""CmdStan's own diagnostics, run on output files whose draws the tests have replaced."""

import os
from unittest.mock import patch

import numpy as np
import pytest
from cmdstanpy import CmdStanModel, from_output_files

from analytics.posterior import Diagnostics
from bot.jobs import sampling
from tests.support.stan import normal_model


@pytest.fixture(scope="module")
def diagnose(tmp_path_factory):
    """A function that diagnoses a good fit of the small model with other draws of `mu`."""
    model = normal_model()
    with patch.dict(os.environ, sampling.environment_for(model.parent)):
        data, folder = {"N": 40, "y": [4, 6] * 20}, tmp_path_factory.mktemp("draws")
        fit = CmdStanModel(exe_file=model).sample(
            data, seed=1, output_dir=folder, show_progress=False
        )
    files = sorted(folder.glob("*.csv"))

    def with_draws(draws):
        for file, chain in zip(files, draws[0], strict=True):
            lines = file.read_text().splitlines()
            _, *rows = [number for number, line in enumerate(lines) if not line.startswith("#")]
            for row, value in zip(rows, chain, strict=True):
                cells = lines[row].split(",")
                cells[fit.column_names.index("mu")] = str(value)
                lines[row] = ",".join(cells)
            file.write_text("\n".join(lines) + "\n")
        with patch.dict(os.environ, sampling.environment_for(model.parent)):
            return sampling.diagnose(from_output_files(folder))

    return with_draws


def chains(seed, correlation=0.0, length=1000):
    """One quantity in four chains, each an AR(1) process."""
    values = np.random.default_rng(seed).normal(size=(1, 4, length))
    values[..., 0] /= np.sqrt(1 - correlation**2)
    for step in range(1, length):
        values[..., step] += correlation * values[..., step - 1]
    return values


def test_the_slowest_quantity_sets_the_effective_size_and_a_constant_is_ignored(diagnose):
    found = diagnose(chains(1, 0.5))
    assert found.effective_size == pytest.approx(4000 * (1 - 0.5) / (1 + 0.5), rel=0.15)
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
def test_one_bad_chain_of_one_quantity_fails_the_fit(diagnose, spoil):
    draws = chains(1)
    draws[0, 3] = spoil(draws[0, 3])
    assert not diagnose(draws).passed


def test_one_divergence_fails_the_fit():
    assert Diagnostics(1.0, 4000, 0).passed
    assert not Diagnostics(1.0, 4000, 1).passed
