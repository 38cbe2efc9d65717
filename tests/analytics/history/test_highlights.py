from dataclasses import replace

from analytics.history.highlights import highlights
from analytics.league.history import TeamWeek
from analytics.league.nfl import Player
from analytics.season.recap import week_results
from bot.posts.highlights import highlight_words
from tests.support.seasons import playoffs, schedule, season

PLAYERS = {id_: Player(id_, id_, (id_[:2],)) for id_ in ("RB1", "RB2", "RB3", "QB1", "QB2")}


def told(league):
    week = league.last_scored_week
    found = highlights([league], week, week_results(league, week), PLAYERS, {})
    return [highlight_words(each, len(league.teams) - 1) for each in found]


def weeks_of(*scores):
    """Teams 1 and 2 play each other every week, and so do 3 and 4."""
    weeks = [
        entry
        for week, points in enumerate(scores, 1)
        for entry in schedule(week, (1, 2), (3, 4), points=dict(enumerate(points, 1)))
    ]
    return season(4, playoffs(2, len(scores) + 1), scored=len(scores), weeks=weeks)


def test_an_ordinary_week_has_nothing_remarkable():
    assert told(weeks_of((115, 100, 112, 98))) == []


def test_the_swap_that_cost_a_game_was_a_legal_one():
    points = {"QB1": 80, "RB1": 10, "RB2": 30, "RB3": 45, "QB2": 85}
    weeks = [TeamWeek(1, 1, 1, 105), TeamWeek(1, 2, 1, 90, ("QB1", "RB1"), points)]
    league = season([{}, {"taxi": ("RB3",)}], playoffs(2, 2), ("QB", "RB"), scored=1, weeks=weeks)
    assert told(league) == ["Team 2 benched RB2 (30.0) for RB1 (10.0), and lost by 15.00."]
    assert told(replace(league, rules=replace(league.rules, best_ball=True))) == []
    beyond_reach = (replace(weeks[0], points=110), weeks[1])
    assert told(replace(league, team_weeks=beyond_reach)) == []


def test_nobody_is_blamed_for_starting_a_star():
    def with_last_week(**points):
        weeks = [TeamWeek(1, 2, None, 0, ("RB1",), points), TeamWeek(2, 1, 1, 105)]
        weeks.append(TeamWeek(2, 2, 1, 90, ("RB1",), {"RB1": 10, "RB2": 30}))
        return season(2, playoffs(2, 3), ("RB",), scored=2, weeks=weeks)

    assert "benched RB2" in told(with_last_week(RB1=12, RB2=11))[0]
    assert told(with_last_week(RB1=25, RB2=6)) == []


def test_streaks_are_told_as_they_grow_and_when_they_end():
    run = [(115, 100, 112, 98), (115, 100, 98, 112)] * 2
    assert told(weeks_of(*run[:3])) == []
    assert told(weeks_of(*run)) == ["Team 1 has won 4 in a row.", "Team 2 has lost 4 in a row."]
    assert (
        told(weeks_of(*run, (100, 115, 112, 98)))[0]
        == "Team 2 stopped Team 1 after 4 wins in a row."
    )


def test_a_record_takes_a_history_to_break():
    usual, best = [(115, 100, 112, 98), (100, 115, 98, 112)] * 15, (116, 102, 98, 112)
    assert told(weeks_of(*usual, best))[0] == (
        "League record, highest score: Team 1, 116.00. The old one was 115.00, from 2025."
    )
    assert told(weeks_of(*usual[:4], best)) == []
