"""The week's commands through discord.py, on a real league recorded in mid-season."""

import asyncio

from bot.app import App
from bot.background import scheduler
from bot.discord.serve import FrontOfficeBot
from bot.jobs.connect import connect_league
from storage.store.leagues import tie_channel
from testbed.loopback import Loopback
from testbed.recordings import DATA, needs_recordings
from testbed.replay import WEEK_9, Recordings, newest_league_id
from tests.support.simulated_discord import messages_of, shown, simulated

EXPECTED = {
    "league odds": "7-2",
    "week matchup": "to beat Team Golf in week 10",
    "week lineup": "George Pickens (on bye)",
    "week waivers": "of your $9",
}


@needs_recordings
async def test_a_manager_gets_every_answer(tmp_path, monkeypatch):
    monkeypatch.setattr(scheduler, "sync_due", lambda app: None)
    monkeypatch.setattr("bot.discord.workers.Workers.warm_up", lambda *_: None)
    league_id = newest_league_id(DATA / "leagues" / "sleeper" / WEEK_9)
    with Loopback(Recordings(DATA, WEEK_9)) as server, App(server.settings(tmp_path)) as app:
        async with simulated(FrontOfficeBot(app)) as sim:
            job = connect_league(app, str(sim.guild.id), league_id)
            tie_channel(app.store, await asyncio.to_thread(job.wait), None)
            await sim.ann.slash(sim.channel, "team link", team="1")
            for command, words in EXPECTED.items():
                (message,) = messages_of(await sim.ann.slash(sim.channel, command))
                assert words in shown(message).replace("\\", "")
                assert len(message.attachments) == (command in ("league odds", "week matchup"))
                assert message.ephemeral == command.startswith("week")
