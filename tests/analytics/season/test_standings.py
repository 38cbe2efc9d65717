from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.league.history import BracketGame
from analytics.season.certainty import Chance, decided
from analytics.season.standings import Standings
from tests.support.seasons import finish, playoffs, schedule, season


def ranked(teams):
    """Team 1 has the best record, and so on down."""
    return [{"wins": teams - n, "losses": n} for n in range(teams)]


def test_a_tie_is_half_a_win_and_an_unplayed_week_adds_nothing():
    weeks = [*schedule(1, (1, 2), points={1: 101.3, 2: 101.3}), *schedule(2, (1, 2))]
    league = season([{"ties": 1, "points_for": 101.3}] * 2, playoffs(0, 3), scored=1, weeks=weeks)
    assert Standings.of(league).records[:2].tolist() == [[1, 1], [1, 1]]
    assert finish(league, [80, 90])[1] == [0.5, 1.5]
    assert finish(league, [101.3, 101.301])[1] == [1, 1]


@pytest.mark.parametrize("median_game", [False, True])
def test_idle_teams_get_no_game_and_are_never_paired(median_game):
    weeks = schedule(1, (1, 2), idle=(3, 4, 5))
    league = season(5, playoffs(0, 2), weeks=weeks, median_game=median_game)
    assert Standings.of(league).games() == [(0, 1)]
    assert finish(league, [90, 80, 200, 150, 10])[1] == [1 + median_game, 0, 0, 0, 0]


def test_teams_with_fewer_games_are_ranked_by_their_share_of_wins():
    teams = [{"wins": 3, "losses": 1, "points_for": 900}, {"wins": 3, "points_for": 300}]
    assert finish(season(teams, playoffs(0, 5), scored=4))[0] == [2, 1]


@pytest.mark.parametrize(
    ("scores", "wins"),
    [([120, 110, 90, 80], [2, 1, 1, 0]), ([120, 100, 100, 80], [2, 0.5, 1.5, 0])],
)
def test_the_median_is_a_second_game(scores, wins):
    league = season(4, playoffs(0, 2), weeks=schedule(1, (1, 2), (3, 4)), median_game=True)
    assert finish(league, scores)[1] == wins


def test_ties_in_the_standings_go_to_points_for_then_points_against():
    points = [(900, 800), (950, 700), (900, 850.01), (900, 850)]
    teams = [{"wins": 1, "points_for": own, "points_against": other} for own, other in points]
    assert finish(season(teams, playoffs(0, 2), scored=1))[0] == [2, 3, 4, 1]


@pytest.mark.parametrize(("divisions", "seeds"), [(2, [1, 4, 2, 3, 5]), (0, [1, 2, 3, 4, 5])])
def test_division_winners_come_first_where_the_league_has_divisions(divisions, seeds):
    teams = [own | {"division": d} for own, d in zip(ranked(5), (1, 1, 1, 2, 2), strict=True)]
    assert finish(season(teams, playoffs(0, 6), scored=5, divisions=divisions))[0] == seeds


def test_a_two_week_round_is_decided_on_both_weeks():
    weeks = [*schedule(3, (1, 2), points={1: 100, 2: 80}), *schedule(4, (1, 2))]
    league = season(ranked(2), playoffs(2, 3, (2,)), scored=3, weeks=weeks)
    assert decided(Standings.of(league)).title == [None, None]
    assert Standings.of(league).carried.tolist() == [100, 80]
    assert finish(league, [90, 115])[2] == 2
    assert finish(league, [90, 109])[2] == 1


