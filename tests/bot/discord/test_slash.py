"""Commands and buttons, through real discord.py and a simulated Discord."""

import re
from datetime import timedelta

import discord
import pytest

from bot.commands.catalog import BUTTONS, COMMANDS, GROUPS
from bot.commands.catalog.types import MAX_FILE_BYTES, Access
from bot.commands.context import Channel
from bot.discord.permissions import as_channel
from bot.discord.serve import FrontOfficeBot
from tests.support.simulated_discord import deny, labels, messages_of, shown


async def restart(sim, app):
    await sim.env.bot.remove_cog("FrontOffice")
    await sim.env.restart_bot(FrontOfficeBot(app))


def test_every_declaration_is_within_discords_limits():
    sizes = {name: len(name + text) for name, text in GROUPS.items()}
    assert all(0 < len(text) <= 100 for text in GROUPS.values())
    for command in COMMANDS.values():
        words = command.name.split()
        names = [option.name for option in command.options]
        assert len(words) == 1 or (len(words) == 2 and words[0] in GROUPS), command.name
        assert len(set(names)) == len(names) <= 25, command.name
        for name in (*words, *names):
            assert re.fullmatch(r"[a-z0-9-]{1,32}", name), command.name
        texts = [command.help]
        for option in command.options:
            assert len(option.choices) <= 25, (command.name, option.name)
            assert not (option.choices and option.complete), (command.name, option.name)
            assert option.kind == "text" or not (option.choices or option.complete)
            texts += [option.help, *option.choices, *option.choices]
        for text in texts:
            assert 0 < len(text) <= 100, (command.name, text)
        sizes[words[0]] = sizes.get(words[0], 0) + len("".join([*words, *names, *texts]))
    assert len(sizes) <= 100
    for top, size in sizes.items():
        assert size <= 8000
        assert sum(name.split()[0] == top for name in COMMANDS) <= 25
    assert all(re.fullmatch(r"[a-z0-9-]{1,32}", name) for name in BUTTONS)


async def test_discord_is_told_exactly_what_the_catalog_declares(sim):
    tree = sim.env.bot.tree
    told = {c.qualified_name: c for c in tree.walk_commands() if hasattr(c, "parameters")}
    assert set(told) == set(COMMANDS)
    for name, command in COMMANDS.items():
        assert told[name].description == command.help
        assert {(p.display_name, p.description, p.required) for p in told[name].parameters} == {
            (o.name, o.help, o.required) for o in command.options
        }
    tops = {command.name: command.to_dict(tree) for command in tree.get_commands()}
    assert all(top["contexts"] == [0] for top in tops.values())
    assert tops["admin"]["default_member_permissions"] == 1 << 5
    assert tops["lab"]["default_member_permissions"] is None
    options = {option["name"]: option for option in tops["lab"]["options"][0]["options"]}
    assert (options["how-many"]["min_value"], options["how-many"]["max_value"]) == (1, 9)
    assert [choice["value"] for choice in options["colour"]["choices"]] == ["red", "blue"]


async def test_options_reach_the_handler_typed(sim):
    given = {"how-many": 7, "share": 0.5, "loud": True, "colour": "red", "where": sim.channel}
    result = await sim.ann.slash(
        sim.channel, "lab echo", words="hi", sheet=("a.csv", b"1,2"), **given
    )
    assert result.ephemeral
    assert result.response.content.splitlines() == [
        "**Heard.**",
        *("words='hi'", "how many=7", "share=0.5", "loud=True", "colour='red'"),
        *("a.csv holds 1,2", "general"),
    ]
    plain = await sim.ann.slash(sim.channel, "lab echo", words="hi")
    assert "how many=3" in plain.response.content


async def test_an_oversized_upload_is_refused(sim):
    sheet = ("big.csv", bytes(MAX_FILE_BYTES + 2**20))
    result = await sim.ann.slash(sim.channel, "lab echo", words="hi", sheet=sheet)
    assert "big.csv is 11.0 MB" in result.response.content


async def test_suggestions_fit_discord_and_respect_access(sim):
    choices = await sim.ann.autocomplete(sim.channel, "lab echo", "words", "a")
    assert [choice["value"] for choice in choices] == [f"a{number}" for number in range(25)]
    assert await sim.ann.autocomplete(sim.channel, "lab boss", "words", "a") == []


async def test_manage_server_is_checked_when_the_command_runs(sim):
    refused = await sim.ann.slash(sim.channel, "lab boss", words="x")
    assert refused.ephemeral and "Manage Server" in refused.response.content
    allowed = await sim.admin.slash(sim.channel, "lab boss", words="x")
    assert "A long answer" in allowed.response.content
    assert all(c.access is Access.ADMIN for n, c in COMMANDS.items() if n.startswith("admin "))


