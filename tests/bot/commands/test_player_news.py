"""Old injury tags and old teams. The generated games start on Sunday, 15 November at 18:00 UTC."""

from dataclasses import replace
from datetime import timedelta

import pytest

from bot.commands.context import Context
from bot.posts.starters import mendable_starters
from bot.snapshot.season import league_state
from testbed.asking import ANN, ask, text_of
from testbed.generated import LEAGUE
from testbed.generated_espn import ADDRESS, GeneratedEspn

TEAM_3 = replace(ANN, team="3")


class League:
    def __init__(self, app, service, clock):
        self.app, self.service, self.clock = app, service, clock
        self.roster = service.replies[f"{LEAGUE}/rosters"][2]
        self.star = max(self.roster["starters"][1:5], key=lambda p: self.state().outlooks[p].level)
        self.record = service.replies["v1/players/nfl"][self.star]

    def after(self, days, **changes):
        """The list of players is fetched once a day."""
        self.record.update(changes)
        self.clock.now += timedelta(days=days)
        ask(self.app, "admin sync")

    def state(self):
        return league_state(Context(self.app, TEAM_3).snapshot)

    def forecast(self):
        return self.state().forecast([self.star]).means[:, 0]

    def alerts(self):
        gaps = mendable_starters(Context(self.app, TEAM_3).snapshot)[3]
        return [gap.kind for gap in gaps if gap.player and gap.player.id == self.star]

    def is_started(self):
        seats = ask(self.app, "week lineup", TEAM_3).data["lineup"]
        return self.star in [seat["id"] for seat in seats]


@pytest.fixture
def league(league_app, service, clock):
    return League(league_app, service, clock)


@pytest.mark.parametrize("tag", ["Out", "Doubtful"])
def test_last_games_tag_yields_to_the_projection_until_the_day_before(league, tag):
    fit = league.forecast()
    league.after(1, injury_status=tag)
    assert league.forecast() == pytest.approx(fit)
    assert league.is_started() and not league.alerts()
    assert f"still tagged {tag.lower()}" in text_of(ask(league.app, "week lineup", TEAM_3))
    league.after(3.2)
    assert not league.is_started()
    assert league.alerts() == (["out"] if tag == "Out" else [])


def test_a_free_agent_with_an_old_tag_can_be_claimed(league):
    league.roster["players"].remove(league.star)
    league.roster["starters"] = ["0" if p == league.star else p for p in league.roster["starters"]]
    league.after(1, injury_status="Out")
    claims = ask(league.app, "week waivers", TEAM_3).data["claims"]
    assert league.star in [claim["add"]["id"] for claim in claims]


@pytest.mark.parametrize("tag", ["IR", "Sus"])
def test_reserve_and_suspensions_stand_against_a_projection(league, tag):
    league.after(1, injury_status=tag)
    assert (league.forecast()[0], league.alerts()) == (0, ["out"])


def test_projections_older_than_the_tag_do_not_clear_it(league):
    league.service.faults["projections"] = b"[]"
    league.after(2, injury_status="Out")
    assert (league.forecast()[0], league.alerts()) == (0, ["out"])


def test_a_released_player_is_warned_of_and_forecast_no_more(league):
    league.after(1, team=None)
    assert league.alerts() == ["no team"]
    assert not league.forecast().any() and not league.is_started()
    assert "has no NFL team" in text_of(ask(league.app, "week matchup", TEAM_3))


def test_a_traded_player_has_his_new_teams_bye(league):
    weeks = {
        w: {t for g in league.service.games if g.week == w for t in (g.home, g.away)}
        for w in (1, 10)
    }
    league.after(1, team=min(weeks[1] - weeks[10]))
    assert league.alerts() == ["bye"]
    this_week, next_week = league.forecast()[:2]
    assert this_week == 0 < next_week


def test_a_player_cut_before_the_draft_is_not_suggested(league, service):
    def best():
        return [each["id"] for each in ask(league.app, "draft suggest", TEAM_3).data["suggestions"]]

    cut = best()[0]
    service.replies["v1/players/nfl"][cut]["team"] = None
    service.replies["v1/state/nfl"] = {"season": 2027, "season_type": "pre", "week": 2}
    league.after(1)
    assert cut not in best()


def test_a_league_on_espn_reads_tags_and_teams_alike(app, server, clock):
    server.answer = service = GeneratedEspn(seasons=1)
    ask(app, "admin connect", league=ADDRESS)
    league = League(app, service, clock)
    league.after(1, injury_status="Out")
    assert league.is_started() and not league.alerts()
    league.after(1, team=None)
    assert league.alerts() == ["no team"] and not league.is_started()
