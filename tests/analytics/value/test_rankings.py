import numpy as np
import pytest

from analytics.value.rankings import ranking_tiers


def test_tiers_break_at_the_gaps_and_leave_the_worthless_last():
    assert ranking_tiers([100, 99, 97, 60, 59, 20, 0, 0]) == [1, 1, 1, 2, 2, 3, 4, 4]
    assert ranking_tiers([0, 0]) == [1, 1] and ranking_tiers([]) == []


@pytest.mark.parametrize("seed", range(5))
def test_tiers_run_in_order_whatever_the_unit(seed):
    values = np.sort(np.random.default_rng(seed).exponential(30, 200).round(1))[::-1]
    tiers = ranking_tiers(values.tolist())
    assert tiers[0] == 1 and set(np.diff(tiers)) == {0, 1}
    assert tiers == ranking_tiers((values / 16).tolist())
