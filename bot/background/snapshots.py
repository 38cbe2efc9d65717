"""The snapshots from which the bot speaks by itself, for no viewer."""

from contextlib import suppress
from datetime import timedelta

from bot.app import App
from bot.commands.catalog import COMMANDS
from bot.commands.lookup import league_choices
from bot.jobs.freshness import LEAGUE_LASTS
from bot.jobs.sync import sync_league
from bot.runtime.runner import Progress
from bot.snapshot.view import Snapshot, Viewer, slash_command, take_snapshot
from storage.errors import UnavailableError
from storage.store.leagues import LeagueEntry, league_by_id, league_for_channel

JUST_FETCHED = timedelta(minutes=2)
# The hourly sync has seen to all but the present week, unless the data is older than this.
KEPT_UP = timedelta(hours=2)


def system_snapshot(app: App, entry: LeagueEntry, progress: Progress) -> Snapshot:
    """Take a snapshot for no viewer, whose hints name the league unless it is the default one."""

    def spell(command: str, /, **options: object) -> str:
        default = league_for_channel(app.store, entry.server, None)
        takes_league = command in COMMANDS and COMMANDS[command].takes_league
        if takes_league and default and default.id != entry.id:
            names = {
                each.id: name for each, name in league_choices(app.store, entry.server).items()
            }
            options = {"league": names.get(entry.id, entry.name), **options}
        return slash_command(command, **options)

    return take_snapshot(app, entry, Viewer(spell=spell), progress)


def catch_up(app: App, snapshot: Snapshot, within: timedelta = JUST_FETCHED) -> Snapshot | None:
    """Return a snapshot no older than `within`, waiting for a sync if need be.

    If the sync fails, older data does, or None is returned if it is too old to post on.
    """
    if not snapshot.league.service:
        return snapshot
    age = snapshot.now - snapshot.entry.synced_at
    if age >= within:
        with suppress(UnavailableError):
            sync_league(app, snapshot.entry, hurry=age < KEPT_UP).wait()
        entry = league_by_id(app.store, snapshot.entry.id) or snapshot.entry
        snapshot = system_snapshot(app, entry, snapshot.progress)
    return snapshot if snapshot.now - snapshot.entry.synced_at <= LEAGUE_LASTS else None
