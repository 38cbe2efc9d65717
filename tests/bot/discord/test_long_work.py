"""Progress, cancelling, fairness and expiry, which need several things going on at once."""

import asyncio
import threading
from dataclasses import fields

import pytest

from bot.commands.catalog import COMMANDS
from bot.commands.dfs.contest import ContestOptions
from bot.discord import interactions, workers
from bot.discord.lanes import Lane, lane_of
from bot.discord.serve import FrontOfficeBot
from bot.runtime.right_of_way import RightOfWay
from testbed.discord_launcher import point_at
from testbed.loopback_discord import ANN, BOB, TOKEN, until

TRADE = {"give": "1", "get": "100"}


@pytest.fixture
async def bot(app, lab, loopback, monkeypatch):
    point_at(loopback.url, monkeypatch.setattr)
    monkeypatch.setattr(interactions, "PROGRESS_SECONDS", 0.05)
    async with FrontOfficeBot(app) as running:
        await running.login(TOKEN)
        connection = asyncio.create_task(running.connect())
        await until(lambda: running.guilds and loopback.intents)
        yield running
    await connection


async def begin(loopback, member, command="lab wait"):
    exchange = await loopback.slash(member, command)
    await until(lambda: "Counting" in exchange.text)
    return exchange


async def test_progress_gives_way_to_the_answer(bot, loopback, lab):
    exchange = await begin(loopback, ANN)
    assert (exchange.text, list(exchange.original.buttons)) == ("Counting… 50%", ["Cancel"])
    edits = exchange.edits
    await asyncio.sleep(0.2)
    assert exchange.edits == edits
    lab.release.set()
    await until(lambda: exchange.is_answered)
    assert (exchange.text, list(exchange.original.buttons)) == ("**Done waiting.**", ["Share"])


async def test_only_the_asker_can_cancel(bot, loopback, lab):
    exchange = await begin(loopback, ANN, "lab parade")
    assert "Only the one who asked" in (await loopback.click(BOB, exchange.original, "Cancel")).text
    assert lab.running == [ANN]
    await loopback.click(ANN, exchange.original, "Cancel")
    await until(lambda: exchange.text == "Stopped before it was done.")
    assert exchange.messages[0].is_private and lab.running == []


async def test_a_slow_button_shows_progress_and_leaves_its_message_alone(bot, loopback, lab):
    poll = (await loopback.ask(ANN, "lab poll")).original
    exchange = await loopback.click(BOB, poll, "Wait")
    await until(lambda: "Counting" in exchange.text)
    lab.release.set()
    await until(lambda: exchange.is_answered)
    (answer,) = exchange.messages
    assert answer.is_private and not answer.buttons
    assert poll.text == "**Vote.**" and len(poll.buttons) == 3


async def test_slow_work_leaves_room_for_quick_commands_and_suggestions(bot, loopback, lab):
    slow = [await loopback.slash(str(200 + member), "lab wait") for member in range(6)]
    await until(lambda: len(lab.running) == workers.WORKERS - 1 and "Waiting" in slow[-1].text)
    assert "Heard" in (await loopback.ask(ANN, "lab echo", words="hi")).text
    assert (await loopback.slash(ANN, "lab echo", typing="words", words="a")).choices[0] == "a0"

    await loopback.click("205", slow[-1].original, "Cancel")
    await until(lambda: "Stopped" in slow[-1].text)
    lab.release.set()
    await until(lambda: all("Done" in exchange.text for exchange in slow[:-1]))


async def test_contests_go_one_at_a_time_and_hold_up_nothing_else(bot, loopback, lab, monkeypatch):
    monkeypatch.setattr("bot.commands.dfs.lineups.lineups", lambda context, **_: lab.wait(context))
    members = [ANN, BOB, "103", "104"]
    asked = [await loopback.slash(each, "dfs lineups", goal="tournament") for each in members]
    await until(lambda: all("Waiting" in exchange.text for exchange in asked[1:]))
    await begin(loopback, ANN)
    assert "No league is connected" in (await loopback.ask(BOB, "trade check", **TRADE)).text
    assert lab.running == [ANN, ANN]

    await loopback.click(BOB, asked[1].original, "Cancel")
    await until(lambda: "Stopped" in asked[1].text)
    lab.release.set()
    await until(lambda: "Done" in asked[-1].text)


