"""A slate of games with its salaries, and the lineups and entries made from it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, NamedTuple

from analytics.dfs.sites import FORMATS, Format, Slot
from analytics.errors import InputError
from analytics.league.nfl import World

# Indices into a slate's players, in the order of its format's slots.
Lineup = tuple[int, ...]
Status = Literal["out", "doubtful", "questionable", "started", "postponed"]


@dataclass(frozen=True, slots=True)
class SlatePlayer:
    """One person, even where the site lists him twice."""

    # Empty in old files, which have none.
    id: str
    name: str
    position: str
    team: str
    salary: int
    opponent: str | None = None
    at_home: bool = False
    kickoff: datetime | None = None
    average: float | None = None
    # What the file itself says of him or his game.
    status: Status | None = None
    captain_id: str | None = None
    captain_salary: int | None = None

    @property
    def game(self) -> tuple[str, str]:
        """His game's away team and home team. The opponent is empty where the file names none."""
        other = self.opponent or ""
        return (other, self.team) if self.at_home else (self.team, other)

    def id_in(self, slot: Slot) -> str:
        """Give the site's id for him in this slot."""
        return self.captain_id if slot.is_captain and self.captain_id else self.id

    def salary_in(self, slot: Slot) -> int:
        """Give what he costs in this slot."""
        return self.captain_salary if slot.is_captain and self.captain_salary else self.salary


@dataclass(frozen=True)
class Slate:
    """The players and salaries of a site's set of games."""

    # A key of FORMATS.
    kind: str
    players: tuple[SlatePlayer, ...]
    # Season and regular-season week, once known.
    week: tuple[int, int] | None = None
    world: World = "nfl"

    @property
    def format(self) -> Format:
        """The site's rules for it."""
        return FORMATS[self.kind]

    @property
    def games(self) -> list[tuple[str, str]]:
        """Its games, each as the away team and the home team."""
        return sorted({player.game for player in self.players if player.opponent})

    @property
    def kickoffs(self) -> list[datetime]:
        """Its known kickoff times, the earliest first."""
        return sorted({player.kickoff for player in self.players if player.kickoff})

    @property
    def has_ids(self) -> bool:
        """Whether every player has the site's id, which an upload file needs."""
        return all(player.id for player in self.players)

    def seats(self, lineup: Lineup) -> list[tuple[Slot, SlatePlayer]]:
        """Pair each slot with a lineup's player."""
        return [(slot, self.players[i]) for slot, i in zip(self.format.slots, lineup, strict=True)]

    def salary_of(self, lineup: Lineup) -> int:
        """Add up a lineup's salaries."""
        return sum(player.salary_in(slot) for slot, player in self.seats(lineup))

    def fault_in(self, lineup: Lineup) -> str | None:
        """Say why the site would refuse a lineup, or return None if it is legal."""
        rules, seats = self.format, self.seats(lineup)
        for place, (slot, player) in enumerate(seats):
            if player.position not in slot.positions:
                return f"{player.name} can't play {slot.name}"
            if lineup[place] in lineup[:place]:
                return f"{player.name} is in it twice"
        if (salary := self.salary_of(lineup)) > rules.cap:
            return f"it costs ${salary:,}, and the cap is ${rules.cap:,}"
        for what, most, labels in (
            ("team", rules.most_per_team, Counter[object](player.team for _, player in seats)),
            ("game", rules.most_per_game, Counter[object](player.game for _, player in seats)),
        ):
            if max(labels.values()) > most:
                return f"it has more than {most} players from one {what}"
        return None

    def seated(self, players: Sequence[int]) -> Lineup:
        """Put a list of players into the slots, or raise InputError. A captain comes first."""
        slots, waiting = self.format.slots, list(players)
        if len(waiting) != len(slots):
            raise InputError(f"A lineup has {len(slots)} players, and that is {len(waiting)}.")
        seats = {}
        for place in sorted(range(len(slots)), key=lambda place: len(slots[place].positions)):
            fitting = [i for i in waiting if self.players[i].position in slots[place].positions]
            if not fitting:
                raise InputError(f"That lineup has too few players for {slots[place].name}.")
            seats[place] = fitting[0]
            waiting.remove(fitting[0])
        lineup = tuple(seats[place] for place in range(len(slots)))
        if fault := self.fault_in(lineup):
            raise InputError(f"The site would refuse that lineup, as {fault}.")
        return lineup

    def points_of(self, lineup: Lineup, points: Sequence[float]) -> float:
        """Add up a lineup's points, with the captain's multiplied."""
        slots = self.format.slots
        return sum(points[i] * slot.multiplier for slot, i in zip(slots, lineup, strict=True))


@dataclass(frozen=True)
class Entry:
    """A paid place in a contest. It is private to its owner."""

    # Its cells under the format's entry headers.
    details: tuple[str, ...]
    # Who is in each slot now, and the slots that the site has locked.
    players: tuple[int | None, ...]
    locked: frozenset[int] = frozenset()

    @property
    def lineup(self) -> Lineup | None:
        """Its players, or None if a slot is empty."""
        players = tuple(player for player in self.players if player is not None)
        return players if len(players) == len(self.players) else None


@dataclass(frozen=True, slots=True)
class Projection:
    """A row of somebody's projections."""

    name: str
    points: float
    team: str | None = None
    position: str | None = None
    # What was added to count receptions as the site does.
    adjustment: float = 0.0
    status: Status | None = None
    opponent: str | None = None
    # What its other columns ask for this player, in the syntax of `rules_text`.
    rules: tuple[str, ...] = ()


class PlayerRole(NamedTuple):
    """A player in any slot or, in a single game, only as captain or only as one of the rest."""

    player: int
    role: Literal["any", "captain", "flex"] = "any"

    def is_in(self, lineup: Sequence[int | None]) -> bool:
        """Tell whether a lineup has this player in this role."""
        if self.role == "captain":
            return lineup[0] == self.player
        return self.player in (lineup[1:] if self.role == "flex" else lineup)


@dataclass(frozen=True)
class PlayerGroup:
    """So many of these must be in each lineup, or in each that holds the player `when`."""

    members: frozenset[PlayerRole]
    least: int = 0
    most: int | None = None
    when: PlayerRole | None = None


@dataclass(frozen=True)
class Exposure:
    """How many of the lineups a player is to be in."""

    who: PlayerRole
    least: int = 0
    most: int | None = None


@dataclass(frozen=True)
class Wishes:
    """A user's own rules. Players are indices into the slate's."""

    locked: frozenset[int] = frozenset()
    banned: frozenset[int] = frozenset()
    # With a quarterback: so many of his receivers and tight ends, and so many of the other
    # team's running backs, receivers and tight ends.
    stack: int = 0
    bring_back: int = 0
    # The most players that two lineups may share, and the most lineups that a player may be in.
    overlap: int | None = None
    appearances: int | None = None
    # A player's own limit replaces `appearances`. `entries.py` sees to the least.
    exposures: tuple[Exposure, ...] = ()
    groups: tuple[PlayerGroup, ...] = ()
    # No defence with an opponent of it, unless both are locked or pinned.
    defence_apart: bool = False
    # The positions that may fill a FLEX slot, if not all that the site allows.
    flex: frozenset[str] | None = None
    # Other lineups, or parts of them, which count towards exposure and nothing else.
    elsewhere: tuple[tuple[int | None, ...], ...] = ()
