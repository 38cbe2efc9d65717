from datetime import timedelta

import pytest

from analytics.league.keepers import KeeperRules
from analytics.trades.completed import completed_trades
from bot.commands.context import Context
from bot.snapshot.imbalance import imbalances
from storage.store.keepers import KeeperSettings, save_keeper_settings
from testbed.asking import ADMIN, ask
from testbed.generated import NOW
from tests.support.trades import complete_trade, fitted_homes, ranked  # noqa: F401


@pytest.fixture
def traded(league_app, service):
    star, spare = ranked(league_app, 2)[0], ranked(league_app, 1)[-1]
    complete_trade(service, 6, NOW - timedelta(days=29), (star.id, 2, 1), (spare.id, 1, 2))
    ask(league_app, "admin sync")
    return league_app


def gaps(app):
    snapshot = Context(app, ADMIN).snapshot
    return imbalances(app.store, snapshot, completed_trades(snapshot.league))


def test_a_trade_that_lacked_stats_is_weighed_and_reviewed_once_they_come(traded, service):
    service.faults = {"stats/nfl": b"null", "projections/nfl": b"null"}
    traded.store.db.execute("DELETE FROM nfl_feeds WHERE feed IN ('stats', 'projections')")
    early = gaps(traded)
    assert "I have no stats" in ask(traded, "trade review", vote=True).headline
    service.faults = {}
    ask(traded, "admin sync")
    assert len(gaps(traded)) == len(early) + 1
    reply = ask(traded, "trade review")
    assert [team["id"] for team in reply.data["teams"]] == [1, 2]
    assert reply.data["votes"]["teams"] == 10
    assert ask(traded, "trade review") == reply


def test_trades_are_weighed_again_once_keeper_rules_are_confirmed(traded):
    early, league = gaps(traded), Context(traded, ADMIN).entry.id
    save_keeper_settings(traded.store, league, KeeperSettings(KeeperRules(1, flat_round=20), True))
    assert gaps(traded)[-1] != early[-1]
