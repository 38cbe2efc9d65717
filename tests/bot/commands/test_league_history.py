"""/league standings, history and wrapped on generated leagues."""

from dataclasses import replace

import pytest

from analytics.errors import InputError
from analytics.history.games import finalists, past_games
from analytics.history.managers import careers, rivalry
from analytics.history.wrapped import SeasonMoves
from analytics.league.draft import Draft, Pick
from analytics.league.history import BracketGame, League, TeamWeek, Transaction
from analytics.league.nfl import Player
from analytics.picks.order import picks_follow_finish
from analytics.season.table import league_table
from bot.commands.context import Context
from testbed.asking import ADMIN, ANN, ask, follow, text_of
from testbed.generated import LEAGUE
from tests.support.posting import Bot
from tests.support.seasons import SUNDAY, playoffs, schedule, season


@pytest.fixture
def bot(league_app, clock, service):
    return Bot(league_app, clock, service)


def test_power_averages_a_half_and_luck_nothing(demo_app):
    reply = ask(demo_app, "league standings")
    teams = reply.data["teams"]
    assert sum(team["power"] for team in teams) == pytest.approx(6, abs=0.01)
    assert sum(team["luck"] for team in teams) == pytest.approx(0, abs=0.06)
    assert sum(team["all_play_wins"] for team in teams) == 9 * 66
    odds = {team["id"]: team for team in follow(demo_app, reply.questions[0], ANN).data["teams"]}
    strongest, weakest = (pick(teams, key=lambda team: team["power"]) for pick in (max, min))
    left = [odds[team["id"]]["expected_wins"] - team["wins"] for team in (strongest, weakest)]
    assert left[0] > left[1]


def test_all_play_counts_ties_and_idle_teams_and_the_order_can_ignore_divisions():
    games = schedule(1, (1, 2), (3, 4), idle=(5,), points={1: 90, 2: 80, 3: 100, 4: 100, 5: 95})
    records = [{"wins": 1}, {"losses": 1}, {"ties": 1, "points_for": 1}, {"ties": 1}, {}]
    fields = [own | {"division": 1 + (team in (2, 5))} for team, own in enumerate(records, 1)]
    league = season(fields, playoffs(2, 3), scored=1, weeks=games, divisions=2)
    assert [row.team.id for row in league_table(league)] == [1, 2, 3, 4, 5]
    rows = league_table(league, by_seed=False)
    assert [(row.team.id, row.seed) for row in rows] == [(1, 1), (3, 3), (4, 4), (2, 2), (5, 5)]
    assert [row.all_play.share for row in rows] == [0.25, 0.875, 0.875, 0, 0.5]
    assert [row.luck for row in rows] == [0.75, -0.375, -0.375, 0, 0]


def test_the_last_weeks_say_what_is_at_stake_and_agree_with_the_odds(bot):
    for week in range(10, 14):
        bot.finish(week)
    reply = ask(bot.app, "league standings")
    assert "At stake in week 14" in text_of(reply)
    odds = {team["id"]: team["playoffs"] for team in ask(bot.app, "league odds").data["teams"]}
    for team in reply.data["teams"]:
        said = " ".join(team["clinching"])
        assert ("Clinched" in said, "Eliminated" in said) == (
            odds[team["id"]] == 1,
            not odds[team["id"]],
        )


def test_the_playoffs_are_a_bracket(bot):
    for week in range(10, 15):
        bot.finish(week)
    teams = ask(bot.app, "league standings").data["teams"]
    ids, names = ([None, *(team[key] for team in teams)] for key in ("id", "name"))
    games = [(1, ids[4], ids[5]), (1, ids[3], ids[6]), (2, ids[1], None), (2, ids[2], None)]
    bot.service.replies[f"{LEAGUE}/winners_bracket"] = [
        *({"r": r, "m": m, "t1": a, "t2": b} for m, (r, a, b) in enumerate(games, 1)),
        {"r": 3, "m": 5, "p": 1},
    ]
    ask(bot.app, "admin sync")
    reply = ask(bot.app, "league standings")
    assert reply.headline.startswith("On to the quarterfinals")
    assert reply.tables[0].rows == [
        [f"{names[4]} (4) plays {names[5]} (5)"],
        [f"{names[3]} (3) plays {names[6]} (6)"],
        [f"Bye: {names[1]} (1) and {names[2]} (2)"],
    ]


def test_a_dynasty_is_told_who_may_pick_first_and_who_holds_that_pick(bot):
    last = ask(bot.app, "league standings").data["teams"][-1]
    assert last["first_pick"] is None
    holder = last["id"] % 12 + 1
    bot.service.replies[LEAGUE]["settings"]["type"] = 2
    bot.service.replies[f"{LEAGUE}/traded_picks"] = [
        {"season": "2027", "round": 1, "roster_id": last["id"], "owner_id": holder}
    ]
    ask(bot.app, "admin sync")
    reply = ask(bot.app, "league standings")
    assert sum(team["first_pick"] for team in reply.data["teams"]) == pytest.approx(1, abs=0.01)
    row = next(row for row in reply.tables[-1].rows if row[0] == last["name"])
    assert row[2] == f"{Context(bot.app, ADMIN).league.current.team(holder).name} holds the pick"


