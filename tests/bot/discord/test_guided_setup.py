from bot.discord.pages import paginate
from bot.replies.reply import Action, Reply
from testbed.generated import LEAGUE, LEAGUE_ID
from tests.support.simulated_discord import deny, messages_of, shown


def ids(message):
    return [each["custom_id"] for row in message.components for each in row["components"]]


async def test_from_connect_to_a_first_answer(sim, service):
    service.replies[LEAGUE]["previous_league_id"] = None
    posts = sim.guild.create_text_channel("posts")
    guide = messages_of(await sim.admin.slash(sim.channel, "admin connect", league=LEAGUE_ID))[-1]
    channel, zone, links, *_ = ids(guide)

    chosen = await sim.admin.select(guide, [posts], custom_id=channel)
    assert "I will post in #posts" in shown(*chosen.followups)
    chosen = await sim.admin.select(guide, ["America/Chicago"], custom_id=zone)
    assert "Chicago" in shown(*chosen.followups)
    (menu,) = (await sim.admin.click(guide, custom_id=links)).followups
    assert not menu.ephemeral
    assert "ann now manages Hail Marys" in shown(*(await sim.ann.select(menu, ["3"])).followups)
    assert "must approve" in shown(*(await sim.bob.select(menu, ["3"])).followups)
    assert "You manage Hail Marys" in shown(*messages_of(await sim.ann.slash(sim.channel, "help")))

    await deny(sim, posts, sim.env.bot.user.id, attach_files=True)
    status = await sim.admin.slash(sim.channel, "admin status")
    assert "allow me Attach Files" in shown(*messages_of(status))


async def test_a_deputys_role_counts(sim):
    role = sim.guild.create_role("Deputies")
    deputy = sim.guild.add_member(sim.env.create_user("dee"), roles=[role])
    await sim.admin.slash(sim.channel, "admin role", role=role)
    assert "Start with" in shown(*messages_of(await deputy.slash(sim.channel, "help")))
    assert "Start with" not in shown(*messages_of(await sim.ann.slash(sim.channel, "help")))


async def test_a_menu_of_32_teams_keeps_them_all():
    menu = Action("link-menu", "Team", "1", choices=[(str(n), f"Team {n}") for n in range(32)])
    (page,) = paginate(Reply("Pick.", actions=[menu]))
    assert [len(each.options) for each in page.arguments()["view"].children] == [25, 7]
