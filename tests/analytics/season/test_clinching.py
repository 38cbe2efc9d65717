"""Every statement on clinching, against every way in which small seasons can end."""

from collections import Counter
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from analytics.season.clinching import scenarios
from analytics.season.standings import Standings
from bot.commands.league.clinching import scenario_words
from tests.support.seasons import playoffs, schedule, season

PLAYED = 9
# How many sets of scores, and so of medians and tiebreaks, each ending of the games is given.
SAMPLES = 6


def generated(rng, teams, weeks_left, *, median, divisions):
    """A league late in its season, whose played weeks had ties."""
    fields = [
        {"wins": 0, "losses": 0, "ties": 0, "points_for": 0, "points_against": 0}
        | {"division": 1 + team % divisions}
        for team in range(teams)
    ]
    strength, weeks = rng.normal(0, 0.7, teams), []
    for week in range(1, PLAYED + weeks_left + 1):
        order = rng.permutation(teams) + 1
        pairs = order[: teams // 2 * 2].reshape(-1, 2).tolist()
        points = dict(enumerate((100 + np.round(strength + rng.normal(0, 1.5, teams))).tolist(), 1))
        weeks += schedule(week, *pairs, points=points if week <= PLAYED else None)
        middle = np.median([points[team] for pair in pairs for team in pair])
        for own, other in [*pairs, *(pair[::-1] for pair in pairs)] if week <= PLAYED else ():
            for bar in (points[other], middle)[: 1 + median]:
                key = ("losses", "ties", "wins")[int(np.sign(points[own] - bar)) + 1]
                fields[own - 1][key] += 1
            fields[own - 1]["points_for"] += points[own]
            fields[own - 1]["points_against"] += points[other]
    places = int(rng.integers(max(divisions, 2), min(teams - 1, 6) + 1))
    bracket = playoffs(places, PLAYED + weeks_left + 1)
    return season(
        fields, bracket, scored=PLAYED, weeks=weeks, median_game=median, divisions=divisions
    )


def endings(league, rng):
    """Scores, [team, week, ending], that give every game left a win, a tie and a loss in turn."""
    weeks = range(PLAYED + 1, league.rules.playoffs.first_week)
    games = [(w - weeks[0], a.team - 1, b.team - 1) for w in weeks for a, b in league.games(w)]
    leads = np.tile(np.array(list(product((1, 0, -1), repeat=len(games)))).T, SAMPLES)
    scores = np.zeros((len(league.teams), len(weeks), leads.shape[1]))
    for (week, a, b), lead in zip(games, leads, strict=True):
        level = 200 + 50 * rng.integers(0, 4, len(lead))
        scores[a, week], scores[b, week] = (
            level + sign * lead * rng.choice([1, 150], len(lead)) for sign in (1, -1)
        )
    return scores, games


def seeds_by_hand(league, scores, games, rng):
    """Seeds from 0, [team, ending], by share of wins with tiebreaks drawn by lot."""
    half_wins = np.array([[2.0 * t.wins + t.ties] for t in league.teams]) + 0 * scores[:, 0]
    played = np.array([[t.wins + t.losses + t.ties] for t in league.teams])
    for week, a, b in games:
        middle = np.median(
            scores[[t for w, *pair in games if w == week for t in pair], week], axis=0
        )
        for own, other in ((a, b), (b, a)):
            for bar in (scores[other, week], middle)[: 1 + league.rules.median_game]:
                half_wins[own] += 1 + np.sign(scores[own, week] - bar)
                played[own] += 1
    merit = half_wins / played + 1e-7 * rng.random(half_wins.shape)
    for division in {team.division for team in league.teams}:
        rows = [row for row, team in enumerate(league.teams) if team.division == division]
        merit[rows] += 10 * (merit[rows] == merit[rows].max(axis=0))
    return (merit[None] > merit[:, None]).sum(axis=1)


def test_no_statement_is_false():
    rng, checked = np.random.default_rng(14), Counter()
    sizes = [(4, 3), (5, 3), (6, 2), (6, 3), (7, 2), (8, 2), (8, 1), (10, 1), (12, 1), (13, 1)]
    for (teams, left), median, divisions in product(sizes, (False, True), (1, 2, 3)):
        for _ in range(1 if teams // 2 * left > 7 else 4):
            league = generated(rng, teams, left, median=median, divisions=divisions)
            standings = Standings.of(league)
            scores, games = endings(league, rng)
            seeds, now = seeds_by_hand(league, scores, games, rng), scores[:, 0]
            rivals = {x: y for week, a, b in games if week == 0 for x, y in ((a, b), (b, a))}
            lead = {team: np.sign(now[team] - now[rival]) for team, rival in rivals.items()}
            middle = np.median(now[list(rivals)], axis=0)
            for found in scenarios(standings):
                row, good = found.team.id - 1, -1 if found.fate == "out" else 1
                limit = standings.byes if found.fate == "bye" else standings.places
                comes_true = (seeds[row] < limit) == (found.fate != "out")
                if not found.ways:
                    assert comes_true.all(), (league, found)
                    checked["settled"] += 1
                for way in found.ways:
                    given = [lead[team.id - 1] == -good for team in way.others]
                    if way.own_game:
                        given.append(lead[row] == good)
                    if way.own_median:
                        given.append(np.sign(now[row] - middle) == good)
                    met = np.all(given, axis=0)
                    assert met.any() and comes_true[met].all(), (league, found)
                    checked["median" if way.own_median else found.fate] += 1
    print(f"{checked.total()} statements: {dict(checked)}")
    assert len(checked) == 5 and min(checked.values()) > 30


def last_week(wins, *pairs, places=2):
    fields = [{"wins": each, "losses": 9 - each} for each in wins]
    return season(fields, playoffs(places, 11), scored=9, weeks=schedule(10, *pairs))


def words(league):
    found = scenarios(Standings.of(league))
    return [(each.team.id, scenario_words(each)) for each in found]


def test_the_words_name_the_simplest_ways():
    assert words(last_week([9, 6, 5, 2, 2, 2], (1, 4), (2, 5), (3, 6))) == [
        (1, "Clinched a spot."),
        (2, "In with a win, or if Team 3 loses."),
        (3, "Out with a loss, or if Team 2 wins."),
        *((team, "Eliminated.") for team in (4, 5, 6)),
    ]


def test_a_lead_in_points_is_not_counted_on():
    league = last_week([9, 5, 5, 2, 2, 2], (1, 4), (2, 5), (3, 6))
    league = replace(
        league, teams=tuple(replace(t, points_for=900 * (t.id == 2)) for t in league.teams)
    )
    assert (2, "In with a win if Team 3 loses.") in words(league)


@pytest.mark.parametrize("teams", [20, 32])
def test_a_league_too_large_to_enumerate_is_told_what_its_own_game_does(teams):
    pairs = [(team, teams + 1 - team) for team in range(1, teams // 2 + 1)]
    assert (2, "In with a win.") in words(last_week([9, 6, 5, *[2] * (teams - 3)], *pairs))
