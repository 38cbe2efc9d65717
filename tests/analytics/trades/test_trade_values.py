"""Fairness, FAAB, the appraisal and the search, on small invented leagues."""

from dataclasses import replace
from datetime import timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analytics.league.draft import Draft
from analytics.league.history import TeamWeek, Transaction
from analytics.league.market import Opinions
from analytics.league.nfl import Player
from analytics.picks.assets import PickAsset
from analytics.season.odds import season_odds
from analytics.season.stock import stock_of
from analytics.trades.appraise import appraise
from analytics.trades.deal import Package, TradeSide
from analytics.trades.faab import faab_rate
from analytics.trades.fairness import DEGREES, Asset, Fairness, Scale, what_evens
from analytics.trades.pricing import TradePricing
from analytics.trades.search import TradeSearch, Wish
from analytics.value.values import Value, values_of
from tests.support.seasons import SUNDAY, playoffs, season, state_of

POINTS = {"RB1": 18, "RB2": 17, "RB3": 5, "RB4": 11, "RB5": 11, "RB6": 3, "RB7": 3}
POINTS |= {"WR1": 18, "WR2": 17, "WR3": 5, "WR4": 11, "WR5": 11, "WR6": 3, "WR7": 3}
# The first team has a spare back and the second a spare receiver.
ROSTERS = [("RB1", "RB2", "WR3"), ("WR1", "WR2", "RB3"), ("RB4", "WR4"), ("RB5", "WR5")]


def market(rosters=ROSTERS, **rules):
    teams = [{"players": players} for players in rosters]
    league = season(teams, playoffs(2, 7), ("RB", "WR"), bench=1, **rules)
    return pricing_for(state_of(league, POINTS))


def pricing_for(state):
    return TradePricing(state, values_of(state, Opinions()), True)


def search(pricing, *arguments):
    return TradeSearch(pricing, stock_of(pricing.state, 2_000), *arguments)


def swap(give, get, teams=(1, 2)):
    out, back = Package(tuple(give.split())), Package(tuple(get.split()))
    return TradeSide(teams[0], out, back), TradeSide(teams[1], back, out)


SCALE = Scale(small=10, bench=8)
PICK = PickAsset(Draft("", 2026, "linear", "pre_draft", 12, 4), 2026, (1,))
WORTHS = st.integers(0, 3000).map(lambda tenths: tenths / 10)
ASSETS = st.one_of(
    st.builds(Asset, st.just("player"), WORTHS),
    st.builds(lambda value, spot: Asset(PICK, value, spot=min(spot, value)), WORTHS, WORTHS),
    st.builds(Asset, st.just(5), WORTHS),
)
SIDES = st.lists(ASSETS, min_size=1, max_size=5).map(tuple)


def players(*values):
    return tuple(Asset(f"{at} {value}", value) for at, value in enumerate(values))


def signed_degree(trade):
    return DEGREES.index(trade.degree) * (1 if trade.gap > 0 else -1)


@settings(derandomize=True)
@given(SIDES, SIDES)
def test_swapping_sides_mirrors_the_verdict(gives, gets):
    one, other = Fairness(gives, gets, SCALE), Fairness(gets, gives, SCALE)
    assert (one.gap, one.degree) == (-other.gap, other.degree)


@settings(derandomize=True, max_examples=300)
@given(SIDES, SIDES, ASSETS)
def test_adding_an_asset_never_hurts_the_side_that_gets_it(gives, gets, extra):
    before, after = Fairness(gives, gets, SCALE), Fairness(gives, (*gets, extra), SCALE)
    assert after.gap >= before.gap
    assert signed_degree(after) >= signed_degree(before)


