"""What is known of a slate: what every entrant can see, and the asker's own projections."""

from collections.abc import Collection, Mapping, Sequence, Set
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from threading import Condition
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import ArrayLike, NDArray

from analytics.dfs.slate import Lineup, Slate, Wishes
from analytics.dfs.solver import Solver
from analytics.errors import InputError
from analytics.players.calibration import USUAL_TEAM_POINTS, Floats
from analytics.players.outlook import Line
from analytics.seeds import fingerprint

# Projections are rescaled so that the best lineup has this much a slot, whatever the site.
_POINTS_A_SLOT = 15.5
# The last columns of `Market.features`, which come from projected ownership.
VENDOR_TERMS = 2
_OPINIONS = 400
# The best lineups of so many sets of projections are kept.
_REMEMBERED = 16


def _by_puzzle(market: "Market", *arguments: float) -> tuple[object, ...]:
    """Each question makes markets of its own, so results are kept by content."""
    return market.puzzle, *arguments


class Live(NamedTuple):
    """A player whose game has begun: his points so far, and the share of it still to be played."""

    points: float
    left: float


@dataclass(frozen=True, eq=False)
class Market:
    """Arrays have a value for each of the slate's players.

    Those that go by pick have, in a single game, a second value for each as captain.
    """

    slate: Slate
    # The projections that lineups are chosen by; 0 for anyone who is out or has none.
    points: Floats
    lines: Mapping[str, Line] = field(default_factory=dict)
    # Last week's points, and somebody's projected ownership from 0 to 1, by player.
    last_week: Mapping[int, float] = field(default_factory=dict)
    vendor: Mapping[int, float] = field(default_factory=dict)
    # "Questionable" or "Doubtful", by player.
    injuries: Mapping[int, str] = field(default_factory=dict)
    # Projections that the asker had no hand in, where there are any.
    independent: Floats | None = None
    # Those who are known not to play.
    out: frozenset[int] = frozenset()
    live: Mapping[int, Live] = field(default_factory=dict)

    @cached_property
    def content(self) -> str:
        """A fingerprint of all that it holds."""
        rest = [getattr(self, each.name) for each in fields(self) if each.name != "slate"]
        return fingerprint(self.puzzle, *(sorted(p) if isinstance(p, Set) else p for p in rest))

    @cached_property
    def as_the_field_sees_it(self) -> "Market":
        """The market to forecast ownership from. Other entrants do not share the asker's errors."""
        if self.independent is None or np.array_equal(self.independent, self.points):
            return self
        return replace(self, points=self.independent)

    @cached_property
    def public(self) -> "Market":
        """The market without anything that the asker supplied. Salaries stand in for projections
        where there are no independent ones."""
        if self.independent is None:
            return replace(self, points=self.points_by_salary, vendor={})
        seen = self.as_the_field_sees_it
        return replace(seen, vendor={}) if self.vendor else seen

    def in_contest_of(self, teams: Collection[str]) -> "Market":
        """Give the market as the field sees it, in a contest that has only these teams."""
        seen = self.as_the_field_sees_it
        return replace(seen, points=seen.points * [p.team in teams for p in self.slate.players])

    @cached_property
    def points_by_salary(self) -> Floats:
        """The points that each player's price alone suggests; 0 for those who are out."""
        rules = self.slate.format
        points: Floats = self.salaries[: len(self.points)] * _POINTS_A_SLOT * rules.size / rules.cap
        points[list(self.out)] = 0
        return points

    @cached_property
    def points_so_far(self) -> Floats:
        """The points that each player has already scored."""
        return np.array(
            [self.live.get(i, Live(0, 1)).points for i in range(len(self.points))], float
        )

    @cached_property
    def left_to_play(self) -> Floats:
        """The share of each player's game that is still to come."""
        return np.array([self.live.get(i, Live(0, 1)).left for i in range(len(self.points))], float)

    @cached_property
    def positions(self) -> NDArray[np.str_]:
        """Each player's position."""
        return np.array([player.position for player in self.slate.players])

    @cached_property
    def games(self) -> float:
        """How many games have players with a projection."""
        return len({self.slate.players[i].team for i in np.flatnonzero(self.points)}) / 2

    @cached_property
    def person(self) -> NDArray[np.int64]:
        """The player behind each pick."""
        return np.tile(np.arange(len(self.points)), 1 + self.slate.format.has_captain)

    @cached_property
    def salaries(self) -> NDArray[np.int64]:
        """What each pick costs."""
        slots = self.slate.format.slots
        roles = [slots[-1], slots[0]] if slots[0].is_captain else slots[-1:]
        return np.array([player.salary_in(slot) for slot in roles for player in self.slate.players])

    def picks(self, lineups: Sequence[Lineup] | ArrayLike) -> NDArray[np.int16]:
        """Turn lineups into rows of picks, in which a captain has a number of his own."""
        rows = np.array(lineups, np.int16).reshape(-1, self.slate.format.size)
        rows[:, 0] += len(self.points) * self.slate.format.has_captain
        return rows

    def by_player(self, by_pick: Floats) -> Floats:
        """Add up each player's values as captain and otherwise."""
        return np.bincount(self.person, by_pick).astype(float)

    @cached_property
    def _solver(self) -> Solver:
        unpicked = frozenset(np.flatnonzero(self.points <= 0).tolist())
        try:
            solver = Solver(self.slate, Wishes(banned=unpicked))
            if solver.best(self.points).lineups:
                return solver
        except InputError:
            pass
        raise InputError(
            "Too few players have a projection to tell what the other entrants will pick."
            " Upload projections for the whole slate."
        )

    @cached_property
    def puzzle(self) -> str:
        """A fingerprint of all that its best lineups rest on."""
        return fingerprint(self.slate, self.points)

    @cached_property
    def best_points(self) -> float:
        """The best lineup's projected points."""
        return self._best_points()

    @cached(LRUCache(_REMEMBERED), _by_puzzle, condition=Condition())
    def _best_points(self) -> float:
        return self.slate.points_of(self._solver.best(self.points).lineups[0], self.points.tolist())

    @property
    def scale(self) -> float:
        """The factor that puts these projections on the scale that the models were fitted on."""
        return _POINTS_A_SLOT * self.slate.format.size / self.best_points

    @cached(LRUCache(_REMEMBERED), _by_puzzle, condition=Condition())
    def best_lineup_shares(self, doubt: float) -> Floats:
        """Count how often each pick makes the best lineup, as projections differ by `doubt`."""
        points = self.scale * self.points
        noise = np.random.default_rng(0).standard_normal((_OPINIONS, len(points)))
        opinions = points + doubt * np.sqrt(points) * noise
        picks = self.picks(self._solver.best_of_each(opinions))
        return np.bincount(picks.ravel(), minlength=len(self.person)) / _OPINIONS

    @cached_property
    def in_best_lineups(self) -> Floats:
        """Each pick's share of the best lineups, under the usual differences of opinion."""
        return self.best_lineup_shares(0.7)

    def _projected_totals(self) -> dict[str | None, float]:
        """Teams' points as a betting line would have them, going by their seven best players."""
        teams = np.array([player.team for player in self.slate.players])
        offence = self.points * (self.positions != "DEF")
        sums = {team: np.sort(offence[teams == team])[-7:].sum() for team in set(teams.tolist())}
        usual = np.median([total for total in sums.values() if total])
        return {
            team: USUAL_TEAM_POINTS * float(np.clip(total / usual, 0.65, 1.35))
            for team, total in sums.items()
            if total
        }

    @cached_property
    def features(self) -> Floats:
        """The ownership model's [player, term]. Projections stand in for what is unknown."""
        rules, players = self.slate.format, self.slate.players
        points = self.scale * self.points
        # The limits keep a stray figure from carrying the regression beyond what it has seen.
        price = np.clip(self.salaries * rules.size / rules.cap, 0.35, 2.0)
        capped = np.minimum(points, 30)
        best = self.in_best_lineups
        totals = self._projected_totals()
        lines = np.array(
            [
                self.lines.get(p.team)
                or [totals.get(t, USUAL_TEAM_POINTS) for t in (p.team, p.opponent)]
                for p in players
            ]
        )
        last = [self.last_week.get(index, usual) for index, usual in enumerate(capped)]
        vendor = 100 * np.array([self.vendor.get(index, 0.0) for index in range(len(players))])
        return np.column_stack(
            [
                np.log(capped + 2),
                capped / 10,
                np.log(price),
                price,
                np.minimum(capped / price / 10, 2.5),
                np.log(best + 0.01),
                np.sqrt(best),
                (lines - USUAL_TEAM_POINTS) / 10,
                np.sqrt(np.maximum(last, 0)),
                np.log(vendor + 0.7),
                np.sqrt(vendor),
            ]
        )
