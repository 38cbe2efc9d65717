"""The rules of one season of a league."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

LeagueKind = Literal["redraft", "keeper", "dynasty"]


@dataclass(frozen=True)
class Playoffs:
    teams: int
    first_week: int
    # How many weeks each round lasts, the final last. Empty in a league without playoffs.
    round_weeks: tuple[int, ...]
    reseed: bool = False


@dataclass(frozen=True)
class Rules:
    teams: int
    # Starting slots in the platform's order; `slots.SLOT_POSITIONS` says who may fill each.
    slots: tuple[str, ...]
    bench: int
    # Points for each stat, under Sleeper's names for stats.
    scoring: Mapping[str, float]
    playoffs: Playoffs
    kind: LeagueKind = "redraft"
    first_week: int = 1
    reserve: int = 0
    taxi: int = 0
    keepers: int = 0
    divisions: int = 0
    median_game: bool = False
    best_ball: bool = False
    # None where waivers go by priority.
    faab_budget: int | None = None
    faab_minimum: int = 0
    trade_deadline_week: int | None = None

    @property
    def roster_size(self) -> int:
        return len(self.slots) + self.bench

    @property
    def regular_weeks(self) -> range:
        return range(self.first_week, self.playoffs.first_week)

    @property
    def weeks(self) -> range:
        """Every week that the league plays, playoffs included."""
        return range(self.first_week, self.playoffs.first_week + sum(self.playoffs.round_weeks))
