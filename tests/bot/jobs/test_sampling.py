import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import numpy as np
import psutil
import pytest

from bot.jobs.sampling import sample
from testbed.checks import survivors
from tests.support.stan import copy_of_models, normal_model

Y = np.random.default_rng(0).normal(3, 2, 200)
DATA = {"N": len(Y), "y": Y}


@pytest.fixture(scope="module")
def model():
    return normal_model()


@pytest.fixture(autouse=True)
def nothing_left_behind(model, tmp_path, monkeypatch):
    scratch = tmp_path / "temporary"
    scratch.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    before = set(psutil.Process().children())
    yield
    assert list(scratch.iterdir()) == []
    assert set(psutil.Process().children()) <= before


@pytest.mark.parametrize("metric", ["diag_e", "dense_e"])
def test_draws_match_the_known_posterior(model, metric):
    posterior = sample(model, DATA, seed=1, metric=metric)
    assert posterior["mu"].mean() == pytest.approx(Y.mean(), abs=0.02)
    assert posterior["mu"].std() == pytest.approx(Y.std() / len(Y) ** 0.5, rel=0.08)
    assert posterior.passed
    assert posterior.diagnostics.effective_size > 2000


def test_variables_keep_their_shape_and_stay_in_step(model):
    posterior = sample(model, DATA, seed=1, chains=3, iter_sampling=50)
    assert set(posterior.draws) == {"mu", "sigma", "grid"}
    assert posterior["grid"].shape == (150, 2, 3)
    np.testing.assert_allclose(posterior["grid"][:, 0, 2], 3 * posterior["mu"], rtol=1e-6)
    np.testing.assert_allclose(posterior["grid"][:, 1, 0], posterior["sigma"])
    assert not posterior.passed  # Too few draws.


def test_the_seed_alone_decides_the_draws_even_across_threads(model):
    seeds = [2**100 + 5, 2**100 + 5, 6]
    with ThreadPoolExecutor(3) as pool:
        first, same, other = pool.map(lambda seed: sample(model, DATA, seed=seed)["mu"], seeds)
    assert np.array_equal(first, same)
    assert not np.array_equal(first, other)
    assert not np.array_equal(first[:1000], first[1000:2000])


def test_a_comma_in_the_temporary_folder_does_no_harm(model, tmp_path, monkeypatch):
    (folder := tmp_path / "Zoë O'Neil, Jr").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    assert sample(model, DATA, seed=1).passed


def test_divergences_fail_the_fit(model):
    posterior = sample(model, {"N": 2, "y": [0, 1]}, seed=1, adapt_delta=0.1)
    assert posterior.diagnostics.divergences > 0
    assert not posterior.passed


def test_refused_data_gives_stans_reason(model):
    with pytest.raises(ChildProcessError, match="N is -1"):
        sample(model, {"N": -1, "y": []}, seed=1)


def test_inits_reach_stan_and_may_be_partial(model):
    assert sample(model, DATA, seed=1, inits={"mu": np.float64(3)}).passed
    with pytest.raises(ChildProcessError, match="-1"):
        sample(model, DATA, seed=1, inits={"sigma": -1})


def test_progress_rises_and_can_cancel(model):
    shares = []

    def cancel_once_under_way(step, done):
        shares.append(done)
        if done > 0:
            raise KeyboardInterrupt

    started = time.monotonic()
    with pytest.raises(KeyboardInterrupt):
        sample(model, DATA, seed=1, chains=1, iter_warmup=3_000_000, progress=cancel_once_under_way)
    assert shares == sorted(shares)
    assert 0 < shares[-1] < 0.5
    assert time.monotonic() - started < 30


def test_a_moved_model_samples_in_silence_even_when_it_diverges(tmp_path):
    moved = copy_of_models(tmp_path / "my cache")
    code = (
        "import sys, pathlib; from bot.jobs.sampling import sample;"
        "fit = sample(pathlib.Path(sys.argv[1]), {'N': 2, 'y': [0, 1]}, seed=1, adapt_delta=0.1);"
        "assert fit.diagnostics.divergences"
    )
    run = subprocess.run([sys.executable, "-Werror", "-c", code, moved], capture_output=True)
    assert (run.returncode, run.stdout, run.stderr) == (0, b"", b"")


def test_stan_ends_and_tidies_up_when_its_parent_is_killed(model):
    endless = (
        "import sys, pathlib; from bot.jobs.sampling import sample;"
        "sample(pathlib.Path(sys.argv[1]), {'N': 3, 'y': [1, 2, 4]}, seed=1, chains=2,"
        " iter_warmup=10**7, progress=lambda step, done: done and print(flush=True))"
    )
    environment = os.environ | {"TMPDIR": tempfile.gettempdir()}
    command = [sys.executable, "-c", endless, model]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as parent:
        parent.stdout.readline()
        chains = psutil.Process(parent.pid).children(recursive=True)
        parent.kill()

    def running():
        with suppress(psutil.NoSuchProcess):
            return [c for c in chains if c.is_running() and c.status() != psutil.STATUS_ZOMBIE]
        return running()

    left = survivors(running, 10)
    for chain in left:
        chain.kill()
    assert (len(chains), left) == (3, [])  # The child and its two chains.


@pytest.mark.skipif(sys.platform == "win32", reason="The stand-ins are shell scripts")
@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("exit 0", "Error"),
        ('"{}" "$@" && for f in */*/*.csv; do head -c 9000 $f > cut; mv cut $f; done; :', "Error"),
        ("kill -KILL $$", "code '-9'"),
        ("kill -KILL $PPID", "code -9"),
        ("exec sleep 60", "Nothing happened"),
    ],
)
def test_a_stan_that_does_not_finish_is_an_error(model, tmp_path, monkeypatch, script, reason):
    if "sleep" in script:
        monkeypatch.setattr("bot.runtime.subprocesses.SILENT_MINUTES", 0.02)
    broken = copy_of_models(tmp_path).with_name("broken")
    broken.write_text(f"#!/bin/sh\n{script.format(model)}\n")
    broken.chmod(0o755)
    with pytest.raises(ChildProcessError, match=reason):
        sample(broken, DATA, seed=1, chains=1)
