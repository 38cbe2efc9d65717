import asyncio
from datetime import timedelta

import pytest

from bot.discord.courier import DiscordCourier
from bot.discord.pages import paginate
from bot.replies.reply import Image, Reply, Table
from storage.errors import UnavailableError
from storage.store.outbox import Post
from testbed.generated import NOW
from tests.support.simulated_discord import deny, shown

ROWS = [[f"*Team* {number}", "x" * 80] for number in range(120)]
REPLY = Reply("Week 10.", [Image("a.png", b"png", "Alt.")], tables=[Table("Games", ROWS)])
A_WHILE = timedelta(minutes=30)


def post_to(channel):
    return Post("0123456789abcdef", 1, "weekly", "week 10", str(channel.id), NOW, NOW)


@pytest.mark.parametrize("pages_sent", [0, 1, 3])
async def test_an_interrupted_post_is_finished_and_not_repeated(sim, pages_sent, monkeypatch):
    monkeypatch.setattr("discord.utils.utcnow", sim.env.now)
    courier, post, pages = DiscordCourier(sim.env.bot), post_to(sim.channel), paginate(REPLY)
    assert len(pages) == 3
    await sim.ann.send(sim.channel, pages[0].content)
    for page in pages[:pages_sent]:
        await sim.env.bot.get_channel(sim.channel.id).send(**page.arguments())
    assert await asyncio.to_thread(courier.has_arrived, post, REPLY, A_WHILE) == bool(pages_sent)
    await asyncio.to_thread(courier.deliver, post, REPLY, A_WHILE)
    assert shown(*sim.channel.history()[1:]).splitlines() == [
        pages[0].content,
        *(line for page in pages for line in page.embed.splitlines()),
    ]


async def test_a_missing_permission_is_named(sim):
    await deny(sim, sim.channel, sim.env.bot.user.id, attach_files=True, embed_links=True)
    check = DiscordCourier(sim.env.bot).check
    with pytest.raises(UnavailableError, match=r"#general.*Embed Links and Attach Files"):
        await asyncio.to_thread(check, str(sim.guild.id), str(sim.channel.id))


async def test_posts_stay_in_their_server(sim):
    check = DiscordCourier(sim.env.bot).check
    await asyncio.to_thread(check, str(sim.guild.id), str(sim.channel.id))
    for server, channel in (("5", sim.channel.id), (sim.guild.id, 5)):
        with pytest.raises(UnavailableError, match="Choose another"):
            await asyncio.to_thread(check, str(server), str(channel))


async def test_a_channel_that_is_closed_to_the_bot_is_refused_when_it_is_chosen(sim):
    await sim.admin.slash(sim.channel, "admin connect", league="demo")
    news = sim.guild.create_text_channel("news")
    await deny(sim, news, sim.env.bot.user.id, send_messages=True)
    for place, options in ((sim.channel, {"channel": news}), (news, {"day": "Friday"})):
        refused = await sim.admin.slash(place, "admin schedule", **options)
        assert "can't post in #news" in refused.response.content
    accepted = await sim.admin.slash(sim.channel, "admin schedule", day="Friday")
    assert "goes to #general every Friday" in accepted.response.content
    zones = await sim.admin.autocomplete(sim.channel, "admin schedule", "zone", "lond")
    assert zones[0]["value"] == "Europe/London"


async def test_sending_by_hand_reports_what_became_of_it(sim, app, monkeypatch):
    await sim.admin.slash(sim.channel, "admin connect", league="demo")
    await sim.admin.slash(sim.channel, "admin schedule", switch="on")
    monkeypatch.setattr(app, "serving", True)
    preview = await sim.admin.slash(sim.channel, "admin post")
    assert preview.ephemeral and sim.channel.history(viewer=sim.ann) == []
    (sent,) = (await sim.admin.click(preview.response, label="Send now")).followups
    assert "has gone to #general" in sent.content
    assert shown(*sim.channel.history(viewer=sim.ann)) == shown(preview.response)

    await deny(sim, sim.channel, sim.env.bot.user.id, send_messages=True)
    held = await sim.admin.slash(sim.channel, "admin post", send=True)
    assert "held up" in held.response.content and "Send Messages" in held.response.content
