"""The compiled seeding and chopping, against the rules written out plainly."""

from dataclasses import replace
from itertools import combinations, permutations
from typing import get_args

import numpy as np
import pytest

from analytics.league.rules import Tiebreak
from analytics.season.standings import Standings
from analytics.trades.rewind import rewind
from tests.support.seasons import finish, playoffs, schedule, season

TEAMS, WEEKS = 8, 6


def seeds_by_hand(games, divisions, tiebreaks):
    """`games` has (team, rival, points, rival's points), from both sides."""

    def share(team, rivals):
        own = [np.sign(a - b) + 1 for t, rival, a, b in games if t == team and rival in rivals]
        return sum(own) / max(len(own), 1)

    def merit(rule, team, tied):
        if rule == "head to head":
            met = {sum(game[:2] == pair for game in games) for pair in combinations(tied, 2)}
            return share(team, tied) if len(met) == 1 else 0
        if rule == "division record":
            return share(team, [t for t in divisions if divisions[t] == divisions[team]])
        if rule == "record":
            return share(team, divisions)
        return sum(game[2 if rule == "points for" else 3] for game in games if game[0] == team)

    def best(tied):
        for rule in ("record", *tiebreaks):
            merits = [merit(rule, team, tied) for team in tied]
            tied = [team for team, own in zip(tied, merits, strict=True) if own == max(merits)]
        return min(tied)

    winners = {best([t for t in divisions if divisions[t] == d]) for d in divisions.values()}
    order = []
    for tier in (winners, divisions.keys() - winners):
        while left := sorted(tier - set(order)):
            order.append(best(left))
    return order


@pytest.mark.parametrize("divisions", [0, 2, 3])
def test_any_order_of_tiebreaks_over_played_and_simulated_weeks(divisions):
    rng = np.random.default_rng(divisions)
    division_of = {team: team % max(divisions, 1) + 1 for team in range(1, TEAMS + 1)}
    for tiebreaks in [*permutations(get_args(Tiebreak))] * 4:
        # So few different scores that every tiebreak comes into play.
        scores = rng.integers(1, 4, (WEEKS, TEAMS)).tolist()
        entries, games = [], []
        for week, points in enumerate(scores, 1):
            pairs = (rng.permutation(TEAMS) + 1).reshape(-1, 2).tolist()
            entries += schedule(week, *pairs, points=dict(enumerate(points, 1)))
            sides = (side for pair in pairs for side in (pair, pair[::-1]))
            games += [(a, b, points[a - 1], points[b - 1]) for a, b in sides]
        teams = [{"division": division} for division in division_of.values()]
        rules = {"divisions": divisions, "tiebreaks": tiebreaks}
        league = season(teams, playoffs(0, WEEKS + 1), scored=WEEKS, weeks=entries, **rules)
        played = int(rng.integers(WEEKS))
        seeds, _, _ = finish(rewind(league, played + 1), *scores[played:])
        assert seeds == seeds_by_hand(games, division_of, tiebreaks)


def test_the_guillotine_takes_the_lowest_survivor_and_a_tie_goes_by_the_seasons_points():
    teams = [{"eliminated": 1}, {"points_for": 90}, {"points_for": 80}, {"points_for": 70}]
    league = season(teams, playoffs(0, 4), scored=1, guillotine=True)
    places, _, champion = finish(league, [999, 50, 50, 60], [999, 70, 999, 60])
    assert (places, champion) == ([2, 4, 3, 1], 2)


def test_a_guillotine_with_more_teams_than_weeks_still_leaves_one():
    league = season(8, playoffs(0, 4), guillotine=True)
    assert Standings.of(league).chops == [3, 2, 2]
    assert Standings.of(replace(league, teams=league.teams[:4])).chops == [1, 1, 1]
