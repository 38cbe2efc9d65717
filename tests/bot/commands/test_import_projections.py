from dataclasses import replace
from datetime import timedelta

import pytest

from analytics.errors import InputError
from analytics.league.nfl import Player
from analytics.league.own_projections import completed, laid_over
from analytics.league.scoring import GIVEN_POINTS, StatLines
from bot.commands.context import Context
from bot.replies.reply import File
from bot.snapshot.past import before_week, rewound
from bot.snapshot.season import league_state, read_nfl
from storage.sources.files.league_projections import read_league_projections
from testbed.asking import ADMIN, ask, text_of
from testbed.generated import LEAGUE_ID
from testbed.leagues import recorded_leagues
from testbed.recordings import DATA, needs_recordings
from tests.support.imports import OTHER, everything_in, table

PASSERS = ("Player", "Team", "ATT", "CMP", "YDS", "TDS", "INTS", "ATT", "YDS", "TDS", "FL", "FPTS")
MANAGER = replace(ADMIN, team="1")


def best(app, position, count=3):
    players, points = Context(app, ADMIN).nfl.players(), projected(app, 10)
    ranked = sorted(points, key=points.get, reverse=True)
    return [players[p] for p in ranked if players[p].position == position][:count]


def projected(app, week, caller=ADMIN):
    context = Context(app, caller)
    return context.nfl.projections(2026, week).points(context.league.current.rules.scoring)


def points_file(name, players, points):
    return table(
        name, ("Player", "Pos", "Points"), *((p.name, p.position, points) for p in players)
    )


def test_stats_are_scored_by_the_leagues_rules_and_files_add_up(league_app):
    passer, (back, *_) = best(league_app, "QB")[0], best(league_app, "RB")
    before = projected(league_app, 0)
    line = (500, 330, "4,000.0", 30, 10, 80, 500, 5, 3, 1)
    rows = [(" ", ""), (passer.name, passer.team, *line), ("No Body", "KC", *line)]
    reply = ask(league_app, "admin import", file=table("QB.csv", PASSERS, *rows))
    assert (reply.data["season"], reply.data["week"]) == (2026, None)
    assert "No Body" in text_of(reply)
    ask(league_app, "admin import", file=points_file("backs.csv", [back], 333.3))
    assert projected(league_app, 0) == before | {passer.id: 160 + 120 + 50 + 30, back.id: 333.3}


def test_a_zero_is_a_projection_and_no_gap(league_app):
    star, *others = best(league_app, "RB", 4)
    before = league_state(Context(league_app, ADMIN).snapshot).outlooks[star.id]
    rows = [(star.name, "RB", 0), *((back.name, "RB", 300) for back in others)]
    ask(league_app, "admin import", file=table("mine.csv", ("Player", "Pos", "Points"), *rows))
    after = league_state(Context(league_app, ADMIN).snapshot).outlooks[star.id]
    assert after.this_week < 2
    assert after.level < 0.2 * before.level


def test_a_file_in_mid_season_sets_the_level_whatever_the_form_so_far(league_app):
    star, *_, spare = best(league_app, "RB", 50)
    before = league_state(Context(league_app, ADMIN).snapshot).outlooks
    ask(league_app, "admin import", file=points_file("s.csv", [star, spare], 17 * 14))
    after = league_state(Context(league_app, ADMIN).snapshot).outlooks
    assert before[star.id].level > before[spare.id].level + 8
    assert after[star.id].level == pytest.approx(14, abs=1.5)
    assert after[spare.id].level == pytest.approx(after[star.id].level, abs=0.5)
    # Others shift a little, since experts' ranks are matched with the whole position's points.
    moved = {id_ for id_ in before if abs(before[id_].level - after[id_].level) > 2}
    assert moved == {star.id, spare.id}


