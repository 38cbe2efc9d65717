from types import SimpleNamespace

from analytics.league.history import Team
from analytics.picks.managers import DrafterRecord, DrafterStandings
from analytics.picks.past_trades import PickTrade
from bot.commands.picks.history import _row, _short_record


def test_a_higher_figure_from_fewer_drafts_is_explained():
    steady = DrafterRecord(Team(1, "Steady"), drafts=6, raw=57, estimate=9, low=-40, high=60)
    new = DrafterRecord(Team(2, "New"), drafts=1, raw=219, estimate=8, low=-45, high=62)
    assert _short_record(DrafterStandings([steady, new], 0.8)) == [
        "New is at +219, but from 1 draft against Steady's 6."
    ]
    assert _short_record(DrafterStandings([new, steady], 0.8)) == []


def test_each_pick_of_a_trade_has_its_own_year():
    def pick(season, number, name):
        return SimpleNamespace(season=season, number=number, name=name, worth=50.0)

    got, gave = (pick(2024, 3, "Soon"),), (pick(2025, 9, "Later"),)
    trade = PickTrade(2023, Team(1, "Up"), Team(2, "Down"), got, gave, spare=0)
    assert _row(trade)[:2] == ("Up", "got 2024 #3 Soon for 2025 #9 Later")
