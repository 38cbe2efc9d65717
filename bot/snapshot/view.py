"""The one view of a league that an answer reads."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property, wraps
from typing import TYPE_CHECKING, Protocol, Self, TypeVar, cast

from analytics.errors import InputError
from analytics.league.history import League, Team
from analytics.league.team_names import find_team
from bot.app import App
from bot.runtime.runner import Progress, no_progress
from storage.store import leagues
from storage.store.absences import absences
from storage.store.database import Store
from storage.store.leagues import LeagueEntry
from storage.store.nfl import NflStore, Period
from storage.store.own_projections import LeagueNfl
from storage.store.revisions import Revision, revision_of

if TYPE_CHECKING:
    from analytics.picks.drafts import DraftKind
    from analytics.picks.worth import Measure
    from bot.jobs.fits import FoundCurve

T = TypeVar("T")


class Speller(Protocol):
    """Writes a command as somebody would type it."""

    def __call__(self, command: str, /, **options: object) -> str: ...


def slash_command(command: str, /, **options: object) -> str:
    """Write a command as it is typed in Discord."""
    return " ".join([f"/{command}", *(f"{name}:{value}" for name, value in options.items())])


@dataclass(frozen=True)
class Viewer:
    """Whom a snapshot is for. The default is the whole league, which knows no team's secrets."""

    # A roster number, or the text by which the viewer named a team.
    team: int | str | None = None
    is_admin: bool = False
    spell: Speller = slash_command
    # How to say which team is theirs.
    link_hint: str = "Tell me with /team link."


@dataclass
class Usage:
    """What an answer has drawn on so far, which decides its small print and who may see it."""

    # Something that only the viewer's team knows.
    secret: bool = False
    # Data that goes stale.
    fresh_data: bool = False
    # The seasons and weeks of the league's own projections.
    own_projections: set[Period] = field(default_factory=set)
    curves: dict[tuple["DraftKind", "Measure"], "FoundCurve"] = field(default_factory=dict)

    def add(self, other: Self) -> None:
        """Count what other work drew on, as this answer rests on it."""
        self.secret |= other.secret
        self.fresh_data |= other.fresh_data
        self.own_projections |= other.own_projections
        self.curves |= other.curves


@dataclass(frozen=True, eq=False)
class Snapshot:
    """A league as of one moment, for one viewer.

    The other modules of this package derive what analytics takes from it, each part once.
    """

    # For reading the store, and for waiting on a fit. Nothing is written through a snapshot.
    app: App
    entry: LeagueEntry
    league: League
    nfl: NflStore
    now: datetime
    viewer: Viewer
    # Raises StoppedError once the asker has cancelled, so long work calls it between chunks.
    progress: Progress
    used: Usage
    # The league as it was read, before any rewinding, and the revision of the data then.
    stored_league: League
    revision: Revision
    # The moment to which `past.rewound` has turned the league and the NFL back, if it has.
    as_of: datetime | None = None
    # The fits that it has waited for in vain. The snapshots made from it share the set.
    waited_for: set[str] = field(default_factory=set)

    @property
    def is_rewound(self) -> bool:
        """Whether the league and the NFL are as they stood in an earlier week."""
        return self.as_of is not None

    @property
    def store(self) -> Store:
        """The store that the league was read from."""
        return self.app.store

    @cached_property
    def parts(self) -> dict[object, object]:
        """What `once_per_snapshot` has worked out, by function."""
        return {}

    def public(self) -> Self:
        """Return the same league as everybody may see it, without the viewer's secrets."""
        return replace(self, viewer=replace(self.viewer, team=None))

    def spell(self, command: str, /, **options: object) -> str:
        """Write a command as the viewer would type it, for a message that names the next step."""
        return self.viewer.spell(command, **options)

    def find_my_team(self) -> Team | None:
        """Find the viewer's team in the current season, if they have one."""
        teams, wanted = self.league.current.teams, self.viewer.team
        if isinstance(wanted, str):
            return find_team(teams, wanted)
        return next((team for team in teams if team.id == wanted), None)

    def my_team(self) -> Team:
        """Return the viewer's team, or raise an error that says how to name one."""
        if team := self.find_my_team():
            return team
        raise InputError(f"I don't know which team is yours. {self.viewer.link_hint}")


def take_snapshot(
    app: App,
    entry: LeagueEntry,
    viewer: Viewer | None = None,
    progress: Progress = no_progress,
    used: Usage | None = None,
    league: League | None = None,
) -> Snapshot:
    """Read a league from the store as it stands now. Pass `league` if it is loaded already."""
    # Read first, so that the data is never older than its revision says.
    revision = revision_of(app.store, entry)
    league, used = league or leagues.load_league(app.store, entry), used or Usage()
    out_until = absences(app.store, entry.id, *league.current.week_ahead)
    nfl = LeagueNfl(app.store, league.world, entry.id, used.own_projections, out_until)
    viewer = viewer or Viewer()
    return Snapshot(app, entry, league, nfl, app.now(), viewer, progress, used, league, revision)


def once_per_snapshot(work_out: Callable[[Snapshot], T]) -> Callable[[Snapshot], T]:
    """Make a function of a snapshot remember its result for as long as that snapshot lives."""

    @wraps(work_out)
    def remembered(snapshot: Snapshot) -> T:
        if work_out not in snapshot.parts:
            snapshot.parts[work_out] = work_out(snapshot)
        return cast(T, snapshot.parts[work_out])

    return remembered
