"""A league and its seasons, whatever the platform."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Literal, Self

from analytics.league.draft import Draft, TradedPick
from analytics.league.nfl import World
from analytics.league.rules import Rules

SeasonStatus = Literal["pre_draft", "drafting", "in_season", "complete"]
Platform = Literal["sleeper", "espn", "demo", "files"]
Outcome = Literal["W", "L", "T"]
TransactionKind = Literal["trade", "waiver", "free_agent", "commissioner"]

# Stands in where the platform does not say who a manager is.
UNNAMED_MANAGER = "unnamed manager"
_SERVICES: Mapping[Platform, str] = {"sleeper": "Sleeper", "espn": "ESPN"}


@dataclass(frozen=True)
class Team:
    """A fantasy team in one season: its managers, roster and record."""

    id: int
    name: str
    # The platform's names of its managers; none for an orphan.
    managers: tuple[str, ...] = ()
    # Their ids there, which outlive names and seasons.
    accounts: tuple[str, ...] = ()
    # Everyone on the roster, reserve and taxi squad included.
    players: tuple[str, ...] = ()
    # One for each of the rules' slots; None where it is empty.
    starters: tuple[str | None, ...] = ()
    reserve: tuple[str, ...] = ()
    taxi: tuple[str, ...] = ()
    # Chosen for the coming draft; no record once it is over.
    keepers: tuple[str, ...] = ()
    wins: int = 0
    losses: int = 0
    ties: int = 0
    points_for: float = 0.0
    points_against: float = 0.0
    division: int | None = None
    faab_spent: int = 0
    # The week in which a guillotine league chopped it.
    eliminated: int | None = None
    # Whether the commissioner has barred it from adds, drops and trades.
    locked: bool = False
    undroppable: tuple[str, ...] = ()
    # Counted only where the league can limit them. Adds are by matchup, numbered from 1.
    trades_made: int = 0
    adds_made: int = 0
    adds_by_matchup: Mapping[int, int] = field(default_factory=dict, hash=False)
    # The address of its picture, as the platform gives it.
    avatar: str | None = None


@dataclass(frozen=True, slots=True)
class TeamWeek:
    """One team's game, lineup and score in one week."""

    week: int
    team: int
    # Shared with the opponent; None for a team without a game.
    game: int | None
    # The commissioner's figure, where there is one.
    points: float = 0.0
    starters: tuple[str | None, ...] = ()
    # Everyone on the roster that week.
    player_points: Mapping[str, float] = field(default_factory=dict)
    # The platform's word on its game, and on the one against the median, whatever the points say.
    outcome: Outcome | None = None
    median_outcome: Outcome | None = None


@dataclass(frozen=True, slots=True)
class FaabTransfer:
    """Waiver dollars that one team sent to another in a trade."""

    sender: int
    receiver: int
    amount: int


@dataclass(frozen=True, slots=True)
class Transaction:
    """A move that went through."""

    id: str
    kind: TransactionKind
    week: int
    time: datetime
    teams: tuple[int, ...]
    # Player id to team.
    adds: Mapping[str, int] = field(default_factory=dict)
    drops: Mapping[str, int] = field(default_factory=dict)
    picks: tuple[TradedPick, ...] = ()
    faab: tuple[FaabTransfer, ...] = ()
    bid: int | None = None


@dataclass(frozen=True, slots=True)
class BracketGame:
    """One game of the playoffs."""

    round: int
    teams: tuple[int | None, int | None]
    winner: int | None = None
    # The place that the winner takes: 1 in the final.
    place: int | None = None


