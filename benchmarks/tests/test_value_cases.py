"""Players whom the first release valued absurdly, as they stood at the time."""

import numpy as np
import pytest

from analytics.players.forecast import Forecast
from analytics.players.model import shipped_model
from analytics.players.scaling import REFERENCE_SCORING
from analytics.value.coefficients import shipped_value_model
from analytics.value.later import later_seasons
from benchmarks.value import baseline, later, rest_of_season
from benchmarks.value import data as value_data
from bot.snapshot.values import league_values
from bot.snapshot.view import take_snapshot
from testbed.recordings import DATA, needs_recordings

pytestmark = needs_recordings


@pytest.fixture(autouse=True)
def shipped_fits(monkeypatch):
    """Fitting without each season would take minutes."""
    monkeypatch.setattr(value_data, "model_for", lambda *_: shipped_model())
    monkeypatch.setattr(rest_of_season, "fit_experts", lambda *_: shipped_value_model().experts)


def id_of(then, name):
    (found,) = (player.id for player in then.players.values() if player.name == name)
    return found


@pytest.mark.parametrize(
    ("name", "season", "week"),
    [("Skylar Thompson", 2022, 6), ("Jacoby Brissett", 2022, 14), ("J.J. McCarthy", 2024, 9)],
)
def test_stand_ins_and_hurt_stars_are_near_the_market(name, season, week):
    player = id_of(value_data.moment(DATA, "ESPN", season, week), name)
    league = {
        c.position: c for c in later.cohorts(DATA, "ESPN", season, week) if c.column == "value_2qb"
    }
    fields, ladders = ({p: getattr(c, x) for p, c in league.items()} for x in ("field", "ladder"))
    found = later_seasons(fields, ladders, dict.fromkeys(league, 1), shipped_value_model(), 1)
    column = fields["QB"].ids.index(player)

    def times_the_markets_rank(worth):
        totals = {position: each.sum(axis=0) for position, each in worth.items()}
        rank = np.sum(np.concatenate([*totals.values()]) >= totals["QB"][column])
        return rank / fields["QB"].overall_rank[column]

    old = {p: baseline.later_values(DATA, c.column, season, p, c.plain) for p, c in league.items()}
    assert not 1 / 2 < times_the_markets_rank(old) < 2
    assert 1 / 2 < times_the_markets_rank({p: each.worth for p, each in found.items()}) < 2


def points_to_come(name, season, week, later_weeks):
    """Before the blend, and after it."""
    then = value_data.moment(DATA, "ESPN", season, week)
    player = id_of(then, name)
    blended = rest_of_season.blended(DATA, then, 0, later_weeks)
    outlooks = [then.outlooks[player], *(each for each in blended if each.id == player)]
    return Forecast(then.model, outlooks, then.nfl_weeks, REFERENCE_SCORING).means[1:].sum(axis=0)


@pytest.mark.parametrize("later_weeks", [False, True])
def test_a_short_absence_and_a_lost_season_are_told_apart(later_weeks):
    # Both had missed two games. Lamb was back in week 7, and Nabers never.
    before, after = points_to_come("CeeDee Lamb", 2025, 6, later_weeks)
    assert before < 80 and after > 110
    before, after = points_to_come("Malik Nabers", 2025, 7, later_weeks)
    assert before > 30 and after < 5


def test_a_backup_rookie_quarterback_is_no_match_for_a_star_receiver(recorded):
    league = recorded["dynasty-superflex"]
    values = league_values(take_snapshot(league.app, league.entry))
    worth = {values.state.plain_name(player): values.of(player).total for player in values.ranked()}
    assert worth["A.J. Brown"] > 2.5 * worth["Carson Beck"]
