"""The rules of one season of a league."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

LeagueKind = Literal["redraft", "keeper", "dynasty"]
Tiebreak = Literal["points for", "points against", "head to head", "division record"]


@dataclass(frozen=True)
class Playoffs:
    """The size, dates and seeding of a league's playoffs."""

    teams: int
    first_week: int
    # How many weeks each round lasts, the final last. Empty in a league without playoffs.
    round_weeks: tuple[int, ...]
    reseed: bool = False


@dataclass(frozen=True)
class Rules:
    """A league's settings for one season: lineups, scoring, playoffs and limits on moves."""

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
    # What parts teams with the same record, in order. More points against is the better.
    tiebreaks: tuple[Tiebreak, ...] = ("points for", "points against")
    # No games: each week's lowest score is out, until one team is left.
    guillotine: bool = False
    # The weeks of each regular-season game that lasts more than one, as ESPN allows.
    long_games: tuple[tuple[int, ...], ...] = ()
    # The fields from here to `taxi_closes` limit moves, and `legal.why_illegal` applies them.
    # The very moment of the deadline, where the platform gives one.
    trade_deadline: datetime | None = None
    trades_allowed: bool = True
    pick_trading: bool = True
    adds_allowed: bool = True
    adds_before_draft: bool = True
    # Whether unclaimed players stay on waivers, so that every add takes a bid.
    waivers_only: bool = False
    # For each team. None for no limit.
    most_trades: int | None = None
    most_adds: int | None = None
    most_adds_a_matchup: int | None = None
    # The most that a team may hold at a position, outside reserve and the taxi squad.
    position_limits: Mapping[str, int] = field(default_factory=dict)
    # Whether the platform's list of stars who cannot be dropped applies.
    undroppable_list: bool = False
    # Whether a benched player cannot be dropped once his game has begun.
    bench_locks: bool = False
    # Whether whole lineups lock at the week's first kickoff.
    lineups_lock_together: bool = False
    # The injury tags with which a player may go on reserve, and others with which he may stay.
    reserve_tags: tuple[str, ...] = ("IR", "PUP")
    reserve_stay_tags: tuple[str, ...] = ()
    # In how many of his first seasons a player may join the taxi squad. None for any.
    taxi_seasons: int | None = None
    # Whether nobody may join it once the season has begun.
    taxi_closes: bool = False

    @property
    def roster_size(self) -> int:
        """The number of starters and bench players, without reserve and taxi squad."""
        return len(self.slots) + self.bench

    @property
    def regular_weeks(self) -> range:
        """The weeks before the playoffs."""
        return range(self.first_week, self.playoffs.first_week)

    @property
    def weeks(self) -> range:
        """Every week that the league plays, playoffs included."""
        return range(self.first_week, self.playoffs.first_week + sum(self.playoffs.round_weeks))
