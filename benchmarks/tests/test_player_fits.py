"""Real CmdStan recovers the model that generated its data, and the scores are what they claim."""

import shutil
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.special import ndtri

from analytics.players import quantiles
from analytics.players.absence import standing, weekly_rates
from analytics.players.forecast import Forecast
from analytics.players.model import Absence, Drift, PlayerModel, shipped_model
from analytics.players.outlook import Outlook
from benchmarks.coefficients import to_json
from benchmarks.players import stan as player_stan
from benchmarks.players.fitting import fit_model
from benchmarks.season.players import crps, inside, normal_crps
from testbed.recordings import DATA, needs_recordings

MODEL = shipped_model()
NEVER_OUT = Absence(-30, 0, 0, 0, 0, 0)


def simulated(outlooks, weeks, simulations, **changes):
    model = replace(MODEL, positions={**MODEL.positions, "WR": replace(MODEL.of("WR"), **changes)})
    return Forecast(model, outlooks, [{}] * weeks, {}).draw(simulations, np.random.default_rng(2))


def receivers(levels, status=None):
    return [Outlook("", "WR", None, level, status=status) for level in levels]


def test_the_regression_recovers_its_line():
    rng = np.random.default_rng(1)
    terms, spreads = rng.uniform(1, 20, (5000, 2)), rng.uniform(1, 5, 5000)
    outcomes = terms @ [0.7, -0.2] + rng.normal(0, spreads)
    fitted = player_stan.fit_regression(terms, outcomes, spreads**-2, [(1, 0.3), (0, 0.5)])
    assert fitted == pytest.approx([0.7, -0.2], abs=0.02)


def test_the_shape_of_a_week_is_recovered():
    known = MODEL.of("DEF").shape
    points, means = simulated(
        receivers(np.linspace(7, 16, 60)), 1, 800, shape=replace(known, lowest=5, highest=20)
    )
    fitted = player_stan.fit_shape(means.ravel().astype(float), points.ravel().astype(float), 12)
    tables = [
        quantiles.quantile_table(s, 12, False)[8:16]
        for s in (fitted, replace(known, lowest=5, highest=20))
    ]
    assert (np.abs(tables[0] - tables[1]) @ quantiles.CHANCES).max() < 0.3


def test_the_drift_is_recovered():
    known = Drift(persistence=0.95, anchor=10, gain=0.08, news=0.06, matchup=0.15, noise=5)
    points, means = simulated(
        receivers(np.linspace(7, 20, 40)), 15, 150, drift=known, absence=NEVER_OUT
    )
    series = (x[:, 1:].transpose(0, 2, 1).reshape(-1, 14).astype(float) for x in (means, points))
    fitted = player_stan.fit_drift(*series, 12)
    assert fitted.persistence == pytest.approx(0.95, abs=0.01)
    assert (fitted.anchor, fitted.gain, fitted.news, fitted.matchup) == pytest.approx(
        (10, 0.08, 0.06, 0.15), rel=0.25
    )


def test_absences_are_recovered():
    known, relative = Absence(-2.4, -0.6, 0.3, -2.6, -1.5, 0.5), np.array([0.7, 1.2])
    statuses = (None, "Questionable", "Out", "IR")
    players = [o for level in 12 * relative for s in statuses for o in receivers([level], s)]
    _, projected = simulated(players, 13, 30_000, absence=known)
    absent = (projected == 0).sum(axis=0).T.reshape(1, 2, 4, 13)
    (fitted,), states = player_stan.fit_absence(
        np.full_like(absent, 30_000), absent, standing(relative)[None]
    )
    rates = [weekly_rates(np.array([[*vars(a).values()]] * 2), relative) for a in (fitted, known)]
    assert rates[0] == pytest.approx(rates[1], rel=0.1)
    assert states[0] == pytest.approx(MODEL.statuses["Questionable"], abs=0.02)


def test_coefficients_survive_their_file():
    assert PlayerModel.from_json(to_json(MODEL)) == MODEL


def test_both_kinds_of_crps_agree_on_a_normal():
    real = np.array([-3.0, 10, 14, 31])
    outcomes = np.tile(10 + 5 * quantiles.SCORES, (4, 1))
    assert crps(outcomes, quantiles.CHANCES, real) == pytest.approx(
        normal_crps(10, 5, real), rel=0.002
    )
    assert normal_crps(0, 1, np.zeros(1)) == pytest.approx(0.2337, abs=1e-4)


@pytest.mark.parametrize("centre", [10, 3])
def test_an_interval_holds_four_fifths_of_its_own_distribution(centre):
    real = np.maximum(centre + 5 * ndtri(np.linspace(0.0005, 0.9995, 1000)), 0)
    outcomes = np.tile(np.maximum(centre + 5 * quantiles.SCORES, 0), (1000, 1))
    assert inside(outcomes, real).mean() == pytest.approx(0.8, abs=0.003)


@needs_recordings
def test_a_season_that_is_left_out_has_no_say(tmp_path):
    fits = []
    for name, inflation in (("real", 1), ("altered", 3)):
        data = tmp_path / name
        kept = ("*.csv.gz", "week*/202[34].csv.gz", "preseason/202[34].csv.gz")
        sleeper = ("players/nfl.json*", "stats/nfl/regular/2023/*")
        for folder, patterns in (("nfl", kept), ("leagues/sleeper/common/v1", sleeper)):
            for path in (p for pattern in patterns for p in (DATA / folder).glob(pattern)):
                copy = data / path.relative_to(DATA)
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, copy)
        stats = pd.read_csv(data / "nfl/weekly_stats/2024.csv.gz")
        stats["receiving_yards"] *= inflation
        stats.to_csv(data / "nfl/weekly_stats/2024.csv.gz", index=False)
        fits.append(to_json(fit_model(data, without=2024)))
    assert fits[0] == fits[1] != to_json(fit_model(data))
