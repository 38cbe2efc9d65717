"""The two recorded leagues, whose newest seasons are 2018 and 2020."""

import gzip

import pytest

from storage.sources.nflverse import read_crosswalk
from testbed.leagues import recorded_leagues
from testbed.recordings import DATA, needs_recordings

pytestmark = needs_recordings


@pytest.fixture(scope="module")
def leagues():
    with recorded_leagues(DATA, platform="espn") as found:
        yield {league.name: league for league in found}


def test_dynastyprocess_own_files_are_read():
    folder = DATA / "nfl" / "raw" / "dynastyprocess"
    assert read_crosswalk((folder / "db_playerids.excerpt.csv").read_bytes())[4837248] == "13269"
    longer = gzip.decompress((folder / "db_playerids.2016on.csv.gz").read_bytes())
    assert read_crosswalk(longer)[3139477] == "4046"


def test_seasons_and_drafts(leagues):
    seasons = [*leagues["espn-redraft"].league.seasons, *leagues["espn-keeper"].league.seasons]
    drafts = [season.drafts[0] for season in seasons]
    assert [(d.season, d.style, sum(bool(p.player) for p in d.picks)) for d in drafts] == [
        (2015, "snake", 128),
        (2018, "snake", 150),
        (2020, "linear", 220),
    ]
    assert sum(pick.keeper for pick in drafts[2].picks) == 104
    assert [season.bracket[-1].winner for season in seasons] == [2, 5, 5]
    assert seasons[2].rules.playoffs.round_weeks == (2, 2)
    assert seasons[0].rules.scoring["pass_yd"] == 0.04


def test_weekly_scores_add_up_to_the_records(leagues):
    for season in (season for each in leagues.values() for season in each.league.seasons):
        games = [game for week in season.rules.regular_weeks for game in season.games(week)]
        for team in season.teams:
            mine = [(a, b) for game in games for a, b in (game, game[::-1]) if a.team == team.id]
            assert sum(a.points for a, _ in mine) == pytest.approx(team.points_for)
            assert sum(a.points > b.points for a, b in mine) == team.wins


def test_the_scoring_carried_over_gives_espns_own_points(leagues):
    keeper = leagues["espn-keeper"]
    season, misses = keeper.league.current, {"defences": [], "players": []}
    points = {week: keeper.nfl.stats(2020, week).points(season.rules.scoring) for week in (1, 2)}
    for entry in season.team_weeks:
        for player, theirs in entry.player_points.items():
            miss = abs(points[entry.week].get(player, 0) - theirs)
            misses["defences" if player.isalpha() else "players"].append(miss)
    for kind, each in misses.items():
        print(f"{len(each)} {kind}: mean {sum(each) / len(each):.2f}, most {max(each):.2f}")
    assert len(misses["players"]) > 400
    assert max(misses["players"]) < 0.011
    assert sum(misses["defences"]) / len(misses["defences"]) < 0.5
