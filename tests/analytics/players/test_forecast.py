import subprocess
import sys

import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from analytics.league.slots import POSITIONS
from analytics.players.forecast import Forecast
from analytics.players.model import shipped_model
from analytics.players.outlook import Outlook
from analytics.players.scaling import REFERENCE_SCORING as PPR

MODEL = shipped_model()
GAME = {"KC": "LV", "LV": "KC", "SF": "SEA", "SEA": "SF"}


def drawn(outlooks, weeks=(GAME,), scoring=PPR, simulations=40_000):
    forecast = Forecast(MODEL, outlooks, weeks, scoring)
    return forecast, *forecast.draw(simulations, np.random.default_rng(1))


def regular(position, team="KC", level=None, **more):
    level = level or MODEL.of(position).typical
    return Outlook(f"{team} {position}", position, team, level, level, **more)


outlooks = st.builds(
    Outlook,
    id=st.just("anyone"),
    position=st.sampled_from([*POSITIONS, "P"]),
    team=st.sampled_from([*GAME, "DAL", None]),
    level=st.just(0.0) | st.floats(0.1, 60),
    this_week=st.sampled_from([None, 0.0]) | st.floats(0.1, 60),
    status=st.sampled_from([None, None, "Questionable", "Doubtful", "Out", "IR", "Sus", "new"]),
    doubt=st.none() | st.floats(0, 3),
    missed=st.integers(0, 4),
)


@settings(max_examples=60, phases=[Phase.generate])
@given(st.lists(outlooks, max_size=30), st.lists(st.sampled_from([GAME, {}]), max_size=5))
def test_draws_of_any_players_agree_with_the_stated_means(players, weeks):
    forecast, points, projected = drawn(players, weeks, simulations=3000)
    assert points.shape == projected.shape == (3000, len(weeks), len(players))
    assert points.dtype == projected.dtype == np.float32
    assert np.isfinite(points).all()
    assert (projected >= 0).all()
    assert not points[projected == 0].any()
    assert np.allclose((projected > 0).mean(axis=0), forecast.availability, atol=0.045)
    allowed = 5 * points.std(axis=0) / 3000**0.5 + 0.15
    assert (np.abs(points.mean(axis=0) - forecast.means) <= allowed).all()
    if weeks and players:
        assert np.linalg.eigvalsh(forecast.covariance()).min() > -1e-6


def test_a_team_of_impossibly_many_starters_keeps_each_ones_spread():
    crowd = [regular(position) for position in ("QB", "RB", "WR") for _ in range(15)]
    _, points, _ = drawn(crowd)
    _, alone, _ = drawn([regular("WR")])
    assert points[:, 0, -1].std() == pytest.approx(alone.std(), rel=0.03)


def test_the_covariance_is_that_of_the_draws():
    players = [regular(p, team) for team in ("KC", "LV", "SF") for p in POSITIONS[:7]]
    forecast, points, _ = drawn([*players, regular("WR", status="Questionable")])
    stated = forecast.covariance()
    scale = np.sqrt(np.outer(np.diag(stated), np.diag(stated)))
    assert np.abs((np.cov(points[:, 0].T) - stated) / scale).max() < 0.03


def test_stacks_rise_together_and_sink_the_opposing_defence():
    players = [regular("QB"), regular("WR"), regular("WR"), regular("DEF", "LV")]
    _, points, _ = drawn([*players, regular("QB", "SF")])
    correlation = np.corrcoef(points[:, 0].T)
    assert 0.25 < correlation[0, 1] < 0.4
    assert abs(correlation[1, 2]) < 0.06
    assert correlation[0, 3] < -0.35
    assert abs(correlation[0, 4]) < 0.02


def test_weeks_are_skewed_with_real_zeros_and_losses():
    _, points, _ = drawn([regular("WR", level=4), regular("WR", level=18), regular("DEF")])
    fringe, star, defence = points[:, 0].T
    assert 0.2 < (fringe == 0).mean() < 0.4
    assert (star == 0).mean() < 0.02
    assert np.median(star) < star.mean() - 0.5
    assert fringe.std() < star.std() < 3 * fringe.std()
    assert 0.04 < (defence < 0).mean() < 0.15


@pytest.mark.parametrize("position", POSITIONS)
def test_doubling_the_scoring_doubles_every_draw(position):
    level = MODEL.of(position).typical
    doubled = {stat: 2 * value for stat, value in PPR.items()}
    _, once, _ = drawn([regular(position)], [GAME] * 4, simulations=2000)
    _, twice, _ = drawn([regular(position, level=2 * level)], [GAME] * 4, doubled, 2000)
    assert np.isclose(twice, 2 * once, atol=0.01).mean() > 0.99


def test_touchdown_scoring_is_more_erratic_than_yardage_scoring():
    spreads = [
        drawn([regular("RB", level=6)], scoring=scoring)[1].std()
        for scoring in ({"rush_td": 8, "rec_td": 8}, {"rush_yd": 0.1, "rec_yd": 0.05})
    ]
    assert spreads[0] > 1.4 * spreads[1]


def test_a_bye_is_no_injury():
    unprojected = Outlook("resting", "WR", "KC", 12, this_week=0)
    forecast, points, _ = drawn([unprojected], [{"SF": "SEA", "SEA": "SF"}, GAME])
    assert not points[:, 0].any()
    assert forecast.availability[1, 0] > 0.9
    assert drawn([unprojected], [GAME, GAME])[0].availability[:, 0] == pytest.approx(
        [0, 0.35], abs=0.15
    )


def test_injuries_last_and_worse_statuses_last_longer():
    statuses = (None, "Questionable", "Doubtful", "Out", "IR")
    forecast, _, projected = drawn([regular("RB", status=s) for s in statuses], [GAME] * 6)
    assert forecast.availability[0, [0, 3, 4]] == pytest.approx([1, 0, 0])
    assert (np.diff(forecast.availability.sum(axis=0)) < 0).all()
    out = projected[:, :, 0] == 0
    assert out[out[:, 3], 4].mean() > 5 * out[~out[:, 3], 4].mean()


def test_a_projection_knows_earlier_weeks_and_not_its_own():
    _, points, projected = drawn([regular("WR")], [GAME] * 4)
    fit = (projected[:, :, 0] > 0).all(axis=1)
    expected, surprises = projected[fit, :, 0], (points - projected)[fit, :, 0]
    assert np.corrcoef(surprises[:, 2], expected[:, 3])[0, 1] > 0.2
    assert abs(np.corrcoef(surprises[:, 3], expected[:, 3])[0, 1]) < 0.02


def test_doubt_widens_the_season_and_leaves_its_mean():
    _, points, _ = drawn([regular("RB"), regular("RB", "SF", doubt=6)], [GAME] * 14)
    sure, unsure = points.sum(axis=1).T
    assert unsure.std() > 1.2 * sure.std()
    assert unsure.mean() == pytest.approx(sure.mean(), rel=0.02)


def test_a_seed_repeats_and_each_chunk_is_new():
    forecast, rng = Forecast(MODEL, [regular("QB")], [GAME], PPR), np.random.default_rng(5)
    first, second = forecast.draw(300, rng)[0], forecast.draw(300, rng)[0]
    assert np.array_equal(first, forecast.draw(300, np.random.default_rng(5))[0])
    assert not np.array_equal(first, second)
    assert not np.array_equal(first[:128], first[128:256])


def test_only_drawing_needs_numba():
    code = (
        "import sys, analytics.players.forecast, analytics.players.levels;"
        "sys.exit('numba' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
