"""Later seasons, FAAB, the appraisal and the search, on small invented leagues."""

from dataclasses import replace
from datetime import timedelta

import numpy as np
import pytest

from analytics.league.history import TeamWeek, Transaction
from analytics.league.nfl import Player
from analytics.players.outlook import Outlook
from analytics.season.compare import compare
from analytics.trades.appraise import TradePricing, appraise, edge, rough_totals
from analytics.trades.deal import Package, TradeSide
from analytics.trades.faab import faab_rate
from analytics.trades.later import Careers, WholeRosters, later_gain
from analytics.trades.search import find_trades
from tests.support.seasons import SUNDAY, playoffs, season, state_of

LADDER = np.maximum(200.0 - 4 * np.arange(120), 0)
POINTS = {"RB1": 18, "RB2": 17, "RB3": 5, "RB4": 11, "RB5": 11, "RB6": 3, "RB7": 3}
POINTS |= {"WR1": 18, "WR2": 17, "WR3": 5, "WR4": 11, "WR5": 11, "WR6": 3, "WR7": 3}
# The first team has a spare back and the second a spare receiver.
ROSTERS = [("RB1", "RB2", "WR3"), ("WR1", "WR2", "RB3"), ("RB4", "WR4"), ("RB5", "WR5")]


def market(rosters=ROSTERS, **rules):
    teams = [{"players": players} for players in rosters]
    league = season(teams, playoffs(2, 7), ("RB", "WR"), bench=1, **rules)
    return TradePricing(state_of(league, POINTS), True, None)


def swap(give, get, teams=(1, 2)):
    out, back = Package(tuple(give.split())), Package(tuple(get.split()))
    return TradeSide(teams[0], out, back), TradeSide(teams[1], back, out)


def careers(ages, position="RB"):
    players = {
        str(n): Player(str(n), "", (position,), "KC", birth_year=2025 - ages.get(n, 25))
        for n in range(60)
    }
    outlooks = [Outlook(id_, position, "KC", 60 - int(id_)) for id_ in players]
    return Careers(outlooks, players, {position: LADDER}, 2025, range(1, 4))


def test_later_seasons_fall_with_rank_and_with_age():
    worth = careers({}).worth
    assert (np.diff([worth[str(n)] for n in range(60)]) < 0).all()
    assert careers({4: 30}).worth["4"] < 0.7 * careers({4: 23}).worth["4"]


def test_defenders_keep_their_rank_less_than_receivers_and_kickers_count_for_nothing():
    receiver, linebacker, back, kicker = (
        careers({}, p).worth["4"] for p in ("WR", "LB", "DB", "K")
    )
    assert 0.9 * receiver > linebacker > back > kicker == 0


def test_a_careers_draws_average_its_worth():
    found = careers({})
    for player in ("0", "20", "unknown"):
        assert found.draws(player, 40_000).mean() == pytest.approx(found.worth[player], rel=0.02)


def test_spare_players_add_nothing_to_a_dynasty():
    later = WholeRosters(careers({}), spots=30)
    assert later_gain(later, 1, ["1"], ["1", "30", "55"]) == 0
    assert later_gain(later, 1, ["1"], ["0"]) == -later_gain(later, 1, ["0"], ["1"]) > 0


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


def test_pairing_seasons_anew_gives_the_odds_of_plain_simulation():
    moves = [{1: ("RB1", "WR2", "WR3"), 2: ("RB2", "RB3", "WR1")}]
    (plain,) = compare(market().state, moves, 100_000)
    for gain in appraise(market(), swap("RB2", "WR2")):
        for prize in ("playoffs", "title"):
            paired, expected = getattr(gain, prize), getattr(plain[gain.side.team], prize)
            assert paired.gain == pytest.approx(expected.gain, abs=0.01)


@pytest.mark.parametrize("turned", [swap("WR1 RB3", "RB1", (2, 1)), swap("WR1 RB3", "RB1")])
def test_a_trade_turned_round_is_its_mirror_image(turned):
    """As the other team's question, and as this team's what-if."""
    one, other = appraise(market(), swap("RB1", "WR1 RB3")), appraise(market(), turned)
    first, second = edge(one, one[0]), edge(other, other[0])
    assert (first.win, first.loss) == (second.loss, second.win)
    assert first.expected_gain == pytest.approx(-second.expected_gain)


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
    assert sum(edge(gains, gain).expected_gain for gain in gains) == pytest.approx(0)


def test_the_search_finds_the_swap_of_spares_and_agrees_with_the_appraisal():
    mine, theirs = find_trades(market(), 1, [2, 3, 4])[0]
    assert theirs.side.team == 2
    assert {"RB1", "RB2"} & {*mine.side.gives.players}
    assert {"WR1", "WR2"} & {*mine.side.gets.players}
    again = appraise(market(), [mine.side, theirs.side])
    assert [g.total for g in again] == pytest.approx([mine.total, theirs.total], abs=2)
    assert again[0].total != mine.total


def test_the_search_finds_nothing_between_equals():
    assert find_trades(market(), 3, [4]) == []


def test_a_contender_is_offered_this_season_and_a_long_shot_later_ones():
    """The first team has a prospect, and the last, which is far behind, a spare back."""
    rosters = [("RB4", "WR4", "RB6"), ("RB3", "WR2"), ("RB5", "WR5"), ("RB1", "WR3", "RB2")]
    league = market(rosters)
    teams = tuple(
        replace(team, losses=6) if team.id == 4 else replace(team, wins=6)
        for team in league.state.season.teams
    )
    state = state_of(replace(league.state.season, teams=teams), POINTS)
    future = careers({})
    future.worth = {"RB6": 35.0, "RB4": 0.0}
    league = replace(league, state=state, later=WholeRosters(future, spots=12))
    for asker, partner in ((1, 4), (4, 1)):
        found = find_trades(league, asker, [partner])
        assert found
        for pair in found:
            contender, long_shot = sorted(pair, key=lambda gain: gain.side.team)
            assert contender.title.gain > 0 > contender.later
            assert long_shot.later > 0
            assert min(gain.total for gain in appraise(league, [g.side for g in pair])) > 0


def test_a_rough_total_is_near_the_appraisal():
    sides = swap("RB2", "WR2")
    expected = [gain.total for gain in appraise(market(), sides)]
    assert rough_totals(market(), sides) == pytest.approx(expected, rel=0.1)
