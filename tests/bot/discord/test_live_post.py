"""A week replayed through the real `serve`, kickoff by kickoff, with restarts."""

import asyncio
import json
import os
import re
import time
from contextlib import AsyncExitStack
from dataclasses import replace
from datetime import timedelta

import pytest

from bot.app import App
from bot.background.live_scores import EDIT_EVERY
from bot.commands.context import Channel, Context
from bot.commands.dispatch import load_handlers
from bot.snapshot.season import league_state
from testbed import asking
from testbed.discord_process import ending, frontoffice
from testbed.generated import LEAGUE, LEAGUE_ID, NOW, Clock, GeneratedService
from testbed.loopback import Loopback
from testbed.loopback_discord import CHANNEL, GUILD, until
from testbed.recordings import needs_recordings
from tests.support import recorded_year

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGTERM")

WEEK, PATIENCE = 10, 300
ADMIN = replace(asking.ADMIN, server=GUILD, channel=Channel(CHANNEL, "general"))


class WeekInPlay:
    """Sleeper during a week, in which a player's points show from his kickoff."""

    def __init__(self, service, league_id, sides, clock):
        self.service, self.league_id, self.sides, self.clock = service, league_id, sides, clock
        self.kickoffs, self.closes = {}, clock.now + timedelta(weeks=1)
        self.last_asked = 0.0

    def side_now(self, side):
        now, scored = self.clock.now, side["players_points"]
        shown = {p: x * (self.kickoffs.get(p, self.closes) <= now) for p, x in scored.items()}
        points = round(sum(shown.get(player, 0) for player in side["starters"]), 2)
        return side | {"players_points": shown, "points": points}

    def __call__(self, path):
        self.last_asked = time.monotonic()
        if path == f"v1/league/{self.league_id}/matchups/{WEEK}":
            return json.dumps([*map(self.side_now, self.sides)]).encode()
        answer = self.service(path)
        if path == f"v1/league/{self.league_id}" and self.clock.now >= self.closes:
            league = json.loads(answer)
            league["settings"] |= {"last_scored_leg": WEEK, "leg": WEEK + 1}
            return json.dumps(league).encode()
        return answer


def generated():
    service = GeneratedService()
    service.games = list(service.games)
    # One game each on Thursday, late on Sunday and on Monday.
    shifts = [timedelta(hours=hours) for hours in (-65, 3, 31)]
    for at, game in enumerate(service.games):
        if game.week == WEEK and game.season == NOW.year and shifts:
            service.games[at] = replace(game, kickoff=game.kickoff + shifts.pop())
    rosters = {roster["roster_id"]: roster for roster in service.replies[f"{LEAGUE}/rosters"]}
    sides = service.replies[f"{LEAGUE}/matchups/{WEEK}"]
    for side in sides:
        own = rosters[side["roster_id"]]
        points = {
            p: (7 * n + 3 * side["roster_id"]) % 23 + 0.1 for n, p in enumerate(own["players"])
        }
        side |= {"starters": own["starters"], "players": own["players"], "players_points": points}
    return WeekInPlay(service, LEAGUE_ID, sides, Clock(NOW))


def recorded():
    clock = Clock(recorded_year.final_at(WEEK - 1) + timedelta(hours=8))
    year = recorded_year.RecordedYear(clock)
    sides = year.recorded(f"{recorded_year.LEAGUE}/matchups/{WEEK}")
    return WeekInPlay(year, recorded_year.THIS_YEAR, sides, clock)


def connect(week, settings):
    """Connect the league with only its live post on. Return teams' names, and the kickoffs."""
    with App(settings, clock=week.clock) as app:
        asking.ask(app, "admin connect", ADMIN, league=week.league_id)
        asking.ask(app, "admin schedule", ADMIN, switch="off")
        asking.ask(app, "admin schedule", ADMIN, post="live", switch="on")
        snapshot = Context(app, ADMIN).snapshot
        state = league_state(snapshot)
        games = [game for game in snapshot.nfl.games(state.season.year) if game.week == WEEK]
    starts = {team: game.kickoff for game in games for team in (game.home, game.away)}
    week.kickoffs = {p.id: starts[p.team] for p in state.players.values() if p.team in starts}
    return {team.id: team.name for team in state.season.teams}, sorted({*starts.values()})


@pytest.mark.parametrize("league", [generated, pytest.param(recorded, marks=needs_recordings)])
async def test_one_message_follows_the_week_to_its_final_scores(league, loopback, tmp_path):
    week, clock_file = league(), tmp_path / "clock"
    load_handlers()

    def turn_clock(moment):
        week.clock.now = moment
        (tmp_path / "next").write_text(moment.isoformat())
        (tmp_path / "next").replace(clock_file)

    def is_right():
        (post,) = loopback.posts or [None]
        rows = [
            rf"^{re.escape(names[side['roster_id']][:9])}.* {side['points']:.2f}\b"
            for side in map(week.side_now, week.sides)
        ]
        return post and all(re.search(row, post.text, re.MULTILINE) for row in rows)

    def is_as_of(moment):
        fields = loopback.posts[0].fields["embeds"][0].get("fields", [])
        return any(f"<t:{moment.timestamp():.0f}:" in field["value"] for field in fields)

    with Loopback(week) as sleeper:
        names, kickoffs = connect(week, sleeper.settings(tmp_path))
        environment = sleeper.environment(tmp_path)
        environment |= {"TESTBED_CLOCK": str(clock_file), "TESTBED_BRISK": "1"}
        async with AsyncExitStack() as processes:

            def serve():
                return processes.enter_async_context(frontoffice(loopback, environment, "serve"))

            # It is first killed when Discord has the message, and before it has heard so.
            loopback.confirming.clear()
            turn_clock(kickoffs[0] + timedelta(minutes=1))
            bot = await serve()
            await until(is_right, PATIENCE)
            first_id, printed = loopback.posts[0].id, ""
            for kickoff in kickoffs:
                turn_clock(moment := kickoff + timedelta(minutes=10))
                if kickoff == kickoffs[0]:
                    bot.kill()
                    printed += (await ending(bot))[1]
                    loopback.confirming.set()
                    bot = await serve()
                await until(lambda moment=moment: is_as_of(moment), PATIENCE)
                if kickoff == kickoffs[0]:
                    # A start brings a full sync. If the clock leapt hours while that ran, it would
                    # store the old scores as those of the new time.
                    await until(lambda: time.monotonic() - week.last_asked > 2, PATIENCE)
                assert is_right() and "is final" not in loopback.posts[0].text
            assert "needs" in loopback.posts[0].text

            # It is down when the platform closes the week.
            bot.kill()
            printed += (await ending(bot))[1]
            turn_clock(week.closes)
            bot = await serve()
            async with asyncio.timeout(PATIENCE):
                # Its first look may come before its first sync, so time must go on.
                while f"Week {WEEK} is final" not in loopback.posts[0].text:
                    await asyncio.sleep(0.3)
                    turn_clock(week.clock.now + EDIT_EVERY)
            bot.terminate()
            printed += (await ending(bot))[1]
    (post,) = loopback.posts
    assert is_right() and post.id == first_id and post.fields["allowed_mentions"] == {"parse": []}
    assert "Traceback" not in printed
