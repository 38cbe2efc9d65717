from dataclasses import replace

import pytest

from analytics.league.draft import Draft, Pick
from analytics.league.history import Team
from analytics.league.keepers import KeeperRules, PriceRules, Tenure, rosters_of, tenures
from analytics.league.keepers_proposal import past_keepers, propose, propose_prices
from bot.commands.context import Context
from testbed.asking import ADMIN
from testbed.recordings import needs_recordings
from tests.support.picks import drafted, league, season

BLOG = KeeperRules(8, earlier=1, earlier_again=1, undrafted=12)


@pytest.mark.parametrize(
    ("changes", "tenure", "cost"),
    [
        ({}, Tenure(5), 4),
        ({}, Tenure(1), 1),
        ({}, Tenure(), 12),
        ({}, Tenure(20), 15),
        ({"undrafted": 0}, Tenure(), None),
        ({"first_rounders": False}, Tenure(1), None),
        ({"first_rounders": False}, Tenure(2), 1),
        ({"first_rounders": False, "earlier": 2}, Tenure(2), None),
        ({"earlier": 0}, Tenure(5), 5),
        ({"earlier": 0}, Tenure(5, times_kept=1), 4),
        ({"most_years": 2}, Tenure(5, times_kept=1), 4),
        ({"most_years": 2}, Tenure(5, times_kept=2), None),
        ({}, Tenure(5, dropped=True), 4),
        ({"dropped": "undrafted"}, Tenure(5, dropped=True), 12),
        ({"dropped": "earlier"}, Tenure(5, dropped=True), 4),
        ({"dropped": "earlier"}, Tenure(15, dropped=True), 12),
        ({"flat_round": 15}, Tenure(2), 15),
        ({"flat_round": 1, "undrafted": 0}, Tenure(), 1),
    ],
)
def test_costs(changes, tenure, cost):
    assert replace(BLOG, **changes).cost(tenure, rounds=15) == cost


@pytest.mark.parametrize(
    ("changes", "tenure", "price"),
    [
        ({}, Tenure(30), 38),
        ({}, Tenure(1), 7),
        ({}, Tenure(), 10),
        ({"prices": PriceRules(undrafted_price=0)}, Tenure(), None),
        ({"prices": PriceRules()}, Tenure(0), 1),
        ({"prices": None}, Tenure(30), None),
        ({"most_years": 2}, Tenure(30, times_kept=2), None),
        ({"dropped": "undrafted"}, Tenure(30, dropped=True), 10),
        ({"dropped": "earlier"}, Tenure(30, dropped=True), 38),
        ({"dropped": "earlier"}, Tenure(1, dropped=True), 10),
    ],
)
def test_prices(changes, tenure, price):
    rules = KeeperRules(3, prices=PriceRules(10, 5, 10))
    assert replace(rules, **changes).price(tenure) == price


def auctioned(year, keepers="", **prices):
    picks = tuple(
        Pick(n, 1, p, keeper=p in keepers, price=prices[p]) for n, p in enumerate(prices, 1)
    )
    return season(year, Draft(str(year), year, "auction", "complete", 1, 8, picks=picks))


def test_an_auctions_rule_is_read_from_its_past_prices():
    past = league(auctioned(2024, a=60, b=21, c=3), auctioned(2025, "abcz", a=74, b=28, c=6, z=5))
    assert propose_prices(past, KeeperRules(4)) == PriceRules(20, 2, 5)
    assert tenures(past, 2026) is None and not past_keepers(past)


def test_token_prices_say_nothing_of_what_a_keeper_costs():
    assert tenures(league(auctioned(2025, a=1, b=3)), 2026, auction=True) is None


def test_years_kept_count_only_in_a_row():
    past = league(
        season(2023, drafted(2023, "a", "b", keepers="ab")),
        season(2024, drafted(2024, "a", "b", keepers="a")),
        season(2025, drafted(2025, "a", "c", "b", keepers="ab")),
    )
    assert tenures(past, 2026) == {"a": Tenure(1, 3), "c": Tenure(1, 0), "b": Tenure(2, 1)}
    assert tenures(past, 2027) is None


def test_a_renewal_without_rosters_chooses_from_last_seasons():
    old = replace(season(2025), teams=(Team(1, "A", accounts=("x",), players=("a", "b")),))
    new = replace(season(2026, status="pre_draft"), teams=(Team(4, "A", accounts=("x",)),))
    assert rosters_of(league(old, new)) == {4: ("a", "b")}


def test_keepers_in_the_first_rounds_are_read_as_a_flat_cost():
    def held(year, players, keepers=""):
        picks = tuple(Pick(n, 1, p, keeper=p in keepers) for n, p in enumerate(players, 1))
        return season(year, Draft(str(year), year, "snake", "complete", 1, 8, picks=picks))

    past = league(held(2024, "abcdefgh"), held(2025, "hgzabcde", "hgz"))
    rules = propose(past, 8)
    assert (rules.most, rules.flat_round, rules.same_round) == (3, 1, "later")


def test_the_demos_rule_is_recovered(demo_app):
    demo = Context(demo_app, ADMIN).league
    rules = propose(demo, 26)
    assert rules == KeeperRules(8, 1, 1, undrafted=26, first_rounders=False)
    assert [keeper.fits(rules) for keeper in past_keepers(demo)] == [True] * 384
    assert sum(keeper.fits(replace(rules, earlier=0)) for keeper in past_keepers(demo)) < 300


@needs_recordings
@pytest.mark.parametrize(
    ("name", "expected", "explained", "kept"),
    [
        ("keeper-half-ppr", KeeperRules(3, earlier_again=1), 135, 142),
        ("keeper-ppr", KeeperRules(4, undrafted=11, dropped="earlier"), 38, 38),
    ],
)
def test_recorded_leagues_get_their_house_rules(recorded, name, expected, explained, kept):
    real = recorded[name].league
    rules, past = propose(real, real.current.drafts[0].rounds), past_keepers(real)
    assert (rules, sum(k.fits(rules) for k in past), len(past)) == (expected, explained, kept)
