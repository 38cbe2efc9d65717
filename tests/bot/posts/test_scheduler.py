"""Each post goes out once, on time, and only while it is true. The clock starts on Tuesday,
10 November 2026, with week 10 ahead."""

import threading
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from analytics.errors import InputError
from bot.background.private import send_privately
from bot.background.scheduler import Scheduler
from bot.commands.context import Channel, Context
from bot.posts import writers
from bot.posts.kinds import WEEKLY
from bot.posts.weeks import WEEK
from bot.replies.reply import Reply
from storage.store import backups, outbox
from storage.store.health import note_full_sync
from storage.store.leagues import all_leagues, save_league, tie_channel
from testbed.asking import ADMIN, ask, press, text_of
from testbed.generated import LEAGUE
from tests.support.posting import Killed


@pytest.fixture
def bot(bot, monkeypatch):
    def write(snapshot):
        week = snapshot.league.current.current_week
        return week and Reply(f"Week {week}, written {snapshot.now:%a %H:%M}")

    monkeypatch.setitem(writers.WRITERS, WEEKLY, write)
    monkeypatch.setattr(writers, "keep_forecast", lambda *_: None)
    bot.only("weekly", day="Thursday", time="18:00")
    return bot


def test_one_post_a_week_at_its_time(bot):
    assert bot.at("2026-11-12 17:59") == []
    assert (
        bot.at("2026-11-12 18:00") == bot.at("2026-11-12 18:01") == ["Week 10, written Thu 18:00"]
    )
    bot.make_final(10)
    assert len(bot.at("2026-11-17 12:00")) == 1
    assert bot.at("2026-11-19 18:00")[1:] == ["Week 11, written Thu 18:00"]


def test_a_new_schedule_replays_nothing(bot):
    bot.schedule(day="Monday")
    assert bot.at("2026-11-10 15:01") == []


def test_a_missed_post_is_sent_late_until_sundays_games(bot):
    assert bot.at("2026-11-15 17:59") == ["Week 10, written Sun 17:59"]
    bot.make_final(10)
    assert len(bot.at("2026-11-22 18:00")) == 1


def test_three_weeks_down_gives_no_stale_advice(bot):
    bot.obstacle = "Down."
    bot.at("2026-11-12 18:00")
    bot.obstacle = None
    bot.make_final(12)
    bot.service.faults["league"] = 404
    assert bot.at("2026-12-04 09:00") == []
    bot.service.faults.clear()
    assert bot.at("2026-12-04 09:10") == ["Week 13, written Fri 09:10"]


@pytest.mark.parametrize(
    ("dies", "back", "written"),
    [
        ("after sending", "12 18:01", "Thu 18:00"),
        ("after sending", "14 09:00", "Thu 18:00"),
        ("before sending", "12 18:01", "Thu 18:00"),
        ("before sending", "14 09:00", "Sat 09:00"),
    ],
)
def test_killed_in_the_middle_still_gives_one_post(bot, dies, back, written):
    bot.dies = dies
    with pytest.raises(Killed):
        bot.at("2026-11-12 18:00")
    bot.dies = None
    assert (
        bot.at(f"2026-11-{back}") == bot.at("2026-11-14 12:00") == [f"Week 10, written {written}"]
    )
    assert outbox.unsent_posts(bot.app.store) == []


def test_it_waits_for_the_old_week_to_be_final(bot):
    bot.at("2026-11-10 15:00")
    bot.clock.now += timedelta(days=1)
    bot.schedule(day="Tuesday", time="07:30", zone="London")
    bot.play(10)
    assert bot.at("2026-11-17 07:30") == []
    assert "is due" in text_of(bot.schedule(post="weekly"))
    bot.make_final(10)
    assert bot.at("2026-11-17 09:00") == ["Week 11, written Tue 09:00"]


def test_thursday_nights_scores_do_not_hold_up_a_late_post(bot):
    bot.play(10)
    assert len(bot.at("2026-11-13 09:00")) == 1


def test_moving_the_schedule_does_not_repeat_the_week(bot):
    bot.at("2026-11-12 18:00")
    assert "not repeated" in text_of(bot.schedule(day="Friday"))
    assert len(bot.at("2026-11-13 18:00")) == 1
    bot.make_final(10)
    assert len(bot.at("2026-11-17 12:00")) == len(bot.at("2026-11-19 18:00")) == 1
    assert bot.at("2026-11-20 18:00")[1:] == ["Week 11, written Fri 18:00"]


@pytest.mark.parametrize(
    ("time", "night", "too_early", "due", "an_hour_on"),
    [
        ("01:30", "2027-11-07", "05:29", "05:30", "06:30"),
        ("02:30", "2027-03-14", "07:29", "07:30", "08:30"),
    ],
)
def test_one_post_on_the_night_that_the_clocks_change(bot, time, night, too_early, due, an_hour_on):
    bot.clock.now = datetime.fromisoformat(night).replace(tzinfo=UTC)
    bot.schedule(day="Sunday", time=time, zone="New York")
    assert bot.at(f"{night} {too_early}") == []
    assert len(bot.at(f"{night} {due}")) == 1
    # Even with something new to say.
    bot.make_final(10)
    assert len(bot.at(f"{night} {an_hour_on}")) == 1


def test_nothing_out_of_season_or_weeks_before_the_first_game(bot):
    bot.make_final(11)
    assert bot.at("2026-11-12 18:00") == []
    bot.service.replies[LEAGUE]["status"] = "complete"
    assert bot.at("2026-11-26 18:00") == []
    assert "out of season" in text_of(bot.schedule(post="weekly"))
    assert "out of season" in ask(bot.app, "admin post").headline


