import numpy as np
import pytest

from analytics.dfs.independent import independent_points
from testbed.slates import invent_slate

SLATE = invent_slate()
EVERYONE = set(range(len(SLATE.players)))
STORED = {index: player.salary / 400 for index, player in enumerate(SLATE.players)}


def without(*indices):
    return {index: points for index, points in STORED.items() if index not in indices}


def test_an_unknown_name_is_priced_like_his_peers_but_an_unprojected_player_does_not_play():
    points = independent_points(SLATE, without(5, 6), EVERYONE - {5}, out={7})
    assert points[5] == pytest.approx(STORED[5], rel=0.2)
    assert np.flatnonzero(points == 0).tolist() == [6, 7]


def test_projections_for_a_part_of_the_slate_are_no_check():
    defences = [index for index, player in enumerate(SLATE.players) if player.position == "DEF"]
    assert independent_points(SLATE, without(*defences), EVERYONE, ()) is None
    assert independent_points(SLATE, without(*range(13, 78)), EVERYONE, ()) is None
