import pytest

from testbed.recordings import needs_recordings

pytestmark = needs_recordings

SEASONS = {
    "auction-predraft": (2026, 2026),
    "auction-superflex": (2020, 2026),
    "dynasty-auction": (2022, 2026),
    "dynasty-half-ppr": (2019, 2020),
    "dynasty-idp-reversal": (2026, 2026),
    "dynasty-superflex": (2021, 2026),
    "keeper-half-ppr": (2020, 2026),
    "keeper-ppr": (2024, 2025),
    "redraft-idp": (2025, 2026),
    "redraft-ppr": (2025, 2025),
    "redraft-standard": (2019, 2025),
}


def test_all_eleven_connect_with_every_season(recorded):
    for name, (first, last) in SEASONS.items():
        league = recorded[name].league
        assert [season.year for season in league.seasons] == list(range(first, last + 1))
        assert len(league.current.teams) == league.current.rules.teams


def test_our_scoring_gives_sleepers_own_points(recorded):
    agreed = compared = 0
    # This one was recorded without players' points.
    for each in (league for league in recorded.values() if league.name != "dynasty-half-ppr"):
        for season in each.league.seasons:
            for week in range(season.rules.first_week, season.last_scored_week + 1):
                ours = each.nfl.stats(season.year, week).points(season.rules.scoring)
                for entry in (e for e in season.team_weeks if e.week == week):
                    for player, points in entry.player_points.items():
                        compared += 1
                        agreed += abs(ours.get(player, 0) - points) < 0.011
    assert compared > 100_000
    assert agreed / compared > 0.9995


def test_keepers_are_read(recorded):
    league = recorded["keeper-half-ppr"].league
    kept = [sum(pick.keeper for pick in s.drafts[0].picks) for s in league.seasons]
    assert kept == [0, 23, 29, 30, 30, 30, 0]
    assert sum(bool(team.keepers) for team in league.current.teams) == 8


@pytest.mark.parametrize("name", ["dynasty-superflex", "dynasty-auction"])
def test_only_the_first_dynasty_draft_is_a_start_up(recorded, name):
    first, *later = (season.drafts[0].rookies for season in recorded[name].league.seasons)
    assert not first
    assert all(later)


def test_a_placeholder_is_no_draft_order(recorded):
    assert recorded["redraft-idp"].league.current.open_draft.order == {}


def test_old_team_codes_are_todays(recorded):
    assert "LV" in recorded["redraft-standard"].nfl.stats(2019, 1).players
