"""Whether a league's draft order follows its standings."""

from dataclasses import replace

import pytest

from analytics.league.draft import Draft
from analytics.league.history import League
from analytics.picks.order import order_ignores_finish, picks_follow_finish
from tests.support.seasons import playoffs, season


@pytest.mark.parametrize(
    ("order", "ignores"),
    [
        ((6, 5, 4, 3, 2, 1), False),
        ((4, 6, 5, 3, 1, 2), False),  # Consolation games and an upset in the final.
        ((3, 6, 1, 4, 2, 5), True),
        ((1, 2, 3, 4, 5, 6), True),
        ((), False),
    ],
)
def test_past_drafts_show_whether_the_order_ignores_the_finish(order, ignores):
    before = season([{"wins": 6 - n, "losses": n} for n in range(6)], playoffs(2, 7), scored=7)
    draft = Draft("", 2026, "snake", "complete", 6, 1, order=dict(enumerate(order, 1)))
    league = League("sleeper", (before, replace(before, drafts=(draft,))))
    assert order_ignores_finish(league) is ignores


def test_a_league_that_has_just_begun_to_go_by_the_standings_prices_picks_by_them():
    first = season([{"wins": 6 - n, "losses": n} for n in range(6)], playoffs(2, 7), scored=7)
    orders = [(1, 2, 3, 4, 5, 6), (3, 6, 1, 4, 2, 5), (6, 5, 4, 3, 2, 1)]
    drafts = [
        Draft("", 2026, "snake", "complete", 6, 1, order=dict(enumerate(o, 1))) for o in orders
    ]
    league = League("sleeper", (first, *(replace(first, drafts=(draft,)) for draft in drafts)))
    assert picks_follow_finish(league)
    assert not order_ignores_finish(league)
