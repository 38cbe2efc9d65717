"""A recorded year through simulated Discord, with the bot restarted at random."""

import asyncio
import random
from datetime import UTC, datetime, timedelta

import pytest

from bot.app import App
from bot.background.scheduler import Scheduler
from bot.commands.context import Caller, Context
from bot.discord.serve import FrontOfficeBot
from bot.jobs.sync import sync_league
from storage.store import outbox
from storage.store.leagues import all_leagues
from testbed.generated import Clock
from testbed.loopback import Loopback
from testbed.recordings import needs_recordings
from tests.support import recorded_year
from tests.support.recorded_year import LEAGUE, WEEKS, RecordedYear, final_at, time_of
from tests.support.simulated_discord import messages_of, shown, simulated

HOUR, DAY = timedelta(hours=1), timedelta(days=1)


class Host:
    """Runs the bot, and turns its scheduler by hand."""

    def __init__(self, settings, clock, monkeypatch):
        self._settings, self._clock, self._monkeypatch = settings, clock, monkeypatch
        self._dice = random.Random(2025)
        self.restarts = self.crashes = 0
        monkeypatch.setattr(Scheduler, "start", lambda own: setattr(self, "_scheduler", own))

    def new_bot(self):
        self.app = App(self._settings, clock=self._clock)
        return FrontOfficeBot(self.app)

    async def restart(self, sim):
        await sim.env.bot.remove_cog("FrontOffice")
        self.app.close()
        await sim.env.restart_bot(self.new_bot())
        self.restarts += 1

    async def posts_at(self, sim, channel, moment):
        self._clock.now, before = moment, len(channel.history())
        fate = self._dice.random()
        if fate < 0.15:
            with self._monkeypatch.context() as patch:
                patch.setattr(outbox, "mark_sent", lambda *_: None)
                await asyncio.to_thread(self._turn)
            self.crashes += bool(outbox.unsent_posts(self.app.store))
        if fate < 0.3:
            await self.restart(sim)
        await asyncio.to_thread(self._turn)
        return channel.history()[before:]

    def _turn(self):
        (entry,) = all_leagues(self.app.store)
        if self._clock.now - entry.synced_at >= HOUR:
            sync_league(self.app, entry).wait()
        for turn in self._scheduler.turns:
            turn()


@pytest.fixture
async def running(tmp_path, monkeypatch):
    monkeypatch.setattr("bot.discord.workers.Workers.warm_up", lambda *_: None)
    clock = Clock(datetime(2025, 8, 26, 12, tzinfo=UTC))
    year = RecordedYear(clock)
    with Loopback(year) as server:
        host = Host(server.settings(tmp_path), clock, monkeypatch)
        try:
            async with simulated(host.new_bot()) as sim:
                monkeypatch.setattr("discord.utils.utcnow", sim.env.now)
                yield year, host, sim
        finally:
            host.app.close()


@needs_recordings
async def test_every_post_of_a_year_arrives_once_on_time_and_true(running):
    year, host, sim = running
    news = sim.guild.create_text_channel("news")

    async def say(member, command, **options):
        return messages_of(await member.slash(sim.channel, command, **options))

    async def expect(moment, *openings):
        posts = await host.posts_at(sim, news, moment)
        said = [post.content.strip("*") for post in posts]
        assert len(said) == len(openings), (moment, said)
        assert all(map(str.startswith, said, openings)), (moment, said)
        return posts

    await say(sim.admin, "admin connect", league=recorded_year.THIS_YEAR)
    await say(sim.admin, "admin rules", deadline="Sep 1 6pm", zone="UTC", confirm=True)
    await say(sim.admin, "admin schedule", channel=news, zone="UTC")
    for post in ("keeper-deadline", "grades"):
        await say(sim.admin, "admin schedule", post=post, switch="on")
    season = Context(host.app, Caller(str(sim.guild.id), "", "")).league.current
    name = {team.id: team.name for team in season.teams}
    trades = [
        move
        for week in range(1, WEEKS + 1)
        for move in year.recorded(f"{LEAGUE}/transactions/{week}")
        if (move["type"], move["status"]) == ("trade", "complete")
        and time_of(move) > recorded_year.DRAFTED
    ]
    voter = min(name.keys() - set(trades[0]["roster_ids"]))
    await say(sim.ann, "team link", team=str(voter))
    await say(sim.bob, "team link", team=str(trades[0]["roster_ids"][0]))

    await expect(datetime(2025, 8, 28, 10, tzinfo=UTC))
    await expect(datetime(2025, 8, 29, 18, tzinfo=UTC), "Keepers are due by Monday, September 1")
    assert name[voter] in shown(*await say(sim.ann, "keepers list"))
    (grades,) = await expect(recorded_year.DRAFTED, "")
    assert "2025 draft" in grades.content

    async def trades_until(moment, since):
        for trade in sorted(trades, key=time_of):
            if since < time_of(trade) <= moment:
                (post,) = await expect(time_of(trade) + timedelta(minutes=1), "")
                assert post.attachments
                assert all(name[team] in shown(post) for team in trade["roster_ids"])
                if trade is trades[0]:
                    await vote()

    async def vote():
        (review,) = await say(sim.admin, "trade review", vote=True)
        await sim.ann.click(review, label="Object")
        await host.restart(sim)
        refused = await sim.bob.click(review, label="Let it stand")
        assert "part of this trade" in shown(*messages_of(refused))
        counted = await sim.bob.click(review, label="Show the count")
        assert "0 for letting it stand, 1 against" in shown(*messages_of(counted))

    def line(winner, loser):
        teams = f"{name[winner['roster_id']]} beat {name[loser['roster_id']]}"
        return f"{teams}, {winner['points']:.2f} to {loser['points']:.2f}"

    for week in range(1, WEEKS + 1):
        last_tuesday, tuesday = (final_at(each) + 2 * HOUR for each in (week - 1, week))
        thursday = last_tuesday + 2 * DAY
        if week - 1 == recorded_year.CORRECTED_WEEK:
            (told,) = await expect(last_tuesday + DAY - HOUR, f"Correction to week {week - 1}: ")
            assert line(*year.games(week - 1)[0]) in told.content
        await trades_until(thursday, last_tuesday + (DAY - HOUR) * (week == 6))
        await expect(thursday, f"Week {week}: ")
        await trades_until(tuesday, thursday)
        (recap,) = await expect(tuesday, f"Week {week} is final" if week < WEEKS else "")
        listed = shown(recap).partition("**Results**\n")[2].splitlines()
        results = [each for each in listed if " beat " in each]
        assert sorted(results) == sorted(line(*game) for game in year.games(week))
        if week == recorded_year.CORRECTED_WEEK:
            await trades_until(tuesday + DAY - HOUR, tuesday)

    final = next(g for g in year.recorded(f"{LEAGUE}/winners_bracket") if g.get("p") == 1)
    assert recap.content.startswith(f"**{name[final['w']]} won the 2025 title")
    await expect(tuesday + 2 * DAY)
    await expect(tuesday + 7 * DAY)
    (moved,) = await expect(recorded_year.RENEWED, "")
    assert "has moved to its 2026 season" in moved.content
    await expect(recorded_year.RENEWED + 4 * DAY + 12 * HOUR)

    games = sum(len(year.games(week)) for week in range(1, WEEKS + 1))
    card = shown(*await say(sim.ann, "league scorecard"))
    assert f"of {games} games" in card and "my lineups for you" in card
    assert f"of {len(trades)} trades" in card
    assert host.restarts >= 5 and host.crashes >= 2