def test_they_belong_to_one_league_and_can_be_dropped(league_app):
    ask(league_app, "admin connect", OTHER, league=LEAGUE_ID)
    before, backs = projected(league_app, 10), best(league_app, "RB")
    ask(league_app, "admin import", file=points_file("mine.csv", backs, 25))
    assert projected(league_app, 10) == before | {back.id: 25 for back in backs}
    assert projected(league_app, 10, OTHER) == before
    assert "week 10 of 2026 3 players" in text_of(ask(league_app, "admin import"))
    ask(league_app, "admin import", forget_projections=True)
    assert projected(league_app, 10) == before
    assert "own projections" not in text_of(ask(league_app, "draft suggest", MANAGER))


def test_a_seasons_file_reaches_every_kind_of_advice_and_the_small_print(league_app):
    context = Context(league_app, ADMIN)
    players, week = context.nfl.players(), projected(league_app, 10)
    mine, theirs = (team.players for team in context.league.current.teams[:2])
    receivers = (p for p in mine if players[p].position == "WR" and not players[p].injury)
    sleeper = players[min((p for p in receivers if week.get(p)), key=week.get)]
    trade = {"give": sleeper.name, "get": players[theirs[0]].name}

    def answers():
        asked = {"week lineup": {}, "league odds": {}, "draft suggest": {}, "trade check": trade}
        return [ask(league_app, name, MANAGER, **options) for name, options in asked.items()]

    before, level = answers(), league_state(context.snapshot).outlooks[sleeper.id].level
    for season in (2026, 2027):
        ask(league_app, "admin import", file=points_file("s.csv", [sleeper], 510), season=season)
    after = answers()
    assert projected(league_app, 10)[sleeper.id] == 30
    assert league_state(Context(league_app, ADMIN).snapshot).outlooks[sleeper.id].level > level + 10
    assert sleeper.id in [seat["id"] for seat in after[0].data["lineup"]]
    for old, new in zip(before, after, strict=True):
        assert "own projections for 1 player" in text_of(new)
        assert "own projections" not in text_of(old)
    assert after[1].data != before[1].data
    assert after[3].data["expected_gain"] < before[3].data["expected_gain"]


def test_a_seasons_file_gives_way_to_sleepers_weekly_news_after_four_weeks(league_app):
    (back,) = best(league_app, "RB", 1)
    ask(league_app, "admin import", file=points_file("s.csv", [back], 510))
    league_app.store.db.execute(
        "INSERT INTO nfl_feeds SELECT world, feed, season, value, fetched_at, digest, body FROM"
        " nfl_feeds, json_each('[13, 14]') WHERE feed = 'projections' AND week = 10"
    )
    assert projected(league_app, 13)[back.id] == 30 != projected(league_app, 14)[back.id]


def test_a_seasons_file_changes_nothing_that_looks_back(league_app):
    context, backs = Context(league_app, ADMIN), best(league_app, "RB")
    season = context.league.current

    def known_before_week_6():
        known = read_nfl(before_week(context.snapshot, season, 6).nfl, season)
        return {w: lines.points(season.rules.scoring) for w, lines in known.projections.items()}

    played, before = [projected(league_app, week) for week in range(1, 10)], known_before_week_6()
    reply = ask(league_app, "admin import", file=points_file("s.csv", backs, 510))
    assert "From week 10 through 13" in text_of(reply)
    assert [projected(league_app, week) for week in range(1, 10)] == played
    assert known_before_week_6() == before
    today = rewound(context.snapshot, season).nfl.projections(season.year)
    assert today.points({})[backs[0].id] == 510


def test_a_week_counts_as_played_though_the_league_has_not_been_fetched_since(league_app, clock):
    before, backs = projected(league_app, 10), best(league_app, "RB")
    clock.now += timedelta(days=7)
    ask(league_app, "admin import", file=points_file("s.csv", backs, 510))
    assert projected(league_app, 10) == before