@dataclass(frozen=True)
class Season:
    """One year of a league: its rules, teams, drafts, games and moves."""

    id: str
    year: int
    name: str
    status: SeasonStatus
    rules: Rules
    teams: tuple[Team, ...] = ()
    # Newest first.
    drafts: tuple[Draft, ...] = ()
    traded_picks: tuple[TradedPick, ...] = ()
    # Played weeks, and the schedule of those to come.
    team_weeks: tuple[TeamWeek, ...] = ()
    transactions: tuple[Transaction, ...] = ()
    bracket: tuple[BracketGame, ...] = ()
    last_scored_week: int = 0
    # Optional feeds that did not answer, such as "transactions".
    missing: tuple[str, ...] = ()
    # Other years of the league that the platform has, but would not send.
    withheld: tuple[int, ...] = ()
    # Sentences on the league's rules that `rules` could not take over exactly.
    caveats: tuple[str, ...] = ()
    # Names of players without a match in the NFL data, by the id that rosters know them under.
    # A pick spent on one has no player.
    unmatched: Mapping[str, str] = field(default_factory=dict)
    # By pick number, the season's points as a file gave them. They stand in for weekly stats.
    pick_points: Mapping[int, float] = field(default_factory=dict)
    # The team that the platform calls a finished season's winner, apart from its bracket.
    named_champion: int | None = None

    def team(self, team_id: int) -> Team:
        """Return the team with that id, which must exist."""
        return next(team for team in self.teams if team.id == team_id)

    def with_keepers(self, keepers: Mapping[int, Iterable[str]]) -> Self:
        """Return the season with these keepers, by team id, and no others."""
        teams = (replace(team, keepers=tuple(keepers.get(team.id, ()))) for team in self.teams)
        return replace(self, teams=tuple(teams))

    def successor_of(self, team: Team) -> Team | None:
        """Find what a team of an earlier season has become. Roster numbers can change hands."""
        same_managers = [each for each in self.teams if set(each.accounts) & set(team.accounts)]
        vacant = [each for each in self.teams if not (each.accounts and team.accounts)]
        same_number = [each for each in same_managers or vacant if each.id == team.id]
        return next(iter(same_number or same_managers), None)

    @property
    def current_week(self) -> int | None:
        """The week being played or up next; None out of season."""
        week = max(self.last_scored_week + 1, self.rules.first_week)
        return week if self.status == "in_season" and week in self.rules.weeks else None

    @property
    def week_ahead(self) -> tuple[int, int]:
        """The year and week to be played next, which is next year's first once this is over."""
        if self.status == "complete" or self.last_scored_week + 1 >= self.rules.weeks.stop:
            return self.year + 1, self.rules.first_week
        return self.year, max(self.last_scored_week + 1, self.rules.first_week)

    @property
    def open_draft(self) -> Draft | None:
        """The newest draft that is not finished, if any."""
        return next((draft for draft in self.drafts if draft.status != "complete"), None)

    def survivors(self, week: int) -> list[Team]:
        """List the teams that were not chopped before that week: all, but in a guillotine."""
        return [team for team in self.teams if team.eliminated is None or team.eliminated >= week]

    def games(self, week: int) -> list[tuple[TeamWeek, TeamWeek]]:
        """Pair up the teams that play each other in that week."""
        sides: dict[int, list[TeamWeek]] = {}
        for entry in self.team_weeks:
            if entry.week == week and entry.game is not None:
                sides.setdefault(entry.game, []).append(entry)
        return [(pair[0], pair[1]) for _, pair in sorted(sides.items()) if len(pair) == 2]


@dataclass(frozen=True)
class League:
    """A fantasy league, with every season that is known of it."""

    platform: Platform
    # Oldest first.
    seasons: tuple[Season, ...]

    @property
    def current(self) -> Season:
        """The latest season."""
        return self.seasons[-1]

    @property
    def name(self) -> str:
        """The league's name in its latest season."""
        return self.current.name

    @property
    def service(self) -> str | None:
        """The name of the service that it syncs with; None where there is nothing to sync."""
        return _SERVICES.get(self.platform)

    @property
    def world(self) -> World:
        """Whether its players are the NFL's or the demo's."""
        return "demo" if self.platform == "demo" else "nfl"