def plain_champion(places, round_weeks, reseed, scores):
    """Seeds from 1. Without reseeding, a winner takes over the better seed's line."""
    lines = {seed: seed for seed in range(1, places + 1)}
    size, week = 2 ** len(round_weeks), 0
    for length in round_weeks:
        points = scores[week : week + length].sum(axis=0)
        for line in range(1, size // 2 + 1):
            pair = [lines[line], lines.pop(size + 1 - line, lines[line])]
            lines[line] = max(pair, key=lambda seed, points=points: (points[seed - 1], -seed))
        if reseed:
            lines = dict(enumerate(sorted(lines.values()), 1))
        size, week = size // 2, week + length
    return lines[1]


@given(st.integers(2, 32), st.booleans(), st.integers(0, 2**32))
def test_brackets_of_any_size(places, reseed, seed):
    rng = np.random.default_rng(seed)
    round_weeks = tuple(rng.integers(1, 3, (places - 1).bit_length()).tolist())
    league = season(ranked(32), playoffs(places, 2, round_weeks, reseed), scored=1)
    # Few different scores, so that games are often tied.
    scores = rng.integers(90, 96, (sum(round_weeks), 32))
    assert finish(league, *scores)[2] == plain_champion(places, round_weeks, reseed, scores)


# The commissioner has put team 7 in for team 6, and given team 3 a bye.
DRAWN = (
    BracketGame(1, (2, 4)),
    BracketGame(1, (5, 7)),
    BracketGame(2, (1, None)),
    BracketGame(2, (3, None)),
    BracketGame(2, (None, None), place=5),
    BracketGame(3, (None, None), place=1),
)


def test_the_platforms_bracket_counts_once_the_regular_season_is_over():
    league = season(ranked(8), playoffs(6, 3), scored=2, bracket=DRAWN)
    known = decided(Standings.of(league))
    assert known.playoffs == [True] * 5 + [False, True, False]
    assert [n for n, bye in enumerate(known.bye, 1) if bye] == [1, 3]
    assert Standings.of(league).games() == [(1, 3), (4, 6)]
    # Team 7 meets team 3, which it beats, and not team 1, which it would not.
    assert finish(league, range(8), [9, 0, 1, 0, 0, 0, 2, 0], range(8))[2] == 7
    assert not len(Standings.of(replace(league, last_scored_week=1)).line)


@pytest.mark.parametrize("next_round", [(None, None), (4, 5)])
def test_the_platforms_winners_stand_whatever_the_points(next_round):
    first = [replace(DRAWN[0], winner=4), replace(DRAWN[1], winner=5)]
    second = [BracketGame(2, pair) for pair in zip((1, 3), next_round, strict=True)]
    weeks = schedule(3, (2, 4), (5, 7), points={2: 100, 4: 50, 5: 50, 7: 100})
    league = season(ranked(8), playoffs(6, 3), scored=3, weeks=weeks, bracket=[*first, *second])
    alive = [n for n, title in enumerate(decided(Standings.of(league)).title, 1) if title is None]
    assert alive == [1, 3, 4, 5]


def test_a_place_is_clinched_when_the_chasers_must_play_each_other():
    teams = [{"wins": wins, "losses": 6 - wins} for wins in (4, 3, 3, 2)]
    weeks = schedule(7, (1, 4), (2, 3))
    standings = Standings.of(season(teams, playoffs(2, 8), scored=6, weeks=weeks))
    assert decided(standings).playoffs == [True, None, None, False]
    assert decided(standings, winner=1).playoffs[1] is True
    assert decided(standings, winner=1).playoffs[2] is False


@given(st.integers(4, 9), st.integers(1, 4), st.booleans(), st.integers(0, 3), st.integers(0, 99))
def test_no_finish_contradicts_what_is_called_certain(teams, left, median_game, divisions, seed):
    rng = np.random.default_rng(seed)
    fields = [
        {"wins": wins, "losses": 10 - wins - ties, "ties": ties, "division": n % max(divisions, 1)}
        for n, (wins, ties) in enumerate(rng.integers((0, 0), (10, 2), (teams, 2)).tolist())
    ]
    rules = playoffs(int(rng.integers(2, teams)), 11 + left)
    league = season(fields, rules, scored=10, median_game=median_game, divisions=divisions)
    standings = Standings.of(league)
    scores = rng.integers(0, 5, (teams, len(standings.weeks), 1000)).astype(np.float32)
    found, known = standings.settle(scores), decided(standings)
    prizes = (found.seed[0] < standings.places, found.seed[0] < standings.byes, found.champion[0])
    for verdicts, prize in zip((known.playoffs, known.bye, known.title), prizes, strict=True):
        for verdict, outcomes in zip(verdicts, prize, strict=True):
            assert verdict is None or (outcomes == verdict).all()


def test_only_a_certain_chance_is_all_or_nothing():
    chances = [Chance.of(1.0), Chance.of(0.0), Chance.of(1.0, True), Chance.of(0.0, False)]
    assert [str(chance) for chance in chances] == [">99%", "<1%", "100%", "0%"]
    assert [0 < chance.value < 1 for chance in chances] == [True, True, False, False]