@pytest.mark.parametrize(
    ("gives", "gets", "degree"),
    [
        ((100,), (95,), "even"),
        ((1,), (2,), "even"),
        ((100,), (80,), "slight"),
        ((100,), (60,), "clear"),
        ((100,), (30,), "lopsided"),
        ((100,), (55, 53), "even"),
        ((100,), (10,) * 10, "lopsided"),
    ],
)
def test_degrees_and_scraps_that_never_make_a_star(gives, gets, degree):
    assert Fairness(players(*gives), players(*gets), SCALE).degree == degree


def test_the_fewest_assets_even_a_trade_and_none_is_named_if_all_fall_short():
    trade = Fairness(players(100), players(40), SCALE)
    assert [a.value for a in what_evens(trade, players(150, 66, 42, 41))] == [66]
    assert [a.value for a in what_evens(trade, players(150, 42, 41, 3))] == [42, 41]
    assert what_evens(trade, players(300, 5, 4)) == ()


def season_of_claims(bids, paid_points):
    """Each claim is started once. Free ones score 5."""
    claims = [*((0, 5) for _ in range(5)), *((bid, paid_points) for bid in bids)]
    weeks = [TeamWeek(11, n, None, 0, (str(n),), {str(n): p}) for n, (_, p) in enumerate(claims)]
    moves = tuple(
        Transaction(str(n), "waiver", 1, SUNDAY + timedelta(n), (n,), {str(n): n}, bid=bid)
        for n, (bid, _) in enumerate(claims)
    )
    league = season(2, playoffs(2, 12), scored=11, weeks=weeks, faab_budget=100)
    players = {str(n): Player(str(n), "", ("RB",)) for n in range(len(claims))}
    return faab_rate([replace(league, transactions=moves)], players)


def test_faab_is_worth_what_paid_claims_brought_beyond_free_ones():
    # A tenth of the budget bought 4 points with 10 weeks left.
    assert season_of_claims([10] * 20, 9).weekly == pytest.approx(4)
    assert 0 <= season_of_claims([5, 15] * 10, 2).weekly < 0.1
    assert season_of_claims([10] * 3, 9) is None


def test_spare_players_swapped_help_both_teams():
    for gain in appraise(market(), swap("RB2", "WR2")):
        assert gain.total > 30
        assert gain.playoffs.gain > 0.02
        assert gain.playoffs.error < 0.003


@pytest.mark.parametrize(
    ("give", "get", "rosters"),
    [
        ("RB2", "WR2", [("RB1", "WR2", "WR3"), ("RB2", "RB3", "WR1")]),
        ("RB1 RB2", "WR1 RB3", [("RB3", "WR1", "WR3"), ("RB1", "RB2", "WR2")]),
    ],
)
def test_swapped_luck_and_the_stock_give_the_odds_of_plain_simulation(give, get, rosters):
    before, after = (
        season_odds(market(each).state, 60_000) for each in (ROSTERS, rosters + ROSTERS[2:])
    )
    for gain in appraise(market(), swap(give, get)):
        for prize in ("playoffs", "title"):
            old, new = (odds.of(gain.side.team).chance_of(prize).value for odds in (before, after))
            assert getattr(gain, prize).gain == pytest.approx(new - old, abs=0.012)


def test_a_trade_starts_from_the_leagues_odds_and_its_undoing_ends_at_them():
    pricing = market()
    odds = season_odds(pricing.state)
    done, undone = (appraise(pricing, swap(*deal)) for deal in (("RB2", "WR2"), ("WR2", "RB2")))
    for there, back in zip(done, undone, strict=True):
        own = odds.of(there.side.team)
        assert (there.playoffs.before, there.title.before) == (own.playoffs, own.title)
        assert (back.playoffs.after, back.title.after) == (own.playoffs, own.title)
        assert back.playoffs.before.value == pytest.approx(there.playoffs.after.value)


