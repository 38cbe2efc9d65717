from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from analytics.league.draft import TradedPick
from analytics.league.history import Team, Transaction
from analytics.picks.history import PickBoard
from analytics.picks.managers import JudgedPick, standings
from analytics.picks.past_trades import trading_up
from testbed.asking import ask, text_of
from testbed.generated import NOW
from tests.support.picks import drafted, league, season

YEARS, ROUNDS = range(2020, 2025), 12
TEAMS = tuple(Team(n, f"Team {n}", accounts=(f"u{n}",)) for n in range(10))
STEADY = league(*(replace(season(year), teams=TEAMS) for year in YEARS))


def lopsided_picks(rng, skill):
    """Mostly busts, with a long upper tail, as real picks are. `skill` is in points a draft."""
    return [
        JudgedPick(
            year,
            0,
            r,
            team,
            "",
            False,
            rng.exponential(60 / r) + edge / ROUNDS,
            60 / r,
            (60 / r) ** 2,
        )
        for year in YEARS
        for r in range(1, ROUNDS + 1)
        for team, edge in enumerate(skill)
    ]


def test_equal_managers_are_seldom_told_apart():
    rng = np.random.default_rng(1)
    tables = [standings(STEADY, lopsided_picks(rng, [0] * 10), rng) for _ in range(60)]
    assert sum(table.luck_chance <= 0.05 for table in tables) <= 7
    leaders = [table.records[0] for table in tables]
    assert np.mean([r.estimate for r in leaders]) < 0.4 * np.mean([r.raw for r in leaders])


def test_real_skill_is_found_and_its_range_holds_it():
    rng, held, found = np.random.default_rng(2), [], []
    for _ in range(40):
        skill = rng.normal(0, 60, 10)
        table = standings(STEADY, lopsided_picks(rng, skill), rng)
        held += [r.low <= skill[r.team.id] <= r.high for r in table.records]
        found.append(table.luck_chance <= 0.05)
    assert 0.85 <= np.mean(held) <= 0.95 and np.mean(found) > 0.8


def test_managers_are_followed_by_account_and_a_newcomer_starts_afresh():
    then = (Team(1, "A", accounts=("a",)), Team(2, "B", accounts=("b",)))
    now = (Team(1, "C", accounts=("c",)), Team(2, "A again", accounts=("co", "a")))
    past = league(replace(season(2024), teams=then), replace(season(2025), teams=now))
    picks = [
        JudgedPick(year, team, 1, team, "", False, worth, 0, 100)
        for year, team, worth in ((2024, 1, 30), (2024, 2, -30), (2025, 1, -10), (2025, 2, 10))
    ]
    records = standings(past, picks, np.random.default_rng(0)).records
    assert [(r.team.name, r.drafts, r.raw) for r in records] == [("A again", 2, 20), ("C", 1, -10)]


def test_a_trade_is_scored_for_the_side_that_moved_up():
    def trade(*picks, **more):
        return Transaction("", "trade", 1, NOW, (1, 2), picks=picks, **more)

    up = TradedPick(2024, 1, 1, 2), TradedPick(2024, 1, 2, 1), TradedPick(2024, 2, 2, 1)
    moves = (trade(*up), trade(*up, adds={"x": 1}), trade(up[0], TradedPick(2025, 1, 2, 1)))
    draft = replace(drafted(2024, *"abcd"), order={1: 1, 2: 2})
    past = league(replace(season(2024, draft), teams=TEAMS[1:3], transactions=moves))
    picks = [
        JudgedPick(2024, number, 1, 1, "", True, worth, expected, 100)
        for number, worth, expected in ((1, 10, 50), (2, 40, 30), (3, 25, 20))
    ]
    history = SimpleNamespace(kind="yearly", board=PickBoard(2, 8, 4))
    found = trading_up(past, SimpleNamespace(history=history, means=lambda _: [3.0]), picks)
    assert ([each.up.id for each in found.trades], found.left_out) == ([2], 2)
    assert (found.gain, found.expected_gain) == (10 - 65 + 3, 50 - 50 + 3)
    assert found.margin == pytest.approx(1.645 * 300**0.5)


def test_the_demos_managers_all_draft_alike_and_it_says_so(demo_app):
    reply = ask(demo_app, "picks history")
    assert "could well be luck" in reply.headline and reply.images
    assert sum(row["raw"] * row["drafts"] for row in reply.data["managers"]) == pytest.approx(
        0, abs=1
    )
    assert all(abs(row["estimate"]) <= abs(row["raw"]) / 2 for row in reply.data["managers"])
    assert all(trade["got"][0][1] < trade["gave"][0][1] for trade in reply.data["trades"])
    assert "of 12 trades" in text_of(reply)
