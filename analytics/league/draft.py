"""Drafts, and the order of their picks."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Literal, Self

DraftStyle = Literal["snake", "linear", "auction"]
DraftStatus = Literal["pre_draft", "drafting", "complete"]

# In an auction that does not say.
USUAL_BUDGET = 200


@dataclass(frozen=True, slots=True)
class Pick:
    """A pick that has been made, or that a keeper fills."""

    number: int
    # The team that got the player.
    team: int | None
    player: str | None
    # As the draft listed him, which outlives today's list of players.
    name: str = ""
    position: str = ""
    keeper: bool = False
    price: int | None = None


@dataclass(frozen=True, slots=True)
class TradedPick:
    """A pick of some year and round that has changed hands."""

    season: int
    round: int
    original_team: int
    owner: int
    previous_owner: int | None = None


@dataclass(frozen=True)
class Draft:
    """One draft: its settings, its order and the picks made so far."""

    id: str
    season: int
    style: DraftStyle
    status: DraftStatus
    teams: int
    rounds: int
    # The round that repeats the direction of the one before it; 0 for none.
    reversal_round: int = 0
    # A dynasty league's short yearly draft, whose pick numbers are on a scale of their own.
    rookies: bool = False
    # Column of the board (from 1) to team. Empty until the order is drawn.
    order: Mapping[int, int] = field(default_factory=dict)
    picks: tuple[Pick, ...] = ()
    budget: int | None = None
    starts: datetime | None = None
    # Its own, which hold beside the league's.
    position_limits: Mapping[str, int] = field(default_factory=dict)
    # Sentences on its settings that no answer allows for.
    caveats: tuple[str, ...] = ()

    @property
    def size(self) -> int:
        """The number of picks in the draft."""
        return self.teams * self.rounds

    @property
    def spare_money(self) -> int:
        """What a team starts an auction with, beyond a dollar for each spot."""
        return (self.budget or USUAL_BUDGET) - self.rounds

    def round_of(self, number: int) -> int:
        """Return the round that a pick number falls in."""
        return (number - 1) // self.teams + 1

    def label(self, number: int) -> str:
        """Write a pick number as people say it: 4.09 is the ninth pick made in round four."""
        return f"{self.round_of(number)}.{(number - 1) % self.teams + 1:02}"

    def number_of(self, round_: int, column: int) -> int:
        """Return the number of the pick in that round and column of the board."""
        place = self.teams + 1 - column if self._runs_backwards(round_) else column
        return (round_ - 1) * self.teams + place

    def column_of(self, number: int) -> int:
        """Return the column of the board that a pick number falls in."""
        place = (number - 1) % self.teams + 1
        return self.teams + 1 - place if self._runs_backwards(self.round_of(number)) else place

    def owners(self, traded: Iterable[TradedPick]) -> dict[int, int]:
        """Map each pick number to the team that holds it. Empty until the order is drawn."""
        moved = {(t.round, t.original_team): t.owner for t in traded if t.season == self.season}
        owners = {
            self.number_of(round_, column): moved.get((round_, team), team)
            for round_ in range(1, self.rounds + 1)
            for column, team in self.order.items()
        }
        made = {pick.number: pick.team for pick in self.picks if pick.team is not None}
        return dict(sorted((owners | made).items())) if owners else {}

    def open_numbers(self) -> list[int]:
        """List the picks still to be made, skipping those that keepers fill."""
        made = {pick.number for pick in self.picks}
        return [number for number in range(1, self.size + 1) if number not in made]

    def with_picks(self, more: Iterable[Pick]) -> Self:
        """Return the draft with these picks made too."""
        return replace(self, picks=tuple(sorted((*self.picks, *more), key=lambda p: p.number)))

    def _runs_backwards(self, round_: int) -> bool:
        if self.style != "snake":
            return False
        return (round_ % 2 == 0) != (0 < self.reversal_round <= round_)
