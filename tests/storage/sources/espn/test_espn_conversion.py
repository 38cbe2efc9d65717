"""Scoring, players, slots, scores and brackets, on small replies."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.league.draft import Draft
from analytics.league.history import BracketGame
from analytics.league.nfl import Player
from analytics.league.slots import POSITIONS
from storage.sources.espn import convert, games, shapes
from storage.sources.espn.players import Directory, EspnMatcher
from storage.sources.espn.rules import periods, rules
from storage.sources.espn.scoring import scoring
from storage.sources.nflverse import read_crosswalk

USUAL = ("QB", "RB", "WR", "TE", "K", "DEF")


def scored(*items, started=USUAL):
    fields = ("statId", "points", "pointsOverrides")
    listed = [shapes.ScoringItem(**dict(zip(fields, item, strict=False))) for item in items]
    return scoring(listed, started)


@pytest.mark.parametrize(
    ("items", "points", "said"),
    [
        ([(53, 0.5, {4: 1.5})], {"rec": 0.5, "bonus_rec_te": 1}, ""),
        ([(53, 1, {2: 0})], {"bonus_rec_te": 1, "bonus_rec_wr": 1}, ""),
        ([(8, 1)], {"pass_yd": 0.04}, "roughly: every 25 passing yards"),
        ([(25, 6, {1: 4})], {"rush_td": 6}, "roughly: rushing TDs by position"),
        ([(4, 0, {1: 4, 2: 4, 3: 4, 4: 4})], {"pass_td": 4}, ""),
        ([(100, 0, {16: 0.5})], {"sack": 1}, ""),
        ([(198, 5), (201, 6)], {"fgm_50p": 5, "fgm_60p": 1}, ""),
        ([(103, 6), (104, 6)], {"def_td": 6}, ""),
        ([(92, 0, {16: 7})], {"pts_allow_14_20": 4}, "roughly: points allowed"),
        ([(175, 1), (999, 2)], {}, "count: bonuses for TDs under 40 yards and ESPN's stat 999"),
        ([(138, 0, {7: 1})], {}, ""),
    ],
)
def test_scoring_items(items, points, said):
    found, caveats = scored(*items)
    assert found == points
    assert said in caveats[0] if said else not caveats


def test_defenders_score_apart_from_defences():
    assert scored((99, 4, {16: 1}), started=POSITIONS)[0] == {"idp_sack": 4, "sack": 1}


@given(st.integers(0, 240), st.sampled_from([-2, 0.1, 6]))
def test_no_item_is_dropped_in_silence(number, points):
    found, caveats = scored((number, points), started=POSITIONS)
    assert found or caveats


def match(listed, players, crosswalk=None):
    fields = ("id", "fullName", "defaultPositionId", "proTeamId")
    theirs = [shapes.EspnPlayer(**dict(zip(fields, row, strict=True))) for row in listed]
    matcher = EspnMatcher(Directory({p.id: p for p in players}, crosswalk or {}), 2020, theirs)
    return [matcher.match(player.id) for player in theirs]


def reed(id_, position="WR", team="KC", **others):
    return Player(id_, "Sam Reed", (position,), team, **others)


KC_WR, KC_RB, BUF_WR = (1, "Sam Reed", 3, 12), (2, "Sam Reed", 2, 12), (3, "Sam Reed", 3, 2)


@pytest.mark.parametrize(
    ("listed", "players", "found"),
    [
        ([(1, "Sam Reed Jr.", 3, 2)], [reed("a")], ["a"]),
        ([KC_WR, KC_RB], [reed("a"), reed("b", "RB")], ["a", "b"]),
        ([KC_WR, KC_RB], [reed("a")], ["a", None]),
        ([KC_WR, BUF_WR], [reed("a")], ["a", None]),
        ([KC_WR, (3, "Sam Reed Jr.", 3, 2)], [reed("a")], ["a", None]),
        ([KC_WR], [reed("a", team="SF"), reed("b", team="NO")], [None]),
        ([KC_WR], [reed("a", espn_id=9)], [None]),
        ([KC_WR], [reed("a", birth_year=2003)], [None]),
        ([KC_WR], [reed("a"), reed("b", team="NO", espn_id=1)], ["b"]),
        ([(-16013, "Raiders D/ST", 16, 13)], [], ["LV"]),
    ],
)
def test_a_name_alone_never_decides_between_namesakes(listed, players, found):
    assert match(listed, players) == found


def test_the_crosswalk_comes_first_and_skips_what_is_ambiguous():
    crosswalk = read_crosswalk(b"name,espn_id,sleeper_id\nA,1,10\nB,2,20\nC,2,21\nD,NA,30\nA,1,10")
    assert crosswalk == {1: "10"}
    assert match([KC_WR], [reed("a", espn_id=1)], crosswalk) == ["10"]


def league(**changes):
    weeks = {1: [1], 2: [2], 3: [3], 4: [4], 5: [6, 5]}
    settings = {
        "size": 6,
        "scoringSettings": {"scoringEnhancementType": "WIN_BONUS_TOP_HALF"},
        "rosterSettings": {"lineupSlotCounts": {0: 1, 7: 1, 9: 1, 18: 1, 20: 5, 21: 2}},
        "scheduleSettings": {
            "matchupPeriodCount": 2,
            "matchupPeriods": weeks,
            "playoffTeamCount": 6,
        },
    }
    return shapes.EspnLeague(settings=settings | changes)


def test_rules_and_what_they_leave_out():
    # Wednesday 2 December 2020, after the Sunday of week 12.
    found, caveats = rules(league(tradeSettings={"deadlineDate": 1606928400000}), 2020)
    assert (found.slots, found.bench, found.reserve) == (("QB", "SUPER_FLEX", "DL"), 5, 2)
    assert (found.playoffs.round_weeks, found.trade_deadline_week) == ((1, 1, 2), 12)
    assert found.median_game
    assert caveats[0] == "Lineup slots that I leave out: punter."


def game(period, *sides, winner="UNDECIDED"):
    named = zip(("home", "away"), sides, strict=False)
    return shapes.EspnMatchup(
        id=period,
        matchupPeriodId=period,
        winner=winner,
        playoffTierType="WINNERS_BRACKET",
        **{name: side if isinstance(side, dict) else {"teamId": side} for name, side in named},
    )


@pytest.mark.parametrize(
    ("side", "winner", "points"),
    [
        ({"totalPoints": 190, "pointsByScoringPeriod": {5: 100, 6: 90}}, "HOME", [100, 90]),
        ({"totalPoints": 100, "totalPointsLive": 112, "pointsByScoringPeriod": {5: 100, 6: 12}},
         "UNDECIDED", [100, 12]),
        ({"totalPoints": 195, "adjustment": 5, "pointsByScoringPeriod": {5: 100, 6: 90}},
         "HOME", [100, 95]),
        ({"totalPoints": 190, "adjustment": 10}, "HOME", [100, 100]),
        ({}, "UNDECIDED", [0, 0]),
    ],
)  # fmt: skip
def test_a_two_week_round(side, winner, points):
    found = games.team_weeks([game(5, side | {"teamId": 1}, 2, winner=winner)], periods(league()))
    assert [entry.points for entry in found if entry.team == 1] == points


@pytest.mark.parametrize(("period", "this_week", "scored"), [(2, 3, 1), (5, 6, 5), (5, 7, 5)])
def test_a_week_is_scored_once_its_winners_are_named(period, this_week, scored):
    assert games.last_scored_week([game(period, 1, 2)], periods(league()), this_week) == scored


def test_teams_with_a_bye_have_no_game_and_wait_in_round_two():
    schedule = [game(3, 1), game(3, 4, 5, winner="AWAY"), game(3, 3, 6), game(3, 2)]
    weeks = periods(league())
    assert [e.team for e in games.team_weeks(schedule, weeks) if e.game is None] == [1, 2]
    assert games.bracket(schedule, weeks, rules(league(), 2020)[0]) == (
        BracketGame(1, (4, 5), 5),
        BracketGame(1, (3, 6)),
        BracketGame(2, (1, 5)),
        BracketGame(2, (None, 2)),
    )


def test_an_auction_held_offline_keeps_its_prices():
    picks = [shapes.EspnPick(overallPickNumber=1, teamId=2, playerId=-16001, bidAmount=7)]
    settings = shapes.EspnDraftSettings(type="OFFLINE", auctionBudget=200, pickOrder=[1, 2])
    blank, players = (
        Draft("", 2020, "snake", "complete", 2, 1),
        EspnMatcher(Directory({}, {}), 2020, []),
    )
    draft, traded = convert.draft(blank, settings, picks, players)
    assert (draft.style, draft.budget, draft.picks[0].price, traded) == ("auction", 200, 7, ())
