import re
from dataclasses import replace

import pytest

from analytics.errors import InputError
from analytics.league.history import BracketGame
from bot.commands.context import Context
from bot.posts.recap import correction, recap_post
from storage.store.forecasts import find_forecast
from testbed.asking import ADMIN, ask
from testbed.generated import LEAGUE
from tests.support.seasons import playoffs, schedule, season

CLOSE = [100.4, 100.1, *range(140, 90, -5)]


@pytest.fixture
def told(demo_app):
    """The recap of a small season's last week. Being over, the season has no odds to work out."""
    context = Context(demo_app, ADMIN)

    def tell(league):
        return recap_post(
            context.snapshot, replace(league, status="complete"), league.last_scored_week
        )

    return tell


def results(reply):
    return [line for (line,) in reply.tables[0].rows]


def test_a_tie_has_no_winner(told):
    games = [*schedule(1, (1, 2), points={1: 101.3, 2: 101.3}), *schedule(2, (1, 2))]
    reply = told(season([{"ties": 1}] * 2, playoffs(2, 3), scored=1, weeks=games))
    assert results(reply) == ["Team 1 tied Team 2, 101.30 to 101.30"] and reply.facts == []
    assert "Team 1 and Team 2 had the top score" in reply.headline


def test_idle_teams_are_named_but_get_no_award(told):
    games = schedule(1, (1, 2), idle=(3, 4), points={1: 90, 2: 80, 3: 200, 4: 10})
    reply = told(season(4, playoffs(2, 3), scored=1, weeks=games))
    assert results(reply) == ["Team 1 beat Team 2, 90.00 to 80.00", "No game: Team 3 and Team 4"]
    assert not {"3", "4"} & set(" ".join([reply.headline, *reply.facts]).split())


def test_the_median_is_a_second_game(told):
    games = schedule(1, (1, 2), (3, 4), points={1: 120, 2: 110, 3: 90, 4: 80})
    reply = told(season(4, playoffs(2, 3), scored=1, weeks=games, median_game=True))
    assert reply.data["scores"] == {1: (120, "WW"), 2: (110, "LW"), 3: (90, "WL"), 4: (80, "LL")}
    assert reply.facts[0] == "Beat the median of 100.00: Team 1 and Team 2."
    assert reply.facts[-2:] == [
        "Lucky: Team 3 won, but outscored only 1 of 3 teams.",
        "Unlucky: Team 2 lost, but outscored 2 of 3 teams.",
    ]


def test_a_two_week_round_is_decided_on_the_total(told):
    games = [
        *schedule(2, (1, 2), points={1: 100, 2: 80}),
        *schedule(3, (1, 2), points={1: 90, 2: 115}),
    ]
    final = BracketGame(1, (1, 2), place=1)
    league = season(2, playoffs(2, 2, (2,)), scored=2, weeks=games, bracket=[final])
    halfway, over = told(league), told(replace(league, last_scored_week=3))
    assert results(halfway) == ["Team 1 leads Team 2, 100.00 to 80.00"]
    assert "a week still to play" in halfway.headline
    assert results(over) == ["Team 2 beat Team 1, 195.00 to 190.00"]
    assert over.headline == "Team 2 won the 2025 title, beating Team 1."


def test_the_playoffs_say_who_advanced_and_keep_consolation_games_apart(told):
    points = {3: 100, 6: 110, 4: 120, 5: 100, 7: 250, 8: 20}
    games = schedule(2, (3, 6), (4, 5), (7, 8), idle=(1, 2), points=points)
    bracket = [BracketGame(1, (3, 6), 6), BracketGame(1, (4, 5), 4)]
    bracket += [BracketGame(2, (1, 4)), BracketGame(2, (2, 6)), BracketGame(2, (3, 5), place=5)]
    reply = told(season(8, playoffs(6, 2), scored=2, weeks=games, bracket=bracket))
    assert reply.headline == "Week 2 is final: Team 4 and Team 6 advanced to the semifinals."
    assert results(reply)[2:] == ["Bye: Team 1 and Team 2"] and reply.facts == []
    assert reply.tables[1].rows == [["Team 7 beat Team 8, 250.00 to 20.00"]]


def test_an_upset_is_by_the_odds_that_were_given(bot):
    bot.at("2026-11-15 13:00", forecasts=True)
    forecast = find_forecast(bot.app.store, Context(bot.app, ADMIN).entry.id, 2026, 10).teams
    underdog = min(forecast, key=lambda team: forecast[team].win)
    order = [side["roster_id"] for pair in bot.pairs(10) for side in pair]
    favoured = [forecast[team].win > 0.5 for team in order]
    bot.finish(
        10, [125 if t == underdog else 100 + 12 * f for t, f in zip(order, favoured, strict=True)]
    )
    upsets = [fact for fact in ask(bot.app, "week recap").facts if fact.startswith("Upset")]
    name = Context(bot.app, ADMIN).league.current.team(underdog).name
    assert len(upsets) == 1 and name in upsets[0]
    assert f" {forecast[underdog].win:.0%} chance" in upsets[0]


