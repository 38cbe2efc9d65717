import pytest

from analytics.league.adp import choose_adp
from analytics.league.rules import Playoffs, Rules
from analytics.league.scoring import StatLines


@pytest.mark.parametrize(("listed", "chosen"), [(7, "ppr"), (100, "dynasty_ppr")])
def test_a_list_of_a_few_strays_gives_way_to_a_full_one(listed, chosen):
    lines = {str(n): {"adp_ppr": n + 1.0} for n in range(300)}
    for n in range(listed):
        lines[str(n)]["adp_dynasty_ppr"] = n + 1.0
    rules = Rules(12, ("QB", "RB"), 5, {"rec": 1}, Playoffs(0, 2, ()))
    assert choose_adp(StatLines.of(lines), rules, dynasty=True)[0] == chosen
