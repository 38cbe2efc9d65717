"""Who is asking, about which league, and what a handler may reach."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property

from analytics.errors import InputError
from analytics.league.history import League, Team
from bot.app import App
from bot.commands.catalog import COMMANDS
from bot.commands.lookup import find_league
from bot.jobs.refresh import catch_up_league, refresh_league
from bot.runtime.runner import Progress, no_progress
from bot.snapshot.view import Snapshot, Usage, Viewer, slash_command, take_snapshot
from storage.store import leagues, log
from storage.store.database import Store
from storage.store.deputies import deputy_roles
from storage.store.leagues import LeagueEntry
from storage.store.links import linked_team
from storage.store.nfl import NflStore

LOCAL_SERVER = "local"


@dataclass(frozen=True)
class Channel:
    id: str
    name: str


@dataclass(frozen=True)
class ClosedChannel(Channel):
    """A channel where the bot can answer a command, but could not post by itself."""

    # The cause and the fix.
    obstacle: str


@dataclass(frozen=True)
class Member:
    id: str
    name: str


@dataclass(frozen=True)
class Role:
    id: str
    name: str


@dataclass(frozen=True)
class Caller:
    server: str
    member: str
    name: str
    is_admin: bool = False
    channel: Channel | None = None
    # A league or team that is named outright, in place of the channel's and the linked one.
    league: str | None = None
    team: str | None = None
    in_terminal: bool = False
    roles: frozenset[str] = frozenset()
    # An admin by a deputy's role alone.
    is_deputy: bool = False
    # One of the server's channels by id, as it is now; None in a front end that cannot tell.
    find_channel: Callable[[str], Channel | None] | None = None


class Context:
    def __init__(self, app: App, caller: Caller, progress: Progress = no_progress) -> None:
        self.app = app
        self.caller = caller
        if not caller.is_admin and caller.roles & deputy_roles(app.store, caller.server).keys():
            self.caller = replace(caller, is_admin=True, is_deputy=True)
        # Raises StoppedError once the asker has cancelled, so long work calls it between chunks.
        self.progress = progress
        self.now: datetime = app.now()
        self.used = Usage()
        # The league that an admin named, if a next step would otherwise reach another.
        self.other_league: str | None = None
        self._snapshot: Snapshot | None = None

    @property
    def store(self) -> Store:
        """The store that all commands share."""
        return self.app.store

    def spell(self, command: str, /, **options: object) -> str:
        """Write a command as this caller would type it, for a message that names the next step."""
        if self.other_league and command in COMMANDS and COMMANDS[command].takes_league:
            options = {"league": self.other_league, **options}
        if self.caller.in_terminal:
            typed = (_terminal_option(name, value) for name, value in options.items())
            return " ".join(["frontoffice", command, *typed])
        return slash_command(command, **options)

    def find_entry(self) -> LeagueEntry | None:
        """Find the league that the caller named, or else the channel's, if there is one."""
        caller = self.caller
        if caller.league is None:
            channel = caller.channel.id if caller.channel else None
            return leagues.league_for_channel(self.store, caller.server, channel)
        return find_league(self.store, caller.server, caller.league)

    @cached_property
    def entry(self) -> LeagueEntry:
        """The league in question. Without one, the error says how to connect it."""
        if entry := self.find_entry():
            return entry
        who = "Run" if self.caller.is_admin else "Ask the commissioner to run"
        raise InputError(f"No league is connected yet. {who} {self.spell('admin connect')}.")

    def choose_league(self, text: str) -> None:
        """Be about the league that an admin names, whichever is this channel's."""
        caller = self.caller
        channel = caller.channel.id if caller.channel else None
        usual = leagues.league_for_channel(self.store, caller.server, channel)
        self.caller = replace(caller, league=text)
        if self.find_entry() != usual:
            self.other_league = text

    def turn_to(self, league_id: int | str) -> None:
        """Be about the league that a button names, whichever is this channel's by now."""
        entry = leagues.league_by_id(self.store, int(league_id))
        if entry is None or entry.server != self.caller.server:
            raise InputError("That league is no longer connected here.")
        self.entry = entry

    @property
    def snapshot(self) -> Snapshot:
        """The league as this caller sees it. It is read once, unless a refresh brings news."""
        if self._snapshot is None or self._snapshot.entry != self.entry:
            self.app.shared.keep(self.entry.id)
            viewer = self._viewer()
            self._snapshot = take_snapshot(self.app, self.entry, viewer, self.progress, self.used)
        return self._snapshot

    def forget_snapshot(self) -> None:
        """Read the league's settings again, after this request has changed them."""
        if old := self._snapshot:
            self._snapshot = take_snapshot(
                self.app, old.entry, self._viewer(), self.progress, self.used, old.league
            )

    def _viewer(self) -> Viewer:
        caller = self.caller
        team = caller.team or linked_team(self.store, self.entry.id, caller.member)
        return Viewer(team, caller.is_admin, self.spell, self.link_hint)

    @property
    def league(self) -> League:
        """The snapshot's league."""
        return self.snapshot.league

    @property
    def nfl(self) -> NflStore:
        """The snapshot's view of the NFL."""
        return self.snapshot.nfl

    def find_my_team(self) -> Team | None:
        """Find the caller's team, if they have one."""
        return self.snapshot.find_my_team()

    def my_team(self) -> Team:
        """Return the caller's team, or raise an error that says how to name one."""
        return self.snapshot.my_team()

    @property
    def link_hint(self) -> str:
        """How this caller can say which team is theirs."""
        if self.caller.in_terminal:
            return "Add --team with its name or roster number."
        return Viewer.link_hint

    def refresh(self) -> None:
        """Briefly ask for fresh rosters and picks. If that fails, the store still answers."""
        self.used.fresh_data = True
        self.entry = refresh_league(self.app, self.entry)

    def catch_up(self) -> None:
        """Sync the league first, with progress, if no running bot has done so for long."""
        if not self.app.serving and self.find_entry():
            self.entry = catch_up_league(self.app, self.entry, self.progress)

    def record(self, change: str) -> None:
        """Note a change to the league in its log, which every admin can read."""
        log.record(self.store, self.entry.id, log.LogEntry(self.now, self.caller.name, change))
        self.forget_snapshot()


def _terminal_option(name: str, value: object) -> str:
    if value is True:
        return f"--{name}"
    return f'--{name} "{value}"' if " " in str(value) else f"--{name} {value}"
