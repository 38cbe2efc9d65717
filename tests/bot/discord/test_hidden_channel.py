"""Discord withholds the name of a channel that the bot cannot view."""

from bot.discord.pages import escape
from tests.support.simulated_discord import deny, messages_of, shown


async def test_a_hidden_channel_is_named_by_its_mention(sim):
    news = sim.guild.create_text_channel("news")
    await sim.admin.slash(sim.channel, "admin connect", league="demo")
    await sim.admin.slash(sim.channel, "admin schedule", channel=news)
    await deny(sim, news, sim.env.bot.user.id, view_channel=True)
    sim.env.backend.edit_channel(news.id, {"name": "___hidden___"})
    await sim.env.settle()

    for command, options in (("admin status", {}), ("admin schedule", {"channel": news})):
        said = shown(*messages_of(await sim.admin.slash(sim.channel, command, **options)))
        assert f"I can't post in <#{news.id}>. In its permissions, allow me View Channel" in said
        assert "hidden" not in said


def test_a_name_that_looks_like_a_mention_stays_text():
    assert escape("Team <#123>") == r"Team \<#123>"