def test_without_a_forecast_to_compare_it_names_the_bubble(demo_app):
    teams = ask(demo_app, "league odds").data["teams"]
    nearest = min(teams, key=lambda team: abs(team["playoffs"] - 0.5))
    bubble = ask(demo_app, "week recap").facts[-1]
    assert bubble.startswith("Playoff odds on the bubble: ") and nearest["name"] in bubble


def test_it_waits_for_final_scores_and_tells_how_the_odds_moved(bot):
    bot.only("recap", day="Tuesday", time="07:30", zone="London")
    bot.at("2026-11-15 13:00", forecasts=True)
    bot.play(10, CLOSE)
    assert bot.at("2026-11-17 07:30") == []
    bot.finish(10, CLOSE)
    assert bot.at("2026-11-17 09:00") == ["Week 10 is final: Hail Marys had the top score, 140.00."]
    moved = re.match(
        r"Playoff odds: (.+) rose from (\d+)% to (\d+)%", bot.sent_to("10")[0].facts[-1]
    )
    winners = {one["roster_id"] for one, _ in bot.pairs(10)}
    assert moved[1] in {
        t.name for t in Context(bot.app, ADMIN).league.current.teams if t.id in winners
    }
    assert int(moved[2]) < int(moved[3])
    assert len(bot.at("2026-11-24 07:30")) == 1


@pytest.mark.parametrize("field", ["points", "custom_points"])
def test_a_changed_result_brings_one_correction(bot, field):
    bot.schedule(switch="on")
    bot.schedule(post="weekly", switch="off")
    bot.finish(10, CLOSE)
    bot.at("2026-11-17 15:00")
    (one, other), (harmless, _), *_ = bot.pairs(10)
    harmless["points"] -= 1
    assert len(bot.at("2026-11-18 15:00")) == 1

    bot.count(one, other, -1)
    one[field] = 99.4
    bot.count(one | {"points": 99.4}, other)
    assert bot.at("2026-11-19 15:00") == bot.at("2026-11-20 15:00")
    _, told = bot.sent_to("10")
    assert told.headline == (
        "Correction to week 10: Waiver Wolves beat Fourth and Wrong, 100.10 to 99.40."
    )
    odds = {team["id"]: team["playoffs"] for team in ask(bot.app, "league odds").data["teams"]}
    won, lost = (
        "{wins}-{losses}".format(**bot.roster(s["roster_id"])["settings"]) for s in (other, one)
    )
    assert told.facts[0].startswith(f"Waiver Wolves: now {won}")
    assert told.facts[1].startswith(f"Fourth and Wrong: 99.40, not 100.40; now {lost}")
    assert int(told.facts[1][-4:-2]) == pytest.approx(100 * odds[1], abs=2)


def test_a_correction_can_be_of_the_median_game_alone(bot):
    bot.service.replies[LEAGUE]["settings"]["league_average_match"] = 1
    bot.finish(10, [120, 100, 99, 50, *[130, 40] * 4])
    told = ask(bot.app, "week recap").data["scores"]
    bot.pairs(10)[0][1]["points"] = 98
    context = Context(bot.app, ADMIN)
    context.refresh()
    assert correction(context.snapshot, 10, told).headline == (
        "Correction to week 10: Waiver Wolves lost to the median and Hail Marys beat the median."
    )


def test_the_third_of_january_belongs_to_the_old_season(bot):
    bot.schedule(switch="on", zone="UTC")
    replies = bot.service.replies
    replies[LEAGUE]["settings"] |= {"last_scored_leg": 16, "leg": 17}
    final = [{"roster_id": team, "matchup_id": 1, "points": 0} for team in (1, 2)]
    replies[f"{LEAGUE}/matchups/17"] = final
    replies[f"{LEAGUE}/winners_bracket"] = [{"r": 3, "m": 1, "t1": 1, "t2": 2, "p": 1}]
    bot.at("2027-01-03 12:00")
    assert [post.topic for post, _ in bot.arrived] == ["week 17 of 2026"]

    bot.finish(17)
    replies[LEAGUE]["status"] = "complete"
    assert bot.at("2027-01-05 10:00")[1:] == [
        "Fourth and Wrong won the 2026 title, beating Waiver Wolves."
    ]
    assert len(bot.at("2027-01-07 10:00")) == len(bot.at("2027-01-12 10:00")) == 2


def test_an_earlier_week_can_be_asked_for(demo_app):
    reply = ask(demo_app, "week recap", week=3)
    assert reply.headline.startswith("Week 3 is final") and "Player of the week" in reply.facts[-1]
    with pytest.raises(InputError, match="from 1 to 9"):
        ask(demo_app, "week recap", week=10)