def test_a_past_seasons_file_stands_for_none_of_its_weeks(league_app):
    league_app.store.db.execute(
        "INSERT OR IGNORE INTO nfl_feeds SELECT world, feed, 2025, week, fetched_at, digest, body"
        " FROM nfl_feeds WHERE feed = 'projections' AND season = 2026"
    )
    nfl, file = Context(league_app, ADMIN).nfl, points_file("s.csv", best(league_app, "RB"), 510)
    before = nfl.projections(2025, 1), nfl.projections(2025)
    ask(league_app, "admin import", file=file, season=2025)
    assert (nfl.projections(2025, 1), nfl.as_of(1).projections(2025)) == before


@pytest.mark.parametrize(
    ("name", "points", "options", "expected"),
    [
        ("a.csv", 300, {}, (2026, None)),
        ("a.csv", 20, {}, (2026, 10)),
        ("Week_11 (2026-11-10).csv", 20, {}, (2026, 11)),
        ("saved 2027-01-03.csv", 300, {}, (2026, None)),
        ("FFA_2027_wk0.csv", 300, {}, (2027, None)),
        ("a.csv", 20, {"week": 0}, (2026, None)),
        ("a.csv", 80, {}, "Which week of 2026"),
        ("weekly_2025.csv", 20, {}, "Which week of 2025"),
        ("a.csv", 300, {"week": 10}, "a whole season's"),
        ("ros.csv", 150, {}, "rest of the season"),
    ],
)
def test_the_period_is_worked_out_or_asked_for(league_app, name, points, options, expected):
    file = points_file(name, best(league_app, "RB"), points)
    if isinstance(expected, str):
        before = everything_in(league_app)
        with pytest.raises(InputError, match=expected):
            ask(league_app, "admin import", file=file, **options)
        assert everything_in(league_app) == before
    else:
        data = ask(league_app, "admin import", file=file, **options).data
        assert (data["season"], data["week"]) == expected


def test_bare_points_gain_nothing_for_stats_that_projections_leave_out():
    lines = {Player(p, p, (p,)): {GIVEN_POINTS: 10} for p in ("WR", "K", "DEF")}
    assert completed(lines, 1) == {player.id: line for player, line in lines.items()}


def test_adp_replaces_only_adp(league_app):
    (back,), before = best(league_app, "RB", 1), projected(league_app, 0)
    file = table("adp.csv", ("Rank", "Player", "POS", "AVG"), (1, back.name, "RB1", 77.5))
    ask(league_app, "admin import", file=file)
    lines = Context(league_app, ADMIN).nfl.projections(2026)
    assert {lines.column(s)[back.id] for s in lines.stats if s.startswith("adp")} == {77.5}
    assert projected(league_app, 0) == before


@pytest.mark.parametrize(
    ("content", "kind", "message"),
    [
        (b"a,b\n1,2", None, "can't tell what"),
        (b"Player,Height\nAl,2", "projections", 'no "Points" column'),
        (b"season,player,position,points,keeper\n2024,Al,RB,2,no", None, 'no "Pick" column'),
        (b"Player,Points\nAl Ace,20\nBo,many", None, 'line 3: "many" is not a number'),
        (b"Player,Week,Points\nAl,1,20\nAl,2,20", None, "line 3: a second week"),
        (b"Player,Points\nNo Body,20", None, "none of the players"),
        (b"Name,Salary,Game Info,Points\nAl,5000,A@B,3", None, "salary file"),
    ],
)
def test_a_wrong_file_is_explained(league_app, content, kind, message):
    with pytest.raises(InputError, match=message):
        ask(league_app, "admin import", file=File("f.csv", content), kind=kind)


@pytest.mark.parametrize(
    ("header", "stats"),
    [
        ("REC,YDS,TDS,ATT,YDS,TDS", "rec rec_yd rec_td rush_att rush_yd rush_td"),
        ("ATT,YDS,TDS,REC,YDS,TDS", "rush_att rush_yd rush_td rec rec_yd rec_td"),
        ("CMP,ATT,YDS,TD,INT,FL", "pass_cmp pass_att pass_yd pass_td pass_int fum_lost"),
        ("PassYard,Passing TDs,rush_yds,RecTD", "pass_yd pass_td rush_yd rec_td"),
        ("SACK,INT,TD,PA,YDS_AGN", "sack int def_td pts_allow yds_allow"),
    ],
)
def test_repeated_headings_take_their_meaning_from_their_neighbours(header, stats):
    values = range(1, len(stats.split()) + 1)
    file = table("f.csv", ["Player", *header.split(",")], ["Al Ace", *values])
    (row,) = read_league_projections(file.name, file.content).rows
    assert row.figures == dict(zip(stats.split(), values, strict=True))