def test_a_blocked_post_is_explained_and_follows_a_new_channel(bot):
    bot.obstacle = "Allow me Send Messages."
    assert bot.at("2026-11-12 18:00") == []
    assert "held up. Allow me Send Messages." in text_of(bot.schedule(post="weekly"))
    bot.obstacle = None
    bot.schedule(channel=Channel("20", "news"))
    bot.at("2026-11-12 18:05")
    assert [post.headline for post in bot.sent_to("20")] == ["Week 10, written Thu 18:05"]
    assert bot.sent_to("10") == []


def test_switching_off_stops_even_a_waiting_post(bot):
    bot.obstacle = "Down."
    bot.at("2026-11-12 18:00")
    bot.obstacle = None
    assert bot.schedule(post="weekly", switch="off").headline == "The weekly post is off."
    assert bot.at("2026-11-12 18:05") == []
    bot.schedule(post="weekly", switch="on")
    assert bot.at("2026-11-12 18:10") == []


def test_sending_by_hand_takes_the_place_of_the_scheduled_post(bot):
    preview = ask(bot.app, "admin post")
    assert bot.at("2026-11-10 15:00") == []
    for _ in range(2):
        assert "on its way to #general" in press(bot.app, preview.actions[0]).headline
    assert bot.at("2026-11-10 15:00") == bot.at("2026-11-12 18:00") == [preview.headline]


def test_the_schedule_reads_back_and_a_mistake_changes_nothing(bot):
    reply = bot.schedule(day="fri", time="7:30 pm", zone="chicago")
    assert (
        reply.headline == "The weekly post goes to #general every Friday at 7:30 pm, Chicago time."
    )
    assert reply.facts == ["Next: Friday, November 13 at 7:30 pm."]
    with pytest.raises(InputError):
        bot.schedule(day="Monday", zone="Narnia")
    assert bot.schedule(post="weekly") == reply


def test_the_terminal_is_told_that_a_channel_is_needed(demo_app):
    terminal = replace(ADMIN, channel=None, in_terminal=True)
    assert "no posts yet" in ask(demo_app, "admin schedule", terminal).headline
    assert "--channel ID" in text_of(ask(demo_app, "admin schedule", terminal, day="Friday"))
    with pytest.raises(InputError, match="no channel yet"):
        ask(demo_app, "admin post", terminal, send=True)


def test_the_commissioner_is_told_once_of_a_closed_channel(bot):
    bot.obstacle = "Allow me Send Messages."
    for moment in ("12 18:00", "12 18:05", "12 21:00", "13 09:00"):
        bot.at(f"2026-11-{moment}")
    (notice,) = bot.sent_to("@100")
    assert "weekly post of Test League" in notice.headline and notice.facts == [bot.obstacle]

    bot.obstacle = None
    assert len(bot.at("2026-11-13 09:05")) == 1
    bot.obstacle, bot.closed_inboxes = "Its channel is gone.", {"100"}
    bot.make_final(10)
    for minute in range(3):
        bot.at(f"2026-11-19 18:0{minute}")
    assert [notice.facts for notice in bot.sent_to("@owner")] == [["Its channel is gone."]]


def test_a_crowd_of_leagues_is_posted_without_fetching_each(bot):
    bot.clock.now = datetime(2026, 11, 12, 17, 55, tzinfo=UTC)
    league = Context(bot.app, ADMIN).league
    for server in map(str, range(2, 22)):
        entry = save_league(
            bot.app.store, server, replace(league, seasons=league.seasons[-1:]), bot.clock.now
        )
        tie_channel(bot.app.store, entry, None)
        note_full_sync(bot.app.store, entry.id, bot.clock.now)
        admin = replace(ADMIN, server=server, channel=Channel(server, "general"))
        ask(bot.app, "admin schedule", admin, switch="off")
        ask(bot.app, "admin schedule", admin, time="18:00", zone="UTC")
    assert len(bot.at("2026-11-12 18:00")) == 21
    assert [
        entry.id for entry in all_leagues(bot.app.store) if entry.synced_at == bot.clock.now
    ] == [1]


def test_a_slow_inbox_holds_up_no_other_and_is_sent_to_once(bot, monkeypatch):
    monkeypatch.setattr("bot.background.scheduler._SEND_SECONDS", 0.01)
    context, deliver = Context(bot.app, ADMIN), bot.deliver
    released, heard = threading.Event(), threading.Event()

    def slowly(post, *more):
        if post.member == "slow":
            released.wait(30)
        deliver(post, *more)
        heard.set()

    monkeypatch.setattr(bot, "deliver", slowly)
    scheduler = Scheduler(bot.app, bot)
    for member in ("slow", "quick"):
        send_privately(
            context.app, context.entry.id, member, "a", Reply("Your pick."), bot.clock.now + WEEK
        )
        scheduler.send_waiting()
    assert heard.wait(30) and not bot.sent_to("@slow")
    released.set()
    scheduler.close()
    assert [post.member for post, _ in bot.arrived] == ["quick", "slow"]


def test_a_restore_repeats_no_post_sent_since_the_backup(bot, tmp_path):
    copy = backups.back_up(bot.app.store.path, tmp_path / "wednesday.db")
    assert len(bot.at("2026-11-12 18:00")) == 1
    backups.restore(bot.app.store.path, copy, bot.clock.now)
    assert len(bot.at("2026-11-12 19:00")) == 1
    bot.make_final(10)
    assert len(bot.at("2026-11-19 18:00")) == 2
