"""What other clients report of the live service: refused years, and trades of more than players."""

from copy import deepcopy

import pytest

from analytics.errors import InputError
from bot.commands.context import Context
from testbed.asking import ANN, ask, text_of
from testbed.generated_espn import ADDRESS, add_trade


@pytest.mark.parametrize("year", [2018, 2019])
def test_a_year_that_is_refused_opens_in_the_history_form(app, server, service, year):
    # The generated service answers the history form for 2017, so this year hides there.
    old = service.seasons[2017] = deepcopy(service.seasons[2026])
    old["always"]["seasonId"] = year
    service.seasons[year] = 401
    service.seasons[2026]["always"]["status"]["previousSeasons"] = [year]

    def answer(request):
        if request.query.get("seasonId") == [str(year)]:
            request.query["seasonId"] = ["2017"]
        return service(request)

    server.answer = answer
    assert ask(app, "admin connect", league=ADDRESS).data["seasons"] == [year, 2026]
    assert sum(f"seasons/{year}/segments" in path for path in server.requests) == 1


def test_a_league_that_opens_in_neither_form_is_still_called_private(app, service):
    service.cookie = "a member's"
    with pytest.raises(InputError, match="is private"):
        ask(app, "admin connect", league=ADDRESS)


def sell(app, service, **payment):
    """Team 1 gives team 2 a player, for whatever `payment` says."""
    season = service.seasons[2026]
    add_trade(season, 9)
    for card in season["kona_playercard"]["players"]:
        card["transactions"][0]["items"][1] = {"fromTeamId": 2, "toTeamId": 1} | payment
    ask(app, "admin connect", league=ADDRESS)
    moves = Context(app, ANN).league.current.transactions
    return next(move for move in moves if move.kind == "trade")


def test_money_is_part_of_a_trade(app, service):
    trade = sell(app, service, type="ACQUISITION_BUDGET_TRADE", acquisitionBudget=40)
    assert [(each.sender, each.receiver, each.amount) for each in trade.faab] == [(2, 1, 40)]
    assert "\n$40 of FAAB" in text_of(ask(app, "trade review"))


def test_money_of_no_stated_amount_is_not_judged_a_gift(app, service):
    sell(app, service, type="ACQUISITION_BUDGET_TRADE", playerId=0)
    review = ask(app, "trade review")
    assert "does not say how much" in review.headline
    assert review.facts[0].endswith("gets some FAAB.")


def test_a_trade_that_was_judged_without_its_money_is_judged_again(app, service):
    sell(app, service, type="UNKNOWN")
    assert "\nNothing" in text_of(ask(app, "trade review"))
    season = service.seasons[2026]
    (row,) = season["kona_playercard"]["players"][0]["transactions"]
    for card in season["kona_playercard"]["players"]:
        card["transactions"] = [row]
    row["items"][1] |= {"type": "ACQUISITION_BUDGET_TRADE", "acquisitionBudget": 40}
    ask(app, "admin sync")
    assert "\n$40 of FAAB" in text_of(ask(app, "trade review"))


def test_a_pick_of_next_years_draft_has_that_year(app, service):
    (pick,) = sell(app, service, type="FUTURE_DRAFT_TRADE", overallPickNumber=13).picks
    assert (pick.season, pick.round, pick.owner) == (2027, 2, 1)