@pytest.mark.parametrize(
    ("command", "given", "lane"),
    [
        ("dfs lineups", {"count": 150}, Lane.SLOW),
        ("dfs lineups", {"goal": "points", "fee": 5}, Lane.SLOW),
        ("dfs lineups", {"goal": "double-up"}, Lane.CONTEST),
        ("dfs lineups", {"salaries": "entries"}, Lane.CONTEST),
        ("dfs lineups", {"salaries": "entries", "goal": "points"}, Lane.SLOW),
        *(("dfs lineups", {option.name: 0}, Lane.CONTEST) for option in fields(ContestOptions)),
        ("dfs simulate", {}, Lane.CONTEST),
        ("help", {}, Lane.QUICK),
    ],
)
def test_only_what_simulates_a_field_queues_with_the_contests(command, given, lane):
    assert lane_of(COMMANDS[command], given) is lane


async def test_a_command_pauses_while_a_suggestion_is_found():
    pool, found = workers.Workers(RightOfWay()), threading.Event()
    await pool.until_imported()
    suggestion = asyncio.create_task(pool.run_quickly(lambda: found.wait(20)))
    with pool.admit(1) as ticket:
        command = asyncio.create_task(pool.run(ticket, found.is_set, Lane.QUICK))
        await asyncio.sleep(0.1)
        found.set()
        assert await command and await suggestion
    pool.close()


@pytest.mark.parametrize(("lane", "pauses"), [(Lane.QUICK, True), (Lane.SLOW, False)])
async def test_a_contest_pauses_for_a_quick_question_but_not_for_a_slow_one(lane, pauses):
    pool, answered = workers.Workers(RightOfWay()), threading.Event()
    await pool.until_imported()
    with pool.admit(1) as asker, pool.admit(2) as entrant:
        question = asyncio.create_task(pool.run(asker, lambda: answered.wait(20), lane))
        contest = asyncio.create_task(pool.run(entrant, answered.is_set, Lane.CONTEST))
        await asyncio.wait([contest], timeout=0.1 if pauses else 20)
        answered.set()
        assert await question and await contest == pauses
    pool.close()


async def test_one_member_cannot_starve_the_rest(bot, loopback, lab):
    mine = [await loopback.slash(ANN, "lab wait") for _ in range(workers.REQUESTS_PER_MEMBER + 1)]
    assert "still working on 5 things" in mine[-1].text
    await begin(loopback, BOB)
    assert sorted(lab.running) == [ANN, BOB]
    lab.release.set()
    await until(lambda: all(exchange.is_answered for exchange in mine))
    assert "Heard" in (await loopback.ask(ANN, "lab echo", words="hi")).text


async def test_an_answer_after_the_token_expired_keeps_its_audience(bot, loopback, lab):
    for exchange in (await begin(loopback, ANN), await begin(loopback, BOB, "lab parade")):
        exchange.expired = True
    lab.release.set()
    await until(lambda: loopback.posts and loopback.direct_messages)
    (public,), (private,) = loopback.posts, loopback.direct_messages
    assert public.text == private.text == "**Done waiting.**"


async def test_shutting_down_stops_the_work_and_says_so(bot, loopback, lab):
    exchange = await begin(loopback, ANN)
    await bot.close()
    assert "shutting down" in exchange.text and lab.running == []


async def test_an_answer_that_discord_never_takes_does_not_outlive_the_cog(
    bot, loopback, lab, monkeypatch
):
    monkeypatch.setattr(interactions, "_GOODBYE_SECONDS", 0.05)
    (await begin(loopback, ANN)).expired = True
    loopback.confirming.clear()
    lab.release.set()
    await until(lambda: loopback.direct_messages)
    (request,) = bot.get_cog("FrontOffice")._interactions._requests
    await bot.remove_cog("FrontOffice")
    await until(request.done)