def test_repeated_headings_in_an_unknown_order_leave_only_the_points():
    content = b"Player,YDS,ATT,TDS,CMP,YDS,ATT,TDS,FPTS\nAl Ace,500,80,5,330,4000,500,30,350"
    assert read_league_projections("f.csv", content).rows[0].figures == {"given_points": 350}


def test_stats_that_leagues_score_follow_from_those_given():
    def whole(line, position):
        return completed({Player("a", "A", (position,)): line}, 17)["a"]

    assert whole({"rec": 80}, "TE")["bonus_rec_te"] == 80
    kicker = whole({"fgm": 30, "fga": 35}, "K")
    spans = ("0_19", "20_29", "30_39", "40_49", "50p")
    assert (sum(kicker[f"fgm_{s}"] for s in spans), kicker["fgmiss"]) == pytest.approx(
        (30, 5), 1e-3
    )
    tight, loose = (whole({"pts_allow": points}, "DEF") for points in (280, 450))
    assert sum(tight.values()) - 280 == pytest.approx(17, abs=0.01)
    assert tight["pts_allow_7_13"] > loose["pts_allow_7_13"]
    assert whole({"rec_yd": 500, "rec_fd": 40}, "WR")["rec_fd"] == 40
    shared = StatLines.of({"a": {"rec_yd": 1000, "rec_fd": 50, "adp_ppr": 9}})
    assert laid_over(shared, {"a": {"rec_yd": 500}}, {}).by_player() == {
        "a": {"rec_yd": 500, "adp_ppr": 9}
    }


@needs_recordings
@pytest.mark.parametrize(
    ("name", "period", "fewest", "highest"),
    [
        ("FantasyPros_Fantasy_Football_Projections_QB", (2025, None), 100, "Josh Allen 366.5"),
        ("FantasyPros_Fantasy_Football_Projections_FLX", (2025, None), 550, "Barkley 273.7"),
        ("FantasyPros_Fantasy_Football_Projections_K", (2025, None), 35, "Brandon Aubrey"),
        ("FantasyPros_Fantasy_Football_Projections_DST", (2025, None), 32, "Buffalo Bills"),
        ("FantasyPros_weekly_2025_QB", (2025, 10), 80, "Jalen Hurts 22.4"),
        ("FantasyPros_2025_Overall_ADP_Rankings", (2025, None), 490, "own ADP"),
        ("FFToday_2020_QB", (2020, None), 59, "Lamar Jackson 361.0"),
        ("FFToday_2020_RB", (2020, None), 100, "McCaffrey 288.5"),
        ("FFToday_2020_WR", (2020, None), 128, "Michael Thomas 203.8"),
        ("FFA_projections_2024_wk0", (2024, None), 370, "Josh Allen 413.0"),
    ],
)
def test_real_exports(week_nine, name, period, fewest, highest):
    path = DATA / "nfl" / "raw" / "exports" / f"{name}.csv"
    commissioner = replace(ADMIN, server=week_nine.entry.server)
    caller = replace(commissioner, league=week_nine.league.current.id)
    reply = ask(week_nine.app, "admin import", caller, file=File(path.name, path.read_bytes()))
    assert (reply.data["season"], reply.data["week"]) == period
    assert reply.data["players"] >= fewest
    assert highest in text_of(reply)


@pytest.fixture(scope="module")
def week_nine():
    with recorded_leagues(DATA, "redraft-standard", "redraft-standard-week9") as (league,):
        yield league
