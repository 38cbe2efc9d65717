"""A whole draft night: Sleeper's feed stalls, the bot restarts, and two managers want alerts."""

import asyncio
import re
from contextlib import ExitStack
from datetime import timedelta

from bot.app import App
from bot.background.scheduler import Scheduler
from bot.discord.serve import FrontOfficeBot
from testbed.draft_night import DRAFT, feed_pick, settle, without_platform_keepers
from testbed.generated import LEAGUE, LEAGUE_ID
from tests.support.simulated_discord import messages_of, shown, simulated

ROUNDS, STALL, RESTART, RECOVERY = 3, 10, 14, 18


async def test_a_whole_draft(app, service, server, clock, lab, monkeypatch):
    schedulers = []
    monkeypatch.setattr(Scheduler, "start", lambda self: schedulers.append(self))
    without_platform_keepers(service)
    draft = service.replies[DRAFT]
    draft["settings"]["rounds"] = ROUNDS
    draft["start_time"] = int(1000 * clock.now.timestamp())
    columns = [draft["slot_to_roster_id"][column] for column in range(1, 13)]
    owners = [*columns, *reversed(columns), *columns]
    last_year = service.replies[f"v1/draft/{LEAGUE_ID}1/picks"][: len(owners)]
    ids = [pick["player_id"] for pick in last_year]
    names = ["{first_name} {last_name}".format(**pick["metadata"]) for pick in last_year]

    def pass_time(running, seconds):
        clock.now += timedelta(seconds=seconds)
        watch = next(turn for turn in schedulers[-1].turns if turn.__name__ == "turn")
        for turn in (watch, watch, schedulers[-1].send_waiting):
            turn()
            settle(running)

    with ExitStack() as later:
        async with simulated(FrontOfficeBot(app)) as sim:
            await sim.admin.slash(sim.channel, "admin connect", league=LEAGUE_ID)
            members = {columns[0]: sim.ann, columns[10]: sim.bob}
            for team, member in members.items():
                await member.slash(sim.channel, "team link", team=str(team))
                await member.slash(sim.channel, "team alerts", draft="on")
            draft["status"] = service.replies[LEAGUE]["status"] = "drafting"
            service.replies[f"{DRAFT}/picks"] = []

            running = app
            for number, (team, player) in enumerate(zip(owners, ids, strict=True), 1):
                await asyncio.to_thread(pass_time, running, 15)
                if number == STALL:
                    service.faults["/picks"] = 503
                if number == RESTART:
                    await sim.env.bot.remove_cog("FrontOffice")
                    running = later.enter_context(App(app.settings, clock=clock))
                    await sim.env.restart_bot(FrontOfficeBot(running))
                    await asyncio.to_thread(pass_time, running, 15)
                if number == RECOVERY:
                    service.faults.clear()
                feed_pick(service, number, team, player)
                if STALL <= number < RECOVERY:
                    picker = members.get(team, sim.admin)
                    made = await picker.slash(sim.channel, "draft pick", player=names[number - 1])
                    (message,) = messages_of(made)
                    assert not message.ephemeral and names[number - 1] in message.content

            draft["status"] = "complete"
            await asyncio.to_thread(pass_time, running, 60)
            for member, labels in (
                (sim.ann, ["1.01", "2.12", "3.01"]),
                (sim.bob, ["1.11", "2.02", "3.11"]),
            ):
                alerts = [shown(message) for message in member.user.dm_channel.history()]
                assert [re.search(r"at (\d\.\d\d)", alert)[1] for alert in alerts] == labels
                for alert, label in zip(alerts, labels, strict=True):
                    gone = 12 * (int(label[0]) - 1) + int(label[2:]) - 1
                    assert "(RB" in alert or "(WR" in alert
                    assert not [name for name in names[:gone] if name in alert]
            undone = await sim.admin.slash(sim.channel, "draft undo")
            assert "left to take back" in shown(*messages_of(undone))
            grades = await sim.ann.slash(sim.channel, "draft grades")
            assert "Fourth and Wrong" in shown(*messages_of(grades))
