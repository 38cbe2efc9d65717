"""Who is asking, about which league, and what a handler may reach."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import cached_property

from analytics.errors import InputError
from analytics.league.history import League, Team
from analytics.words import ago
from bot.app import App
from bot.commands.catalog import COMMANDS
from bot.commands.imports.notes import file_league_note, own_projections_note
from bot.commands.lookup import find_league, find_team
from bot.jobs.freshness import LEAGUE_LASTS, overdue_feeds
from bot.jobs.runner import Progress, no_progress
from bot.jobs.sync import catch_up_league, refresh_league
from storage.store import leagues, log
from storage.store.database import Store
from storage.store.deputies import deputy_roles
from storage.store.leagues import LeagueEntry
from storage.store.links import linked_team
from storage.store.nfl import NflStore, Period
from storage.store.own_projections import LeagueNfl

LOCAL_SERVER = "local"
# Injuries that are this much older than the league's data get an age of their own.
_INJURIES_LAG = timedelta(hours=1)
_FEEDS_LAG = timedelta(days=1)


@dataclass(frozen=True)
class Channel:
    id: str
    name: str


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
        # Set once the answer may rest on something that only the asker's team knows.
        self.holds_secret = False
        # Set once the answer depends on how fresh the stored data is.
        self.needs_fresh_data = False
        # The league that an admin named, if a next step would otherwise reach another.
        self.other_league: str | None = None
        # The seasons and weeks for which `nfl` has given the league's own projections.
        self._own_projections: set[Period] = set()

    @property
    def store(self) -> Store:
        return self.app.store

    def spell(self, command: str, **options: object) -> str:
        """A command as this caller would type it, for messages that name the next step."""
        if self.other_league and command in COMMANDS and COMMANDS[command].takes_league:
            options = {"league": self.other_league, **options}
        if self.caller.in_terminal:
            typed = (_terminal_option(name, value) for name, value in options.items())
            return " ".join(["frontoffice", command, *typed])
        return " ".join([f"/{command}", *(f"{k}:{v}" for k, v in options.items())])

    def find_entry(self) -> LeagueEntry | None:
        caller = self.caller
        if caller.league is None:
            channel = caller.channel.id if caller.channel else None
            return leagues.league_for_channel(self.store, caller.server, channel)
        return find_league(self.store, caller.server, caller.league)

    @cached_property
    def entry(self) -> LeagueEntry:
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
    def league(self) -> League:
        return leagues.load_league(self.store, self.entry)

    @property
    def nfl(self) -> NflStore:
        return LeagueNfl(self.store, self.league.world, self.entry.id, self._own_projections)

    def find_my_team(self) -> Team | None:
        teams = self.league.current.teams
        if self.caller.team is not None:
            return find_team(teams, self.caller.team)
        team_id = linked_team(self.store, self.entry.id, self.caller.member)
        return next((team for team in teams if team.id == team_id), None)

    def my_team(self) -> Team:
        if team := self.find_my_team():
            return team
        raise InputError(f"I don't know which team is yours. {self.link_hint}")

    @property
    def link_hint(self) -> str:
        if self.caller.in_terminal:
            return "Add --team with its name or roster number."
        return "Tell me with /team link."

    def refresh(self) -> None:
        """Briefly ask for fresh rosters and picks. If that fails, the store still answers."""
        self.needs_fresh_data = True
        self.entry = refresh_league(self.app, self.entry)

    def catch_up(self) -> None:
        """Sync the league first, with progress, if no running bot has done so for long."""
        if not self.app.serving and self.find_entry():
            self.entry = catch_up_league(self.app, self.entry, self.progress)

    def record(self, change: str) -> None:
        """Note a change to the league in its log, which every admin can read."""
        log.record(self.store, self.entry.id, log.Change(self.now, self.caller.name, change))

    def data_age(self) -> str:
        """The small print that says what an answer rests on."""
        now, entry = self.app.now(), self.entry
        self.needs_fresh_data = True
        own = own_projections_note(self.store, entry.id, self._own_projections, now)
        if self.league.world == "demo":
            return f"{own} Demo league: every player and score is invented.".strip()
        if entry.platform == "files":
            return f"{own} {file_league_note(self.league.current, now - entry.synced_at)}".strip()
        if overdue := self.oldest_overdue_input():
            return f"{own} {overdue.capitalize()}.".strip()
        ages = f"League data fetched {ago(now - entry.synced_at)}"
        injuries = self.nfl.last_fetched("players")
        in_season = self.league.current.current_week is not None
        if in_season and injuries and entry.synced_at - injuries > _INJURIES_LAG:
            ages += f", injuries {ago(now - injuries)}"
        return f"{own} {ages}.".strip()

    def oldest_overdue_input(self) -> str | None:
        """Name the oldest input that is too old to trust, with its age, or return None."""
        now, league = self.app.now(), self.league
        if league.world == "demo":
            return None
        feeds = overdue_feeds(self.nfl, league.current, now)
        # Kickoff times seldom change.
        ages = {each.name: each.age for each in feeds if each.feed != "games"}
        league_age = now - self.entry.synced_at
        if league.service and league_age > LEAGUE_LASTS:
            # A feed that stopped at about the same time is the lesser news.
            ages = {name: age for name, age in ages.items() if age > league_age + _FEEDS_LAG}
            ages["league data"] = league_age
        oldest = max(ages, key=ages.__getitem__, default=None)
        return oldest and f"{oldest} fetched {ago(ages[oldest])}"


def _terminal_option(name: str, value: object) -> str:
    if value is True:
        return f"--{name}"
    return f'--{name} "{value}"' if " " in str(value) else f"--{name} {value}"
