"""A trade from autocomplete to a vote, through a simulated Discord."""

from bot.commands.context import Caller
from bot.discord.serve import FrontOfficeBot
from testbed.asking import ask
from tests.support.simulated_discord import messages_of, shown


async def test_a_review_is_public_and_its_vote_outlasts_the_bot(sim, app):
    ask(app, "admin connect", Caller(str(sim.guild.id), "", "", is_admin=True), league="demo")
    await sim.ann.slash(sim.channel, "team link", team="5")
    names = [c["value"] for c in await sim.ann.autocomplete(sim.channel, "trade review", "get", "")]
    typed = {"give": names[0], "get": names[-1], "proposer": "1", "partner": "2"}
    review = messages_of(await sim.admin.slash(sim.channel, "trade review", vote=True, **typed))
    assert names[0].partition(" (")[0] in shown(*sim.channel.history(viewer=sim.bob))

    await sim.env.bot.remove_cog("FrontOffice")
    await sim.env.restart_bot(FrontOfficeBot(app))
    answers = messages_of(await sim.ann.click(review[-1], label="Object"))
    assert answers[-1].ephemeral
    assert "1 against" in shown(answers[-1])
