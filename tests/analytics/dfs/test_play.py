from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics import cores
from analytics.dfs.contest import PRESETS, Contest
from analytics.dfs.play import Played, Portfolio
from analytics.dfs.ranked_fields import RankedFields
from analytics.errors import InputError
from testbed.contests import arena_for, invent_market, lineups_of, sampler_for

TIERS = ((1, 200.0), (2, 100.0), (10, 20.0), (40, 5.0))


class Replayed:
    """Scores in whole steps, kept so that a test can rank the contest for itself."""

    def __init__(self, forecast, step):
        self.means, self._forecast, self._step, self.drawn = forecast.means, forecast, step, []

    def fill(self, points, projected, rng):
        self._forecast.fill(points, projected, rng)
        steps = 2 * np.rint(points / self._step / 2)
        self.drawn.extend(steps[0].T.tolist())
        points[:] = steps * self._step


def test_ties_split_the_prizes_of_their_places():
    contest = Contest(50, 1, TIERS)
    assert contest.prizes([9, 9, 8], [9, 9, 8, 1]).tolist() == [150, 150, 20]
    assert Contest(4, 1, ((2, 3.0),)).prizes([5.0], [9, 5.000001, 5, 5]).tolist() == [1]


@given(st.sampled_from(list(PRESETS)), st.integers(2, 500_000), st.sampled_from([0.25, 5, 333]))
def test_presets_pay_out_the_fees_less_the_rake(name, size, fee):
    contest = PRESETS[name].contest(size, fee)
    prizes = [prize for _, prize in contest.tiers]
    assert prizes == sorted(prizes, reverse=True)
    assert contest.rake >= PRESETS[name].rake - 0.01
    assert size < 200 or contest.rake == pytest.approx(PRESETS[name].rake, abs=0.03)


def test_impossible_contests_are_refused():
    with pytest.raises(InputError, match="go to 40 places"):
        Contest(39, 1, TIERS)
    with pytest.raises(InputError, match="leaves no opponents"):
        arena_for("head-to-head", 2, 2)


@pytest.mark.parametrize(
    ("format_", "tiers", "depth"),
    [
        ("dk-classic", TIERS, 40),
        ("dk-showdown", TIERS, 76),
        ("dk-classic", (*TIERS, (155, 1.0)), 150),
    ],
)
def test_prizes_equal_those_of_ranking_every_entry(format_, tiers, depth):
    market = invent_market(format_)
    field = sampler_for(market, "double-up").draw(150)
    opponents = lineups_of(market, field)
    # Some tie with opponents, and two with each other.
    own = [*opponents[::40], opponents[-1], opponents[-1]]
    own += lineups_of(market, sampler_for(market, seed=1).draw(4))
    contest = Contest(160, 5, tiers)
    places = Contest(160, 5, ((contest.paid, 1.0),))
    scores = Replayed(arena_for("tournament", 160, 10, market).forecast, market.best_points / 500)
    ranked = RankedFields(market, scores, [field], depth, 256, np.random.default_rng(0))
    played = Played(market, contest, 150, ranked)
    wanted, cashed = [], []
    for points in scores.drawn:
        totals = [market.slate.points_of(lineup, points) for lineup in [*own, *opponents]]
        wanted.append(contest.prizes(totals[: len(own)], totals).sum())
        cashed.append(places.prizes(totals[: len(own)], totals).sum())
    assert played.outcomes(own).prizes == pytest.approx(wanted)
    assert played.outcomes(own).cashed == pytest.approx(cashed)
    portfolio = Portfolio(played, len(own))
    gains = [portfolio.gain(lineup, keep=True) for lineup in own]
    # Entries compete only in the top hundred places.
    assert sum(gains) == pytest.approx(np.mean(wanted), rel=1e-5 if contest.paid < 100 else 0.01)


@pytest.mark.parametrize(("preset", "size"), [("double-up", 500_000), ("tournament", 50_000)])
def test_a_sampled_fields_own_entrants_lose_the_rake(preset, size):
    arena, rng = arena_for(preset, size, 1), np.random.default_rng(0)
    sampler = sampler_for(arena.market, arena.contest.kind)
    field = sampler.draw(1500)
    played = arena.play(256, rng, fields=[field])
    portfolio = Portfolio(played, 1)
    prize = np.mean([portfolio.gain(lineup) for lineup in lineups_of(arena.market, field)])
    # Each ties with its own copy in the sample, which costs the winner a little.
    assert 0.8 < prize / arena.contest.fee / (1 - arena.contest.rake) < 1.02


def test_the_order_statistic_rises_with_the_players_who_are_owned():
    arena = arena_for("double-up", 1000, 1)
    arena.trust = replace(arena.trust, crowd=0)
    played = arena.play(10_000, np.random.default_rng(0))
    line, covariance = played.order_statistic(arena.contest.paid)
    assert line == pytest.approx(arena.owned @ arena.forecast.means[0], abs=5)
    assert played.order_statistic(5)[0] > line + 20
    assert np.corrcoef(covariance, arena.forecast.covariance() @ arena.owned)[0, 1] > 0.9


def test_a_contest_plays_out_alike_on_any_number_of_cores(monkeypatch):
    def played_on(threads):
        monkeypatch.setattr(cores, "_THREADS", threads)
        arena = arena_for("double-up", 500, 1)
        return arena.play(3000, np.random.default_rng(0)).ranked

    alone, together = played_on(1), played_on(4)
    for name in ("scores", "floors", "starts", "ahead"):
        assert np.array_equal(getattr(alone, name), getattr(together, name))
    assert not np.array_equal(alone.scores[:, :256], alone.scores[:, 256:512])