@pytest.mark.parametrize("turned", [swap("WR1 RB3", "RB1", (2, 1)), swap("WR1 RB3", "RB1")])
def test_a_trade_turned_round_is_its_mirror_image(turned):
    """As the other team's question, and as this team's what-if."""
    pricing = market()
    first, second = (
        pricing.outcome(pricing.fairness(sides[0])) for sides in (swap("RB1", "WR1 RB3"), turned)
    )
    assert (first.win, first.loss) == (second.loss, second.win)
    assert first.expected_gain == -second.expected_gain


def test_a_worthless_throw_in_is_cut_before_a_better_player():
    plain, padded = (appraise(market(), swap("RB2", get))[0] for get in ("WR2", "WR2 RB3"))
    assert len(padded.drops) == 1
    assert padded.total >= plain.total - 0.5


def test_a_full_roster_cuts_its_spare_unless_the_newcomer_fits_on_reserve():
    assert [gain.drops for gain in appraise(market(), swap("WR3", "WR1 WR2"))] == [("RB2",), ()]
    with_room = market(reserve=1)
    league = with_room.state.season
    teams = tuple(replace(t, reserve=("WR2",) * (t.id == 2)) for t in league.teams)
    hurt = state_of(replace(league, teams=teams), POINTS, injuries={"WR2": "IR"})
    with_room = replace(with_room, state=hurt)
    assert not appraise(with_room, swap("WR3", "WR1 WR2"))[0].drops


def test_giving_two_for_one_cuts_nobody_even_as_a_what_if():
    assert appraise(market(), swap("RB3 RB4", "WR1"))[0].drops == ()


def test_three_teams_each_get_their_own_gain():
    star, spare, fair = (Package((player,)) for player in ("RB1", "RB3", "RB4"))
    gains = appraise(
        market(), [TradeSide(1, star, fair), TradeSide(2, spare, star), TradeSide(3, fair, spare)]
    )
    assert gains[1].total > 0 > gains[0].total > gains[2].total


def test_the_search_finds_the_swap_of_spares_and_agrees_with_the_appraisal():
    mine, theirs = search(market(), 1).find([2, 3, 4])[0]
    assert market().fairness(mine.side).degree == "even"
    assert theirs.side.team == 2
    assert {"RB1", "RB2"} & {*mine.side.gives.players}
    assert {"WR1", "WR2"} & {*mine.side.gets.players}
    again = appraise(market(), [mine.side, theirs.side])
    assert [g.total for g in again] == pytest.approx([mine.total, theirs.total], abs=2)
    assert again[0].total != mine.total


def test_the_search_finds_nothing_between_equals():
    assert search(market(), 3).find([4]) == []


def test_the_search_sells_whom_it_is_told_to_and_gets_whom_it_is_told_to():
    found = search(market(), 1, Wish(shop="RB1", target="WR1")).find([2])
    assert found
    assert all("RB1" in mine.side.gives.players for mine, _ in found)
    assert all("WR1" in mine.side.gets.players for mine, _ in found)


def test_a_contender_is_offered_this_season_and_a_long_shot_later_ones():
    """The first team has a prospect, and the last, which is far behind, a spare back."""
    rosters = [("RB7", "WR1", "RB6"), ("RB3", "WR2"), ("RB5", "WR5"), ("RB1", "WR3", "RB2")]
    league = market(rosters, kind="dynasty")
    teams = tuple(
        replace(team, losses=6) if team.id == 4 else replace(team, wins=6)
        for team in league.state.season.teams
    )
    state = state_of(replace(league.state.season, teams=teams), POINTS)
    seasons = pricing_for(state).values
    values = {player: Value(season=seasons.of(player).season) for player in POINTS}
    values["RB6"] = Value(later=values["RB2"].season)
    league = TradePricing(state, replace(seasons, _values=values), True)
    for asker, partner in ((1, 4), (4, 1)):
        found = search(league, asker).find([partner])
        assert found
        for pair in found:
            contender, long_shot = sorted(pair, key=lambda gain: gain.side.team)
            assert contender.title.gain > 0 > contender.later
            assert long_shot.later > 0
