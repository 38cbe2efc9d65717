import threading
from concurrent.futures import ThreadPoolExecutor, wait
from datetime import timedelta

from bot.background.scheduler import Scheduler
from bot.replies.reply import Reply
from bot.runtime import right_of_way
from bot.runtime.right_of_way import RightOfWay
from storage.store import outbox


def test_a_post_is_not_written_while_somebody_waits(bot, monkeypatch):
    monkeypatch.setattr(right_of_way, "_TURN_SECONDS", 60)
    monkeypatch.setattr("bot.posts.writers.write_post", lambda *_, **__: Reply("Week 10."))
    bot.only("weekly")
    bot.clock.now += timedelta(days=2)
    people, scheduler = bot.app.askers, Scheduler(bot.app, bot)
    with ThreadPoolExecutor(1) as clockwork:
        with people.taken():
            turn = clockwork.submit(scheduler.write_due)
            assert not wait([turn], 1).done
        turn.result(50)
    scheduler.close()
    assert len(outbox.unsent_posts(bot.app.store)) == 1


def test_posts_get_whole_turns_while_people_never_stop_asking(monkeypatch):
    monkeypatch.setattr(right_of_way, "_TURN_SECONDS", 0.2)
    people = RightOfWay()
    steps = threading.Thread(target=lambda: [people.give_way() for _ in range(1000)], daemon=True)
    with people.taken():
        steps.start()
        steps.join(20)
        assert not steps.is_alive()


def test_posts_get_whole_turns_when_the_gaps_between_askers_are_brief(monkeypatch):
    monkeypatch.setattr(right_of_way, "_TURN_SECONDS", 0.5)
    people, steps = RightOfWay(), 0
    with ThreadPoolExecutor(1) as writer:
        while steps < 100:
            with people.taken():
                step = writer.submit(people.give_way)
                if wait([step], 0.1).done:
                    break
            step.result()
            steps += 1
    assert 0 < steps < 100
