"""Many leagues in one store, each in its own server, copied from one that was really connected."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

from benchmarks.load.services import copy_id
from benchmarks.load.stage import member_id, server_id
from bot.app import App
from bot.commands import scheduling
from bot.commands.context import Caller, Channel, Context
from bot.posts import planning
from storage.store import leagues
from storage.store.backups import back_up
from storage.store.links import Link, save_link
from storage.store.schedules import save_schedule
from testbed.loopback import Loopback

# Between two of the hourly syncs.
_AGE = timedelta(minutes=15)


def seed(sleeper: Loopback, connected: Path, home: Path, count: int, *, posts_due: bool) -> None:
    """Servers 0 to `count` - 1 get the league of server 0 in `connected`, with its fits."""
    home.mkdir()
    settings = sleeper.settings(home)
    back_up(sleeper.settings(connected).store_path, settings.store_path)
    now = datetime.now(UTC)
    with App(settings) as app, app.store.writing() as db:
        (original,) = leagues.all_leagues(app.store)
        league = leagues.load_league(app.store, original)
        for number in range(count):
            current = replace(league.current, id=copy_id(number) if number else league.current.id)
            alone = replace(league, seasons=(current,))
            entry = leagues.save_league(app.store, server_id(number), alone, now - _AGE)
            leagues.tie_channel(app.store, entry, None)
            db.execute(
                "REPLACE INTO fits SELECT ?, name, passed, inputs, fitted_at, details, draws"
                " FROM fits WHERE league = ?",
                (entry.id, original.id),
            )
            for team in current.teams:
                link = Link(entry.id, member_id(number, team.id), team.name, team.id)
                save_link(app.store, link)
            if posts_due:
                _make_post_due(app, entry, now)
            # Under its own name, or the bot would hold the seasons of all leagues only once. The
            # recording's holes are not noted, or every league would keep asking for them.
            db.execute(
                "REPLACE INTO seasons SELECT ?, id, year,"
                " json_set(body, '$.name', ?, '$.missing', json('[]'))"
                " FROM seasons WHERE league = ? AND year < ?",
                (entry.id, f"League {number}", original.id, current.year),
            )


def _make_post_due(app: App, entry: leagues.LeagueEntry, now: datetime) -> None:
    """The posts that are on by default, with the weekly one set for this very minute."""
    context = Context(app, Caller(entry.server, member="", name="Front Office"))
    scheduling.set_channel(context, Channel(entry.server, "general"))
    minute = now.time().replace(second=0, microsecond=0)
    due = {"day": now.weekday(), "time": minute, "zone": "UTC", "settled_until": now - _AGE}
    save_schedule(app.store, replace(planning.schedules(context.snapshot)["weekly"], **due))
