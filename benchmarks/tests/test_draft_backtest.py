"""The backtest scores what it claims to, and its agents cannot see the season that is scored."""

from dataclasses import replace

import numpy as np
import pytest

from analytics.draft.habits import DraftHabits
from analytics.draft.room import room_for
from analytics.league.nfl import WHOLE_SEASON
from analytics.league.scoring import GIVEN_POINTS, StatLines
from analytics.players.forecast import Forecast
from analytics.players.levels import estimate_outlooks
from analytics.players.model import shipped_model
from benchmarks.draft import report
from benchmarks.draft.agents import by_replacement, draft_against, ours
from benchmarks.draft.fits import Fits
from benchmarks.draft.market import market_view
from benchmarks.draft.recorded import real_drafts
from benchmarks.draft.replay import replay
from benchmarks.draft.seasons import PastSeason, empty_board
from testbed.drafts import ADP, FIT, PLAYERS, PROJECTIONS, SLOTS, WEEKS, prospects_of, rows
from testbed.recordings import DATA, needs_recordings


def invented(seed=0):
    prospects = prospects_of(SLOTS, 7)
    model, scoring = shipped_model(), prospects.rules.scoring
    lines = StatLines.of({id_: {GIVEN_POINTS: points} for id_, points in PROJECTIONS.items()})
    outlooks = estimate_outlooks(
        model, prospects.players, scoring, 1, {WHOLE_SEASON: lines}, {}, games=16
    )
    forecast = Forecast(model, list(outlooks.values()), WEEKS, scoring)
    points, expected = (x[0].T.astype(float) for x in forecast.draw(1, np.random.default_rng(seed)))
    projections = np.array([PROJECTIONS[id_] for id_ in prospects.index])
    expected = np.where(expected > 0, expected, -np.inf)
    board = empty_board(prospects)
    return PastSeason(2026, prospects, board, projections, points.sum(axis=1), points, expected)


def test_adp_implies_the_usual_projection_of_those_drafted_nearby():
    implied = market_view(PLAYERS, PROJECTIONS, ADP | {"RB3": ADP["RB30"], "RB30": ADP["RB3"]})
    assert implied["RB30"] == pytest.approx(PROJECTIONS["RB3"], rel=0.15)
    assert implied["RB3"] == pytest.approx(PROJECTIONS["RB30"], rel=0.15)
    assert implied["LB3"] == PROJECTIONS["LB3"]


def test_weekly_lineups_have_no_hindsight_and_the_final_one_has():
    season = invented()
    roster = rows(season.prospects, "QB1", "QB2")
    points, expected = np.zeros((len(season.points), 3)), np.full((len(season.points), 3), -np.inf)
    points[roster] = [[10, 0, 0], [30, 20, 0]]
    expected[roster] = [[18, -np.inf, -np.inf], [15, 15, -np.inf]]
    free = rows(season.prospects, "QB10", "QB11", "QB12")
    points[free, 2], expected[free, 2] = [50, 40, 7], 12
    season = replace(season, points=points, expected=expected, totals=points.sum(axis=1))
    assert season.final_points(roster[None]) == [50]
    assert season.weekly_points(roster[None]) == [30]
    assert season.weekly_points(roster[None], roster[None]) == [37]


def test_only_the_oracle_drafts_differently_when_the_season_goes_differently():
    def drafts(season):
        table = report.Table(season)
        room = room_for(season.prospects, season.board, DraftHabits(), FIT)
        return [
            report.oracle(table, 4),
            report.expectimax(table, 4, report.by_projection, report.by_projection),
            draft_against(season, room, 4, 1, by_replacement(season)),
            draft_against(season, room, 4, 1, ours(season.prospects, lambda _: room, effort=0)),
        ]

    same = [(a == b).all() for a, b in zip(drafts(invented(1)), drafts(invented(2)), strict=True)]
    assert same == [False, True, True, True]


def test_the_baseline_takes_the_most_points_starters_first():
    table = report.Table(invented())
    draft, players = table.played(table.blank(1))[0], table.season.prospects.players
    assert [players[p].id for p in draft[:3]] == ["QB1", "QB2", "QB3"]
    first = [players[p].position for p in draft[table.season.board.owners == 0]]
    assert (first[:9].count("QB"), sorted(first[7:9])) == (1, ["DEF", "K"])


def test_the_reports_agents_beat_its_baseline_where_projections_are_sound():
    rng, tables = np.random.default_rng(0), [report.Table(invented(seed)) for seed in range(12)]
    utility = report.learn_utility({t: report.random_rosters(t, rng) for t in tables}, rng)
    table, season = tables[0], tables[0].season
    mine = season.board.owners == 3

    def expected(draft):
        return replace(season, totals=season.prospects.points).final_points(draft[None, mine])[0]

    baseline = expected(table.played(table.blank(1))[0])
    for evaluation in (report.by_projection, utility, report.learn_by_play(tables, rng)):
        assert expected(report.expectimax(table, 3, evaluation, utility)) > 0.99 * baseline
    assert expected(report.expectimax(table, 3, report.by_projection, utility)) > baseline


@needs_recordings
@pytest.mark.parametrize("name", ["keeper-ppr", "dynasty-superflex"])
def test_real_drafts_replay_without_a_fault(recorded, name):
    drafts = real_drafts(DATA, [recorded[name]])
    found = replay(drafts[-1], Fits(DATA, drafts).without([drafts[-1].draft.season]))
    assert (found.taken_suggested, found.wrong_team) == (0, 0)
    chances, lasted = np.array(found.market).T
    assert lasted[chances > 0.7].mean() > lasted[chances < 0.3].mean() + 0.4
