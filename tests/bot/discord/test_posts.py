"""Posts, their buttons and direct messages, from the scheduler to simulated Discord."""

import asyncio
from datetime import UTC, datetime, timedelta

import pytest

from bot.app import App
from bot.background.private import send_privately
from bot.commands.context import Caller, Context
from bot.discord.pages import escape
from bot.discord.serve import FrontOfficeBot
from bot.replies.reply import Reply
from storage.store import outbox
from testbed.discord_launcher import make_scheduler_brisk
from testbed.generated import LEAGUE, LEAGUE_ID, Clock
from testbed.loopback import Loopback
from testbed.recordings import DATA, needs_recordings
from testbed.replay import WEEK_9, Recordings, newest_league_id
from tests.support.simulated_discord import deny, messages_of, shown, simulated

NAMES = ("@everyone", "*Run_CMC_*", "🔥Los Niños🔥", "$5 or $10^", "```")


@pytest.fixture(autouse=True)
def brisk(monkeypatch):
    make_scheduler_brisk(monkeypatch.setattr)


async def eventually(find):
    async with asyncio.timeout(60):
        while not (found := find()):  # noqa: ASYNC110
            await asyncio.sleep(0.1)
    return found


def inbox(member):
    return member.user.dm_channel.history()


@needs_recordings
async def test_a_week_of_a_recorded_league(lab, tmp_path):
    clock = Clock(datetime(2025, 11, 5, 15, tzinfo=UTC))
    league = newest_league_id(DATA / "leagues" / "sleeper" / WEEK_9)
    with (
        Loopback(Recordings(DATA, WEEK_9)) as server,
        App(server.settings(tmp_path), clock=clock) as app,
    ):
        async with simulated(FrontOfficeBot(app)) as sim:
            await sim.admin.slash(sim.channel, "admin connect", league=league)
            await sim.ann.slash(sim.channel, "team link", team="1")
            await sim.admin.slash(sim.channel, "admin schedule", switch="on")
            before = len(sim.channel.history(viewer=sim.bob))
            clock.now += timedelta(days=1)
            (post,) = await eventually(lambda: sim.channel.history(viewer=sim.bob)[before:])
            assert post.content.startswith("**Week 10: the game that matters most is ")
            assert len(post.attachments) == 1

            (advice,) = (await sim.ann.click(post, label="My advice")).followups
            assert all(part in shown(advice) for part in ("week 10", "**Waivers**", "**Trades**"))
            labels = {each["label"] for row in advice.components for each in row["components"]}
            assert labels & {"More on waivers", "Whom to add"} == {"More on waivers"}
            assert len(sim.channel.history(viewer=sim.bob)) == before + 1

            context = Context(app, Caller(str(sim.guild.id), "", ""))
            give, get = (
                context.nfl.players()[context.league.current.team(team).starters[1]].name
                for team in (1, 2)
            )
            for command, options, words in (
                ("league odds", {}, "playoffs"),
                ("week matchup", {}, "chance to beat"),
                ("week lineup", {}, "week 10"),
                ("week waivers", {}, "Waivers for week 10"),
                ("week recap", {}, "Week 9 is final"),
                ("trade check", {"give": give, "get": get}, "Playoffs"),
                ("trade find", {}, "fair trade"),
            ):
                answer = messages_of(await sim.ann.slash(sim.channel, command, **options))
                assert words.lower() in shown(*answer).lower(), command
                is_text = command in ("week lineup", "week waivers", "trade find")
                assert answer[0].attachments or is_text


async def test_sixteen_long_and_odd_names_arrive_whole(sim, app, service):
    replies = service.replies
    rosters, users = replies[f"{LEAGUE}/rosters"], replies[f"{LEAGUE}/users"]
    names = [*NAMES, *(f"Team {number} ".ljust(40, "x") for number in range(6, 17))]
    for number in range(13, 17):
        rosters.append(rosters[number - 13] | {"roster_id": number, "owner_id": str(number)})
        users.append({"user_id": str(number), "display_name": f"manager{number}"})
        for week in range(9, 15):
            side = {"roster_id": number, "matchup_id": (number + 1) // 2, "points": number}
            replies[f"{LEAGUE}/matchups/{week}"].append(side | {"points": number * (week == 9)})
    for roster, user, name in zip(rosters, users, names, strict=True):
        user["metadata"] = {"team_name": name}
        roster["starters"] = None
    await sim.admin.slash(sim.channel, "admin connect", league=LEAGUE_ID)

    for kind in ("weekly", "recap"):
        before = len(sim.channel.history(viewer=sim.ann))
        await sim.admin.slash(sim.channel, "admin post", post=kind, send=True)
        await eventually(lambda: not outbox.unsent_posts(app.store))
        posted = sim.channel.history(viewer=sim.ann)[before:]
        table = shown(*posted).rpartition("**\n")[2]
        assert [table.count(escape(name)) for name in names] == [1] * 16
        assert "@everyone" not in shown(*posted) and len(posted[0].attachments) == 1


async def test_direct_messages_go_to_members_alone_and_once(sim, app):
    await sim.admin.slash(sim.channel, "admin connect", league="demo")
    context = Context(app, Caller(str(sim.guild.id), "", ""))
    stranger = sim.env.create_user("stranger")
    for member in (sim.ann, sim.ann, stranger):
        send_privately(
            context.app,
            context.entry.id,
            str(member.id),
            "a",
            Reply("Psst."),
            app.now() + timedelta(hours=1),
        )
    await eventually(lambda: not outbox.unsent_posts(app.store))
    assert shown(*inbox(sim.ann)) == "**Psst.**" and stranger.dm_channel.history() == []


@pytest.mark.parametrize("fault", ["Attach Files", "is gone"])
async def test_the_commissioner_hears_of_a_closed_channel_with_the_fix(sim, clock, fault):
    news = sim.guild.create_text_channel("news")
    await sim.admin.slash(sim.channel, "admin connect", league="demo")
    await sim.admin.slash(sim.channel, "admin schedule", channel=news)
    if fault == "is gone":
        await sim.env.bot.get_channel(news.id).delete()
    else:
        await deny(sim, news, sim.env.bot.user.id, attach_files=True)
    clock.now += timedelta(days=2)
    (notice,) = await eventually(lambda: inbox(sim.admin))
    assert fault in shown(notice) and "/admin schedule" in shown(notice)