@pytest.mark.parametrize(("command", "words"), [("refuse", "No team"), ("crash", "went wrong")])
async def test_the_error_of_a_public_command_is_private(sim, command, words):
    (message,) = messages_of(await sim.ann.slash(sim.channel, f"lab {command}"))
    assert message.ephemeral and words in message.content
    assert "private detail" not in message.content
    assert sim.channel.history(viewer=sim.bob) == []


async def test_a_shared_answer_arrives_whole_and_once_after_a_restart(sim, app):
    private = messages_of(await sim.ann.slash(sim.channel, "lab long"))
    assert len(private) > 1 and all(message.ephemeral for message in private)
    assert private[0].attachments[0].description == "A rising line."
    await restart(sim, app)

    await sim.ann.click(private[-1], label="Share")
    public = sim.channel.history(viewer=sim.bob)
    assert shown(*public) == shown(*private) + "\n-# Shared by ann."
    assert [a.filename for m in public for a in m.attachments] == ["chart.png", "rows.csv"]
    assert not any(message.components for message in public)
    assert labels(private[-1]) == []


async def test_a_private_only_answer_cannot_be_shared_and_is_not_kept(sim, app):
    messages = messages_of(await sim.ann.slash(sim.channel, "lab secret"))
    assert all(message.ephemeral and not message.components for message in messages)
    assert app.store.db.table("shareable").count == 0


async def test_an_old_answer_is_not_shared(sim, clock):
    result = await sim.ann.slash(sim.channel, "lab echo", words="hi")
    clock.now += timedelta(days=3)
    (refusal,) = (await sim.ann.click(result.response, label="Share")).followups
    assert refusal.ephemeral and "too old" in refusal.content


async def test_only_the_latest_answers_are_kept(sim, app):
    for _ in range(22):
        await sim.ann.slash(sim.channel, "lab echo", words="hi")
    await sim.bob.slash(sim.channel, "lab echo", words="hi")
    assert app.store.db.table("shareable").count == 21


async def test_sharing_is_no_way_round_a_read_only_channel(sim):
    news = sim.guild.create_text_channel("news")
    result = await sim.ann.slash(news, "lab echo", words="hi")
    await deny(sim, news, sim.ann.id, send_messages=True)
    (refusal,) = messages_of(await sim.ann.click(result.response, label="Share"))[-1:]
    assert refusal.ephemeral and "can't share" in refusal.content
    assert news.history(viewer=sim.bob) == []


async def test_declared_buttons_survive_a_restart_and_check_who_pressed(sim, app):
    poll = (await sim.ann.slash(sim.channel, "lab poll")).response
    assert not poll.ephemeral
    await restart(sim, app)

    refused = await sim.ann.click(poll, label="Close")
    assert refused.ephemeral and "Manage Server" in refused.response.content
    (failure,) = (await sim.ann.click(poll, label="Refuse")).followups
    assert failure.ephemeral and labels(poll) == ["Close", "Refuse", "Wait"]

    (closed,) = (await sim.admin.click(poll, label="Close")).followups
    assert (closed.content, closed.ephemeral) == ("**Closed a:b.**", False)
    assert (poll.content, labels(poll)) == ("**Vote.**", [])


async def test_a_button_that_is_no_longer_declared_says_so(sim, monkeypatch):
    poll = (await sim.ann.slash(sim.channel, "lab poll")).response
    monkeypatch.delitem(BUTTONS, "lab-refuse")
    result = await sim.ann.click(poll, label="Refuse")
    assert result.ephemeral and "older version" in result.response.content


async def test_every_message_forbids_pings(sim):
    await sim.ann.slash(sim.channel, "lab refuse")
    await sim.ann.slash(sim.channel, "lab long")
    bodies = [request.json for request in sim.env.http_requests if isinstance(request.json, dict)]
    messages = [body for body in bodies if "content" in body]
    assert len(messages) >= 3
    assert all(message["allowed_mentions"]["parse"] == [] for message in messages)


async def test_commands_are_synced_only_when_they_changed(sim, app, monkeypatch):
    def syncs():
        return sum(request.method == "PUT" for request in sim.env.http_requests)

    await restart(sim, app)
    assert syncs() == 1
    monkeypatch.delitem(COMMANDS, "lab poll")
    await restart(sim, app)
    assert syncs() == 2
    sim.env.backend.register_commands(None, [])
    await restart(sim, app)
    assert syncs() == 3


async def test_a_thread_is_about_its_channels_league(sim):
    channel = sim.env.bot.get_channel(sim.channel.id)
    thread = await channel.create_thread(name="trades", type=discord.ChannelType.public_thread)
    assert as_channel(thread) == as_channel(channel) == Channel(str(channel.id), "general")
