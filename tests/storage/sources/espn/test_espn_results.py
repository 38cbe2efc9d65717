"""ESPN's named winners, seeding rules and formats."""

import pytest

from analytics.errors import InputError
from bot.commands.context import Context
from testbed.asking import ADMIN, ask, text_of
from testbed.generated_espn import ADDRESS


def connect(app):
    return ask(app, "admin connect", league=ADDRESS)


@pytest.mark.parametrize(
    ("winner", "away", "line"),
    [
        ("HOME", 88.5, "{0} beat {1}, 88.50 to 88.50, on the tiebreak"),
        ("AWAY", 80, "{1} beat {0}, 80.00 to 88.50, by the league's ruling"),
        ("TIE", 80, "{0} tied {1}, 88.50 to 80.00, by the league's ruling"),
    ],
)
def test_the_named_winner_stands(app, service, winner, away, line):
    for view in ("mMatchupScore", "mBoxscore.9"):
        game = next(g for g in service.seasons[2026][view]["schedule"] if g["matchupPeriodId"] == 9)
        game["winner"] = winner
        game["home"]["totalPoints"], game["away"]["totalPoints"] = 88.5, away
    connect(app)
    season = Context(app, ADMIN).league.current
    names = [season.team(game[side]["teamId"]).name for side in ("home", "away")]
    assert line.format(*names) in text_of(ask(app, "week recap"))


def test_two_weeks_of_one_game_are_one_game(app, service):
    views = service.seasons[2026]
    settings = views["mSettings"]["settings"]["scheduleSettings"]
    settings["matchupPeriods"] |= {"8": [8, 9], "9": []}
    games = [g for g in views["mMatchupScore"]["schedule"] if g["matchupPeriodId"] != 9]
    views["mMatchupScore"]["schedule"] = games
    del views["mBoxscore.8"], views["mBoxscore.9"]
    long = [game for game in games if game["matchupPeriodId"] == 8]
    for game in long:
        game["winner"] = "HOME"
        game["home"] |= {"totalPoints": 400, "pointsByScoringPeriod": {"8": 320, "9": 80}}
        game["away"] |= {"totalPoints": 200, "pointsByScoringPeriod": {"8": 100, "9": 100}}
    connect(app)
    assert "a week still to play" in ask(app, "week recap", week=8).headline
    assert text_of(ask(app, "week recap", week=9)).count(", 400.00 to 200.00") == 6
    home, away = (long[0][side]["teamId"] for side in ("home", "away"))
    met = ask(app, "league history", versus=f"{home} vs {away}").data["rivalry"]["games"]
    assert [game for game in met if game["week"] > 7] == [
        {"year": 2026, "week": 9, "points": [400, 200]}
    ]
    records = {each["kind"]: each for each in ask(app, "league history").data["records"]}
    assert records["high score"]["week"] < 8


@pytest.mark.parametrize("rule", ["H2H_RECORD", "TOTAL_POINTS_AGAINST", "TOTAL_POINTS_SCORED"])
def test_the_seeding_rule_gives_the_last_playoff_place(app, service, rule):
    """The regular season is over. Three teams are level, and one place is left for them."""
    views = service.seasons[2026]
    schedule = views["mSettings"]["settings"]["scheduleSettings"]
    schedule |= {"matchupPeriodCount": 9, "playoffSeedingRule": rule}
    games = [game for game in views["mMatchupScore"]["schedule"] if game["matchupPeriodId"] <= 9]
    views["mMatchupScore"]["schedule"] = games
    for week in range(1, 10):
        del views[f"mBoxscore.{week}"]
    pairs = {frozenset((g["home"]["teamId"], g["away"]["teamId"])): g for g in games}
    trios = ((1, b, c) for b in range(2, 13) for c in range(b + 1, 13))
    level = next(t for t in trios if all(frozenset(t) - {each} in pairs for each in t))
    for rival in level[1:]:
        game = pairs[frozenset((1, rival))]
        game["winner"] = "HOME" if game["home"]["teamId"] == 1 else "AWAY"
    ahead = [team for team in range(1, 13) if team not in level][:5]
    for team in views["mTeam"]["teams"]:
        wins = 5 if team["id"] in level else 7 if team["id"] in ahead else 2
        team["record"]["overall"] |= {
            "wins": wins,
            "losses": 9 - wins,
            "pointsFor": 900 + (team["id"] == level[2]),
            "pointsAgainst": 900 + (team["id"] == level[1]),
        }
    connect(app)
    made = {team["id"] for team in ask(app, "league odds").data["teams"] if team["playoffs"]}
    last = level[["H2H_RECORD", "TOTAL_POINTS_AGAINST", "TOTAL_POINTS_SCORED"].index(rule)]
    assert made == {*ahead, last}


@pytest.mark.parametrize("kind", ["TOTAL_SEASON_POINTS", "KNOCKOUT"])
def test_a_format_without_games_on_points_is_declined(app, service, kind):
    service.seasons[2026]["mSettings"]["settings"]["scoringSettings"]["scoringType"] = kind
    with pytest.raises(InputError, match="a format that I don't know"):
        connect(app)
