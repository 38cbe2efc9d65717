"""Trades, reminders and notices: each once, and never history."""

import pytest

from bot.replies.reply import Reply
from testbed.asking import ask, text_of
from testbed.generated import LEAGUE
from tests.support.posting import Bot


@pytest.fixture
def brief_reviews(monkeypatch):
    def review(store, snapshot, move):
        return Reply(f"Traded {move.time:%d %H:%M}")

    monkeypatch.setattr("bot.posts.writers.review_post", review)


def test_a_trade_is_posted_once_with_its_histogram(bot):
    bot.trade("2026-11-10 14:00")
    bot.only("trades")
    assert bot.at("2026-11-10 15:10") == []
    bot.trade("2026-11-10 15:12")
    assert bot.at("2026-11-10 15:16") == bot.at("2026-11-10 16:00")
    (post,) = bot.sent_to("10")
    assert "Fourth and Wrong" in text_of(post) and post.images[0].png.startswith(b"\x89PNG")
    assert ask(bot.app, "admin post", post="trades").headline == post.headline


def test_three_weeks_down_replays_no_old_trade(bot, brief_reviews):
    bot.only("trades")
    for moment in ("2026-11-11 12:00", "2026-11-30 12:00", "2026-11-30 13:00"):
        bot.trade(moment)
    assert bot.at("2026-12-01 12:00") == ["Traded 30 12:00", "Traded 30 13:00"]


def test_out_of_season_trades_are_posted_only_on_request(bot, brief_reviews):
    bot.only("trades")
    bot.service.replies[LEAGUE]["status"] = "complete"
    bot.trade("2026-11-11 12:00")
    assert bot.at("2026-11-11 13:00") == []
    bot.schedule(post="offseason-trades", switch="on")
    bot.trade("2026-11-11 14:00")
    assert bot.at("2026-11-11 15:00") == ["Traded 11 14:00"]
    bot.service.replies[LEAGUE]["status"] = "in_season"
    assert bot.at("2026-11-11 18:00").count("Traded 11 14:00") == 1


def test_the_waiver_digest_tells_each_move_once(bot):
    bot.only("waivers")
    added, dropped = bot.roster(3)["players"][:2]
    claim = {"roster_ids": [3], "adds": {added: 3}, "drops": {dropped: 3}}
    bot.move("waiver", "2026-11-11 08:00", settings={"waiver_bid": 17}, **claim)
    new, old = (bot.service.replies["v1/players/nfl"][p]["last_name"] for p in (added, dropped))
    (headline,) = bot.at("2026-11-11 12:00")
    assert headline.startswith("Waivers: 1 player added, and Hail Marys paid the most: $17 for")
    ((team, moves),) = bot.sent_to("10")[0].tables[0].rows
    assert team == "Hail Marys" and f"{new} ($17) for" in moves and moves.endswith(old)
    assert len(bot.at("2026-11-18 12:00")) == 1


def test_the_trade_deadline_is_told_in_its_week_alone(bot):
    bot.only("trade-deadline")
    assert bot.at("2026-11-11 12:00") == []
    bot.make_final(11)
    assert bot.at("2026-11-25 12:00") == ["Trade deadline: week 12 is the last week for trades."]
    bot.make_final(12)
    assert len(bot.at("2026-12-02 12:00")) == 1


def test_keepers_are_called_for_three_days_ahead(bot):
    ask(bot.app, "admin rules", deadline="Aug 25 2027 8pm", zone="Chicago", confirm=True)
    bot.only("keeper-deadline", zone="Chicago")
    assert bot.at("2027-08-23 00:59") == []
    assert (
        bot.at("2027-08-23 01:00")
        == bot.at("2027-08-25 12:00")
        == ["Keepers are due by Wednesday, August 25 at 8:00 pm, Chicago time."]
    )


def test_the_move_to_a_new_season_and_its_draft_are_told_once(app, clock, service):
    bot = Bot(app, clock, service)
    ask(app, "admin connect", league="1000004")
    bot.schedule(post="grades", switch="on")
    for post in ("weekly", "recap"):
        bot.schedule(post=post, switch="off")
    assert bot.at("2026-11-10 15:30") == []
    service.replies["v1/user/3/leagues/nfl/2026"] = [service.replies[LEAGUE]]
    bot.make_final(0)
    ask(app, "admin sync")
    assert bot.at("2026-11-10 16:00") == bot.at("2026-11-11 16:00")
    moved, grades = bot.sent_to("10")
    assert moved.headline == "Test League has moved to its 2026 season."
    assert "had the best 2026 draft" in grades.headline