@pytest.mark.parametrize(("order", "follows"), [((4, 3, 2, 1), True), ((4, 2, 3, 1), False)])
def test_picks_follow_the_finish_if_the_last_draft_did(order, follows):
    before = season([{"wins": 4 - n, "losses": n} for n in range(4)], playoffs(2, 5), scored=5)
    draft = Draft("", 2026, "snake", "complete", 4, 1, order=dict(enumerate(order, 1)))
    assert (
        picks_follow_finish(League("sleeper", (before, replace(before, drafts=(draft,)))))
        is follows
    )


def test_a_career_follows_the_manager_to_another_roster_number():
    def year(number, *accounts):
        fields = [
            {"accounts": (a,), "managers": (a,), "wins": 2 - n} for n, a in enumerate(accounts)
        ]
        games = [e for week in (1, 2) for e in schedule(week, (1, 2), points={1: 99, 2: 90})]
        final = [BracketGame(1, (1, 2), 1, 1)]
        return replace(
            season(fields, playoffs(2, 2), scored=2, weeks=games, bracket=final), year=number
        )

    league = League(
        "sleeper", (year(2023, "ann", "bob"), year(2024, "cy", "ann"), year(2025, "bob", "ann"))
    )
    assert [(c.name, c.record.wins, c.titles) for c in careers(league)] == [
        ("ann", 4, (2023,)),
        ("bob", 3, (2025,)),
        ("cy", 2, (2024,)),
    ]
    met = rivalry(past_games(league.seasons), "ann", "bob")
    assert [each.outcome for each in met.meetings] == [*"WWLL"]
    assert finalists(replace(league.current, bracket=())) == (None, None)


def test_a_rivalry_is_with_the_asker_or_between_two(demo_app):
    own = ask(demo_app, "league history", replace(ANN, team="2"), versus="Fourth and Wrong")
    named = ask(demo_app, "league history", versus="Fourth and Wrong vs Waiver Wolves")
    own, named = own.data["rivalry"], named.data["rivalry"]
    assert own["games"] and (own["wins"], own["losses"]) == (named["losses"], named["wins"])
    for versus, error in (("2", "name two"), ("2 vs 2", "both sides"), ("zz vs 2", "no manager")):
        with pytest.raises(InputError, match=error):
            ask(demo_app, "league history", versus=versus)


def test_wrapped_is_of_the_latest_finished_season(demo_app):
    reply = ask(demo_app, "league wrapped")
    seasons = ask(demo_app, "league history").data["seasons"]
    assert [reply.data[key] for key in ("season", "champion")] == [2025, seasons[-2]["champion"]]
    with pytest.raises(InputError, match="no finished season of 2026"):
        ask(demo_app, "league wrapped", season=2026)


def test_a_player_who_is_traded_on_still_counts_against_the_team_that_gave_him():
    # By week, each team's one starter. Team 1 swaps "star" for "good", and team 2 passes him on.
    lineups = [("star", "good", "dud"), ("good", "star", "new"), *[("good", "dud", "star")] * 2]
    points = {"star": 30, "good": 20, "dud": 5, "new": 10}
    weeks = [
        TeamWeek(week, team, None, points[id_], (id_,), {id_: points[id_]})
        for week, lineup in enumerate(lineups, 1)
        for team, id_ in enumerate(lineup, 1)
    ]
    swaps = [
        (2, {"good": 1, "star": 2}, {"good": 2, "star": 1}),
        (3, {"dud": 2, "star": 3}, {"dud": 3, "star": 2}),
    ]
    moves = [
        Transaction(str(w), "trade", w, SUNDAY, (*adds.values(),), adds, drops)
        for w, adds, drops in swaps
    ]
    picks = tuple(Pick(n, n, id_) for n, id_ in enumerate(lineups[0], 1))
    league = replace(
        season(3, playoffs(0, 5), scored=4, weeks=weeks),
        transactions=tuple(moves),
        drafts=(Draft("", 2025, "snake", "complete", 3, 1, picks=picks),),
    )
    players = {id_: Player(id_, id_, ("QB",)) for id_ in points}
    judged = SeasonMoves(League("sleeper", (league,)), league, players)
    # The usual start is 20 points. Team 3 gained 10 twice, and team 2 lost 15 twice with "dud".
    assert (judged.best_trade().team.id, judged.best_trade().gain) == (3, 50)
    first_only = replace(league, transactions=tuple(moves[:1]))
    assert (
        SeasonMoves(League("sleeper", (first_only,)), first_only, players).best_trade().team.id == 2
    )
    assert judged.best_pick().player.id == "star" and judged.best_pickup() is None
