import pytest

from analytics.season.recap import luck, week_results
from tests.support.seasons import playoffs, schedule, season


@pytest.mark.parametrize(("playoffs_begin", "expected"), [(3, [1, 4]), (2, [None, None])])
def test_luck_is_a_matter_of_the_regular_season(playoffs_begin, expected):
    # A commissioner may carry earlier weeks into a consolation game.
    games = schedule(2, (1, 2), (3, 4), points={1: 152, 2: 149, 3: 378, 4: 372})
    league = season(4, playoffs(2, playoffs_begin), scored=2, weeks=games)
    assert [score and score.team.id for score in luck(week_results(league, 2))] == expected
