from testbed.generated import LEAGUE_ID
from tests.support.simulated_discord import messages_of, shown


def components(message):
    return [each for row in message.components for each in row["components"]]


async def test_a_mock_draft_is_played_in_one_private_message(sim):
    await sim.admin.slash(sim.channel, "admin connect", league=LEAGUE_ID)
    await sim.ann.slash(sim.channel, "team link", team="1")
    forecast = messages_of(await sim.ann.slash(sim.channel, "draft mock"))[-1]
    (screen,) = (await sim.ann.click(forecast, label="Play a mock draft")).followups
    first, menu = shown(screen), components(screen)[0]
    assert screen.ephemeral and "You are up at" in first

    choice = menu["options"][0]["value"]
    picked = await sim.ann.select(screen, [choice], custom_id=menu["custom_id"])
    assert not picked.followups and "You are up at" in shown(screen) != first
    await sim.ann.click(screen, label="Pick the rest for me")
    assert "Your mock draft gets" in shown(screen)
