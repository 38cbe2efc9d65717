"""Sleeper's projections, stored as they come, are read without their placeholders and holes."""

import pytest

from analytics.league.nfl import NflData, Player
from analytics.league.scoring import StatLines
from analytics.players.scaling import REFERENCE_SCORING
from bot.commands.context import Context
from storage.store.nfl import NflStore, save_nfl
from testbed.asking import ADMIN
from testbed.quirks import as_sleeper_projects

MADE = ("fgm_0_19", "fgm_20_29", "fgm_30_39", "fgm_40_49", "fgm_50p")


@pytest.fixture
def read(app):
    def stored_and_read(position, line, week=0, as_sleeper=True):
        if as_sleeper:
            line = as_sleeper_projects(line, position, whole_season=not week)
        players = {"1": Player("1", "Al Ace", (position,), "KC")}
        projections = {(2026, week): StatLines.of({"1": line})}
        save_nfl(app.store, NflData(players=players, projections=projections), app.now())
        lines = NflStore(app.store).projections(2026, week)
        return lambda *stats, **weights: lines.points(dict.fromkeys(stats, 1) | weights)["1"]

    return stored_and_read


@pytest.mark.parametrize(("week", "games"), [(0, 17), (3, 1)])
def test_first_downs_and_long_catches_come_at_real_rates(read, week, games):
    back = read("RB", {"rush_yd": 80 * games, "rec": 3 * games, "rec_yd": 24 * games}, week)
    assert 0.04 <= back("rush_fd") / back("rush_yd") <= 0.05
    assert back("rec_40p") / back("rec") < 0.02
    receiver = read("WR", {"rec": 6 * games, "rec_yd": 78 * games}, week)
    assert receiver("rec_40p") / receiver("rec") == pytest.approx(0.03, abs=0.005)
    assert receiver("bonus_fd_wr") == pytest.approx(receiver("rec_fd"), rel=0.01)
    passer = read("QB", {"pass_yd": 250 * games}, week)
    assert 0.04 <= passer("pass_fd") / passer("pass_yd") <= 0.05
    assert passer("pass_yd") == 250 * games


def test_a_bonus_for_big_games_grows_faster_than_yards(read):
    lesser, star = (read("WR", {"rec_yd": y})("bonus_rec_yd_100") for y in (700, 1400))
    assert 3 <= star <= 6 and 0 < lesser < star / 3


def test_a_seasons_kicker_gains_his_short_kicks(read):
    kicker = read("K", {"fgm": 32, "xpm": 41})
    assert kicker("fgm") == pytest.approx(32, rel=0.1)
    assert kicker(*MADE) == pytest.approx(kicker("fgm"), abs=0.02)
    assert kicker("fgm_yds") / kicker("fgm") == pytest.approx(38, abs=2)
    assert kicker("fgm_50_59", "fgm_60p") == pytest.approx(kicker("fgm_50p"), abs=0.02)
    assert 3 < kicker("fgmiss") < 7


def test_a_weeks_kicker_gains_his_long_kicks(read):
    kicker = read("K", {"fga": 2.3, "fgm": 2, "xpm": 2.5}, 2)
    assert kicker(*MADE) == 2
    assert 0.3 < kicker("fgm_50p") < 0.5
    assert kicker("fgmiss") == 0.3


def test_a_seasons_defence_allows_points_in_every_game(read):
    strong = read("DEF", {"sack": 50, "int": 17, "fum_rec": 10})
    brackets = [stat for stat in REFERENCE_SCORING if stat.startswith("pts_allow")]
    assert strong(*brackets, "pts_allow_21_27") == pytest.approx(17, abs=0.02)
    assert strong("pts_allow_0") < 0.5 and strong("yds_allow_0_100") < 0.2
    assert 1 < strong("def_td") < 3
    weak = read("DEF", {"sack": 32, "int": 9, "fum_rec": 7})
    assert 17 * 18 < strong("pts_allow") < weak("pts_allow") < 17 * 26


def test_a_weeks_defence_has_no_certain_bracket_and_no_stats_of_others(read):
    defence = read("DEF", {"sack": 2.7, "int": 0.8, "pts_allow": 20.4}, 2)
    assert defence("pts_allow") == 20.4
    assert 0.2 < defence("pts_allow_14_20") < 0.35
    assert 12 < defence("def_pr_yd") < 22
    assert defence("pass_int_td", "pr_yd") == 0


def test_a_defenders_line_gains_what_comes_with_tackles_and_sacks(read):
    line = {"idp_tkl": 60, "idp_tkl_solo": 38, "idp_tkl_ast": 22, "idp_sack": 12}
    rusher = read("DL", line)
    assert 20 < rusher("idp_qb_hit") < 32 and 9 < rusher("idp_tkl_loss") < 18
    assert 1 < rusher("bonus_sack_2p") < 4
    assert rusher("idp_tkl_solo") == 38


@pytest.mark.parametrize("position", ["QB", "WR", "K", "DEF", "LB"])
def test_a_row_that_holds_only_a_draft_position_scores_nothing(read, position):
    stub = read(position, {"adp_ppr": 180, "gp": 18}, as_sleeper=False)
    assert (stub(**REFERENCE_SCORING), stub("adp_ppr")) == (0, 180)


def test_a_connected_league_reads_no_placeholder(league_app):
    lines = Context(league_app, ADMIN).nfl.projections(2026, 10)
    yards, downs = (sum(lines.column(stat).values()) for stat in ("rec_yd", "rec_fd"))
    assert 0.04 <= downs / yards <= 0.05
