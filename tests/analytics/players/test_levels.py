from datetime import UTC, datetime

import numpy as np
import pytest

from analytics.league.nfl import WHOLE_SEASON, Game, Player
from analytics.league.scoring import StatLines
from analytics.players.forecast import Forecast
from analytics.players.levels import estimate_outlooks, weekly_outlook
from analytics.players.model import shipped_model
from analytics.players.outlook import Outlook, betting_lines, opponents_by_week
from analytics.players.scaling import REFERENCE_SCORING as PPR

MODEL = shipped_model()
HIM = Player("him", "Him", ("WR",), "KC")
OTHERS = [Player(f"other {n}", "Other", ("WR",), "SF") for n in range(40)]


def lines(points=None, others=OTHERS):
    found = {player.id: {"rec": 9, "gp": 1} for player in others}
    return StatLines.of(found | ({} if points is None else {"him": {"rec": points, "gp": 1}}))


def weekly(*points):
    return {week: lines(value) for week, value in enumerate(points, 1)}


def estimate(week, projections=None, stats=None, player=HIM, **more):
    players = [player, *OTHERS]
    return estimate_outlooks(MODEL, players, PPR, week, projections or {}, stats or {}, **more)[
        "him"
    ]


def test_the_future_is_never_read():
    known = estimate(3, weekly(10, 11, 12), weekly(8, 20))
    assert estimate(3, weekly(10, 11, 12, 40), weekly(8, 20, 50, 50)) == known


def test_one_good_matchup_moves_the_week_more_than_the_level():
    outlook = estimate(4, weekly(10, 10, 10, 16), weekly(10, 10, 10))
    assert 10 < outlook.level < outlook.this_week - 2


def test_without_projections_scoring_is_shrunk_and_doubt_falls():
    early, late = (estimate(games + 1, stats=weekly(*[20] * games)) for games in (1, 10))
    assert 8 < early.level < late.level < 20
    assert late.doubt < early.doubt
    assert early.this_week is None


def test_last_season_counts_unless_season_projections_leave_him_out():
    past = list(weekly(*[18] * 16).values())
    assert 13 < estimate(1, last_season=past).level < 18
    assert estimate(1, {WHOLE_SEASON: lines()}, last_season=past).level == 0
    assert estimate(1, player=Player("him", "Retired", ("WR",)), last_season=past).level == 0


def test_a_player_of_whom_nothing_is_known_has_no_level():
    assert estimate(3, weekly(None, None, None), weekly(None, None)).level == 0


def test_a_game_on_the_sidelines_is_not_a_game_of_zero():
    benched = StatLines.of({"him": {"gms_active": 1}, "other 0": {"gp": 1, "rec": 3}})
    outlook = estimate(3, stats={1: lines(15), 2: benched})
    assert outlook.missed == 1
    assert outlook.level > estimate(3, stats=weekly(15, 0)).level + 2


def test_dropping_out_of_the_projections_is_an_absence():
    outlook = estimate(5, weekly(14, 14, None, None, None), weekly(14, 14, None, None))
    assert (outlook.this_week, outlook.missed) == (0, 2)
    assert outlook.level > 12


def test_a_past_bye_is_not_a_missed_game():
    both, bye = (
        StatLines.of({team: {"sack": 2, "gp": 1} for team in teams})
        for teams in (("KC", "SF"), ("SF",))
    )
    assert estimate(4, stats={1: lines(15), 2: both, 3: bye}).missed == 1
    assert estimate(4, stats={1: lines(15), 2: both, 3: both}).missed == 2


def test_a_short_or_missing_list_of_projections_rules_nobody_out():
    assert estimate(2, {1: lines(14), 2: lines(others=OTHERS[:3])}).this_week is None
    assert estimate(2, {1: lines(14), 2: StatLines.of({})}).this_week is None


def test_a_seasons_projection_is_shrunk():
    season = estimate(1, {WHOLE_SEASON: lines(240)})
    assert 0.75 * 240 < Forecast(MODEL, [season], [{}] * 17, PPR).means.sum() < 0.95 * 240


def test_the_estimator_agrees_with_its_shortcut():
    week = weekly_outlook(MODEL, HIM, 14, PPR, (28, 20))
    assert estimate(1, weekly(14), lines={"KC": (28, 20)}).this_week == pytest.approx(
        week.this_week
    )
    assert weekly_outlook(MODEL, HIM, 0, PPR).level == 0


@pytest.mark.parametrize("position", ["QB", "RB", "WR", "TE", "K", "DEF", "LB"])
def test_calibration_keeps_the_order_and_invents_no_points(position):
    player = Player("him", "Him", (position,), "KC")
    for line in (None, (14, 31), (31, 14)):
        means = [
            weekly_outlook(MODEL, player, p, PPR, line).level for p in np.arange(0.25, 30, 0.25)
        ]
        assert (np.diff(means) > 0).all()
        assert means[0] < 0.5


def test_betting_lines_favour_the_favourites():
    game = Game(2025, 3, "KC", "LV", datetime(2025, 9, 21, tzinfo=UTC), spread=10, total=44)
    assert opponents_by_week([game], [3, 4]) == [{"KC": "LV", "LV": "KC"}, {}]
    found = betting_lines([game], 3)
    assert found == {"KC": (27, 17), "LV": (17, 27)}
    for position, projection in (("QB", 17), ("DEF", 7)):
        player = Player("him", "Him", (position,))
        home, away = (
            weekly_outlook(MODEL, player, projection, PPR, x).level for x in found.values()
        )
        assert home > away + 1


def test_the_filter_tracks_simulated_seasons_better_than_their_averages():
    rng = np.random.default_rng(3)
    truths = [Outlook(str(n), "WR", None, level) for n, level in enumerate(rng.gamma(3, 2.5, 1500))]
    (points,), (projected,) = Forecast(MODEL, truths, [{}] * 5, PPR).draw(1, rng)
    stats = {
        week + 1: StatLines.of(
            {str(n): {"rec": x} for n, x in enumerate(row) if projected[week, n]}
        )
        for week, row in enumerate(points[:4])
    }
    players = [Player(truth.id, "", ("WR",), "KC") for truth in truths]
    levels = [o.level for o in estimate_outlooks(MODEL, players, PPR, 5, {}, stats).values()]
    fit = (projected > 0).all(axis=0)
    ours, average = ((x - projected[4])[fit] for x in (levels, points[:4].mean(axis=0)))
    assert np.mean(ours**2) < 0.9 * np.mean(average**2)
    assert abs(ours.mean()) < 0.4
