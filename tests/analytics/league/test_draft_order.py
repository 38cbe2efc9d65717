from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.league.draft import Draft, Pick, TradedPick
from testbed.recordings import needs_recordings

SNAKE = Draft("1", 2026, "snake", "drafting", teams=3, rounds=4, order={1: 7, 2: 8, 3: 9})


@pytest.mark.parametrize(
    ("draft", "teams"),
    [
        (SNAKE, "789 987 789 987"),
        (replace(SNAKE, reversal_round=3), "789 987 987 789"),
        (replace(SNAKE, style="linear", reversal_round=3), "789 789 789 789"),
    ],
)
def test_order(draft, teams):
    assert "".join(map(str, draft.owners([]).values())) == teams.replace(" ", "")


def test_a_traded_pick_moves_in_its_own_season_only():
    owners = SNAKE.owners([TradedPick(2026, 2, 9, 7), TradedPick(2027, 1, 8, 7)])
    assert (owners[2], owners[4]) == (8, 7)


def test_keepers_fill_their_numbers_before_the_draft_gets_there():
    draft = replace(SNAKE, picks=(Pick(1, 7, "a"), Pick(3, 9, "b", keeper=True)))
    assert draft.open_numbers()[:2] == [2, 4]


@given(st.integers(2, 32), st.integers(0, 4), st.integers(1, 60))
def test_columns_and_numbers_agree(teams, reversal, number):
    draft = replace(SNAKE, teams=teams, rounds=30, reversal_round=reversal)
    assert draft.number_of(draft.round_of(number), draft.column_of(number)) == number


@needs_recordings
@pytest.mark.parametrize("name", ["keeper-half-ppr", "dynasty-idp-reversal", "redraft-ppr"])
def test_order_and_trades_give_the_team_that_really_picked(recorded, name):
    for season in recorded[name].league.seasons:
        for draft in season.drafts:
            owners = replace(draft, picks=()).owners(season.traded_picks)
            assert [owners[p.number] for p in draft.picks] == [p.team for p in draft.picks]
