from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analytics.dfs.crowd import shipped_crowd
from analytics.dfs.field import FieldSampler, link_table
from analytics.dfs.market import Market
from analytics.dfs.ownership import forecast_ownership
from analytics.dfs.sites import FORMATS
from analytics.errors import InputError
from testbed.contests import invent_market, lineups_of, sampler_for


def expected(market, kind="tournament"):
    return market.by_player(forecast_ownership(market, shipped_crowd(), kind).expected())


@settings(max_examples=20)
@given(
    st.sampled_from(list(FORMATS)),
    st.integers(2, 4),
    st.integers(0, 9),
    st.sampled_from(["double-up", "tournament"]),
)
def test_every_opponent_is_legal(format_, games, seed, kind):
    market = invent_market(format_, games, seed)
    lineups = lineups_of(market, sampler_for(market, kind, seed).draw(200))
    assert len(lineups) == 200
    assert {market.slate.fault_in(lineup) for lineup in lineups} == {None}


@pytest.mark.parametrize("format_", ["dk-classic", "fd-classic", "dk-showdown"])
def test_a_field_matches_its_ownership_despite_rejection(format_):
    market = invent_market(format_)
    sampler = sampler_for(market)
    owned = sampler.ownership.expected()
    field = sampler.draw(20_000, owned)
    assert owned.sum() == pytest.approx(market.slate.format.size, abs=0.01)
    assert np.abs(field.owned(len(owned)) - owned).max() < 0.05
    spent = field.mean_of(market.salaries[field.lineups].sum(axis=1))
    assert spent > 0.98 * market.slate.format.cap


def test_ownership_is_drawn_once_for_each_contest():
    sampler = sampler_for(invent_market())
    favourite = sampler.ownership.expected().argmax()
    shares = [sampler.draw(3000).owned(104)[favourite] for _ in range(12)]
    # Independent entrants alone would give under 0.01.
    assert np.std(shares) > 0.04


def test_double_ups_copy_and_tournaments_stack():
    market = invent_market()
    teams, linked = link_table(market)

    def stacked(field):
        return field.mean_of(linked[0][teams[field.lineups[:, :1]], field.lineups].any(axis=1))

    cash, tournament = (sampler_for(market, kind) for kind in ("double-up", "tournament"))
    assert cash.draw(5000).distinct_share() < 0.4
    assert tournament.draw(5000).distinct_share() > 0.85
    loners = replace(tournament.ownership, habits=replace(cash.ownership.habits, links=(0, 0, 0)))
    unlinked = FieldSampler(loners, np.random.default_rng(0)).draw(5000)
    assert stacked(tournament.draw(5000)) > stacked(unlinked) + 0.2


def test_ownership_follows_projections_lines_and_a_vendor():
    market = invent_market()
    before = expected(market)
    receivers = np.flatnonzero(market.positions == "WR")
    middling = int(receivers[np.argsort(before[receivers])[-12]])
    better = market.points.copy()
    better[middling] += 4
    vendor = {**dict(enumerate(before)), middling: 0.5}
    lines = {market.slate.players[middling].team: (31.0, 24.0)}
    for change in ({"points": better}, {"vendor": vendor}, {"lines": lines}):
        for kind in ("tournament", "double-up"):
            after = expected(replace(market, **change), kind)
            assert after[middling] > 1.2 * expected(market, kind)[middling]


def test_the_unit_of_the_projections_does_not_matter():
    market = invent_market()
    assert expected(Market(market.slate, 17 * market.points)) == pytest.approx(expected(market))


def test_nobody_picks_a_player_who_is_out():
    market = invent_market()
    star = expected(market).argmax()
    market = Market(market.slate, np.where(np.arange(104) == star, 0, market.points))
    assert star not in sampler_for(market).draw(3000).lineups
    with pytest.raises(InputError, match="Too few players have a projection"):
        expected(Market(market.slate, market.points * (market.positions != "QB")))
