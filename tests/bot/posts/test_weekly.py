from dataclasses import replace

import pytest

from analytics.errors import InputError
from bot.commands.context import Context, Member
from storage.store.forecasts import forecasts_of
from testbed.asking import ADMIN, ANN, BOB, ask, press, text_of
from testbed.generated import LEAGUE


def test_the_post_agrees_with_the_commands_and_names_idle_teams(bot):
    idle = bot.pairs(10)[0]
    for side in idle:
        side["matchup_id"] = None
    bot.roster(3)["starters"][0] = "0"
    post = ask(bot.app, "admin post")
    sides = {side["id"]: side for game in post.data["games"] for side in game}
    assert sides.keys() == {*range(1, 13)} - {side["roster_id"] for side in idle}
    own = ask(bot.app, "week matchup", replace(ANN, team="3")).data
    assert (sides[3]["win_probability"], sides[3]["playoffs"]) == (
        own["win_probability"],
        own["odds"],
    )
    assert "Hail Marys QB slot is empty" in text_of(post)
    assert "Waiver Wolves" in post.facts[-1] and post.facts[-1].startswith("No game this week")
    assert forecasts_of(bot.app.store, 1) == []


def test_my_advice_is_for_the_presser_in_the_league_of_the_post(bot):
    ask(bot.app, "team link", ANN, team="3")
    advise = ask(bot.app, "admin post").actions[0]
    lineup = ask(bot.app, "week lineup", ANN).headline
    ask(bot.app, "admin connect", league="demo", here=True)
    advice = press(bot.app, advise, ANN)
    assert (advice.headline, advice.notes[0]) == (lineup, "For Hail Marys, in Test League.")
    assert [table.title for table in advice.tables[-2:]] == ["Waivers", "Trades"]
    assert press(bot.app, advice.actions[-1], ANN).headline == advice.tables[-1].rows[0][0]
    with pytest.raises(InputError, match="which team is yours"):
        press(bot.app, advise, BOB)
    with pytest.raises(InputError, match="no longer connected here"):
        press(bot.app, advise, replace(ANN, server="2"))


def test_the_first_forecast_stays_and_is_scored(bot):
    bot.only("weekly")
    assert "is final yet" in ask(bot.app, "league scorecard").headline
    bot.roster(3)["starters"][0] = "0"
    bot.at("2026-11-12 10:00")
    (kept,) = forecasts_of(bot.app.store, 1)
    bot.roster(3)["players"].clear()
    ask(bot.app, "admin post", send=True)
    assert forecasts_of(bot.app.store, 1) == [kept]

    bot.finish(10)
    own, advice = bot.pairs(10)[1][0], kept.teams[3]
    points = dict.fromkeys(filter(None, (*advice.present, *advice.suggested)), 10.0)
    own |= {"starters": [player or "0" for player in advice.present], "players_points": points}
    card = ask(bot.app, "league scorecard", replace(ANN, team="3"))
    upsets = sum(
        kept.teams[a["roster_id"]].win < kept.teams[b["roster_id"]].win for a, b in bot.pairs(10)
    )
    assert card.headline.startswith(f"My favourites won {6 - upsets} of 6 games")
    assert "my lineups for you scored 10.0 points more" in text_of(card)
    assert ask(bot.app, "league scorecard", BOB).data["lineups"]["weeks"] == 0
    assert card.data["playoffs"]["calls"] == 0

    bot.make_final(14)
    card = ask(bot.app, "league scorecard")
    assert (card.data["playoffs"]["calls"], card.data["playoffs"]["happened"]) == (12, 6)
    assert card.images


def test_a_forecast_is_kept_before_kickoff_with_no_post_at_all(bot):
    bot.at("2026-11-15 11:59", forecasts=True)
    assert forecasts_of(bot.app.store, 1) == []
    bot.at("2026-11-15 12:00", forecasts=True)
    bot.service.replies[LEAGUE]["settings"]["last_scored_leg"] = 10
    Context(bot.app, ANN).refresh()
    bot.at("2026-11-22 23:00", forecasts=True)
    assert [(kept.week, len(kept.teams)) for kept in forecasts_of(bot.app.store, 1)] == [(10, 12)]


def test_out_of_season_the_scorecard_promises_no_game_this_week(bot):
    bot.service.replies[LEAGUE]["status"] = "complete"
    ask(bot.app, "admin sync")
    assert ask(bot.app, "league scorecard").headline.endswith("the new season's first week.")


def test_co_owners_get_the_same_advice_beside_a_team_without_an_owner(bot):
    bot.roster(1)["owner_id"] = None
    bot.roster(2)["co_owners"] = ["1"]
    ask(bot.app, "admin sync")
    for owner in (ANN, BOB):
        ask(bot.app, "admin link", member=Member(owner.member, owner.name), team="2")
    manager = replace(ADMIN, team="2")
    own, *shared = (ask(bot.app, "week matchup", who).data for who in (manager, ANN, BOB))
    assert own and shared == [own, own]
