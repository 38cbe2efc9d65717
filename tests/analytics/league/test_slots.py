import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linear_sum_assignment

from analytics.league.slots import POSITIONS, SLOT_POSITIONS, can_fill, fill_slots

eligibility = st.lists(st.sampled_from(POSITIONS), min_size=1, max_size=2, unique=True).map(tuple)


@given(
    st.lists(st.sampled_from(sorted(SLOT_POSITIONS)), min_size=1, max_size=12),
    st.lists(eligibility, min_size=1, max_size=25),
)
def test_the_lineup_is_as_good_as_an_assignment_solvers(slots, roster):
    points = 100.0 - np.arange(len(roster)) ** 1.3
    lineup = fill_slots(slots, [(str(i), positions) for i, positions in enumerate(roster)])

    started = [int(player) for player in lineup if player]
    assert len(started) == len(set(started))
    assert all(can_fill(s, roster[int(p)]) for s, p in zip(slots, lineup, strict=True) if p)
    worth = np.array([[can_fill(slot, each) for each in roster] for slot in slots]) * points
    assert np.isclose(points[started].sum(), worth[linear_sum_assignment(-worth)].sum())


def test_the_better_player_takes_the_named_slot():
    ranked = [("best", ("RB",)), ("next", ("RB",))]
    assert fill_slots(["FLEX", "RB", "TE"], ranked) == ["next", "best", None]
