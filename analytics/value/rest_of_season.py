"""Folding experts' ranks, later weeks' projections and known absences into players' outlooks.

The simulator and the values both read the result, so they cannot disagree.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from analytics.league.market import Opinions
from analytics.players.absence import on_bye
from analytics.players.calibration import Floats
from analytics.players.forecast import Forecast
from analytics.players.model import PlayerModel
from analytics.players.outlook import Opponents, Outlook
from analytics.players.tables import projected_points
from analytics.season.state import SeasonState
from analytics.value.coefficients import ValueModel, shipped_value_model
from analytics.value.off_season import off_season_outlooks
from analytics.value.replacement import LONG_TAGS
from analytics.value.sources import Sources, sources_of

# What the experts knew of a player when they ranked him, or left him out.
CASES = (
    "before the season",
    "playing",
    "playing, older list",
    "absent",
    "absent since the list",
    "absent, unlisted",
)

# The weight of later weeks' projections, for one who is playing and one who is absent. Only one
# season of them is on record, so these are set and not fitted.
_LATER_WEEKS_WEIGHT = (1 / 3, 1 / 2)
# A position with fewer players in a list is not covered by it.
_COVERED = 12
# Blends are met by interpolating between forecasts at these recoveries and levels.
_RECOVERIES = (-8.0, -3.0, -2.0, -1.0, 0.0, 1.0, 2.5, 4.0, 8.0)
_LEVELS = 0.05 * 1.3 ** np.arange(30)
_PASSING_TAGS = ("Questionable", "Doubtful", "Out", "Sus", "COV")
# The fewest games that a player on injured reserve misses.
_RESERVE_GAMES = 4
_SURELY_BACK = 20.0


@dataclass(frozen=True, eq=False)
class SeasonAhead:
    """Our own forecast of the weeks after this one, beside what others expect of them."""

    model: PlayerModel
    scoring: Mapping[str, float]
    outlooks: Sequence[Outlook]
    # The NFL's games from `week` on.
    week: int
    nfl_weeks: Sequence[Opponents]
    sources: Sources

    @cached_property
    def forecast(self) -> Forecast:
        """Our own forecast, before any opinion."""
        return self._forecast(self.outlooks)

    @cached_property
    def totals(self) -> Floats:
        """The points that we expect of each player after this week."""
        totals: Floats = self.forecast.means[1:].sum(axis=0)
        return totals

    @cached_property
    def absent(self) -> NDArray[np.bool_]:
        """Whether each player is likelier than not to be unfit this week."""
        return np.asarray(self.forecast.fitness[0] < 0.5)

    @cached_property
    def experts(self) -> Floats:
        """The points that go with each player's rank among the experts. NaN if he has none."""
        ranks = self.sources.rest_of_season.ranks if self.sources.rest_of_season else {}
        return self._by_rank(np.array([ranks.get(o.id, np.nan) for o in self.outlooks], float))

    @cached_property
    def cases(self) -> NDArray[np.str_]:
        """Each player's entry of `CASES`, or "" where the experts tell nothing."""
        older, listed = self.sources.experts_missed_a_week, np.isfinite(self.experts)
        unforeseen = older & np.array([o.missed == 0 for o in self.outlooks], bool)
        # One who is tagged for a game is still on his team, so the list merely lacks him.
        gone = np.array([o.status not in _PASSING_TAGS for o in self.outlooks], bool)
        holds = {
            self._playing_case: listed & ~self.absent,
            "absent": listed & ~unforeseen,
            "absent since the list": listed,
            "absent, unlisted": self._covered(self.experts) & self.absent & gone & ~unforeseen,
        }
        return np.select(list(holds.values()), list(holds), "")

    def blended(self, fit: ValueModel, fixed: Collection[str] = ()) -> list[Outlook]:
        """Move each outlook until its forecast is the blend: a level if he plays, else a return."""
        usual = self._usual_ratios(fit)
        targets = self._targets(fit, usual)
        free = (self.totals > 0) & np.array([o.id not in fixed for o in self.outlooks], bool)
        ratios = np.where(self.absent, usual, targets / np.maximum(self.totals, 1e-9))
        outlooks, rows = list(self.outlooks), np.flatnonzero(free & ~np.isclose(ratios, 1))
        for row, level in zip(rows, self._levels(rows, ratios[rows]), strict=True):
            outlooks[row] = replace(outlooks[row], level=level)
        rows = np.flatnonzero(free & self.absent & ~np.isclose(targets, usual * self.totals))
        absent = [replace(outlooks[row], weeks_out=self._weeks_out(int(row))) for row in rows]
        for row, outlook in zip(rows, self._returns(absent, targets[rows]), strict=True):
            outlooks[row] = outlook
        return outlooks

    def _usual_ratios(self, fit: ValueModel) -> Floats:
        """What the blend does to a player on whom we and the experts agree.

        Its weights need not add up to 1. Those who are absent or unlisted get the same, and so keep
        their places.
        """
        gain = self.sources.season_trust * (sum(fit.experts[self._playing_case]) - 1)
        return np.asarray(1 + gain * self._covered(self.experts))

    def _targets(self, fit: ValueModel, usual: Floats) -> Floats:
        targets = usual * self.totals
        for case, (ours, theirs) in fit.experts.items():
            blend = ours * self.totals + theirs * np.nan_to_num(self.experts)
            trusted = self.totals + self.sources.season_trust * (blend - self.totals)
            targets = np.where(self.cases == case, trusted, targets)
        if self.sources.later_weeks:
            sums = self._projected.sum(axis=0)
            opinion = self._by_rank(np.where(sums > 0, -sums / self._games, np.nan))
            # Whoever is in this week's projections and in no later ones is a stand-in.
            known = (sums > 0) | self.absent | [bool(o.this_week) for o in self.outlooks]
            # Projections that have him straight back from injured reserve have not heard the news.
            stays = [o.status in LONG_TAGS and o.missed < _RESERVE_GAMES - 1 for o in self.outlooks]
            known &= ~((self._projected[0] > 0) & stays)
            share = len(self.sources.later_weeks) / (len(self.nfl_weeks) - 1)
            weight = np.take(_LATER_WEEKS_WEIGHT, self.absent.astype(int)) * share
            targets += self._covered(opinion) * known * weight * (np.nan_to_num(opinion) - targets)
        return targets

    @cached_property
    def _projected(self) -> Floats:
        """[week after this one, player], with 0 where he has no projection."""
        weeks = range(self.week + 1, self.week + len(self.nfl_weeks))
        lines = [self.sources.later_weeks.get(week) for week in weeks]
        return np.nan_to_num(projected_points(lines, self.scoring, [o.id for o in self.outlooks]))

    @cached_property
    def _positions(self) -> NDArray[np.str_]:
        return np.array([o.position for o in self.outlooks], str)

    @property
    def _playing_case(self) -> str:
        if self.week == 1:
            return "before the season"
        return "playing, older list" if self.sources.experts_missed_a_week else "playing"

    def _covered(self, opinion: Floats) -> NDArray[np.bool_]:
        """Whether an opinion takes in each player's position."""
        return np.isin(self._positions, np.unique(self._positions[np.isfinite(opinion)]))

    @cached_property
    def _games(self) -> Floats:
        """Of each player's team after this week, and at least 1."""
        teams = [outlook.team for outlook in self.outlooks]
        games = {t: sum(not on_bye(t, week) for week in self.nfl_weeks[1:]) for t in set(teams)}
        return np.maximum([games[team] for team in teams], 1.0)

    def _by_rank(self, ranks: Floats) -> Floats:
        """Give the nth of a position in somebody's order the points a game of our own nth."""
        points, ours = np.full(len(ranks), np.nan), self.totals / self._games
        for position in np.unique(self._positions):
            rows = np.flatnonzero((self._positions == position) & np.isfinite(ranks))
            if len(rows) >= _COVERED:
                points[rows[np.lexsort((-ours[rows], ranks[rows]))]] = np.sort(ours[rows])[::-1]
        return np.asarray(points * self._games)

    def _levels(self, rows: NDArray[np.intp], ratios: Floats) -> list[float]:
        """Points grow faster than the level does, since better players keep their places."""
        positions = np.unique(self._positions[rows]).tolist()
        probes = [Outlook("", p, None, level) for p in positions for level in _LEVELS.tolist()]
        curves = self._forecast(probes).means[1:].sum(axis=0).reshape(-1, len(_LEVELS))
        levels = np.array([self.outlooks[row].level for row in rows])
        for position, curve in zip(positions, curves, strict=True):
            own = self._positions[rows] == position
            wanted = ratios[own] * np.interp(levels[own], _LEVELS, curve)
            levels[own] = np.interp(wanted, curve, _LEVELS)
        found: list[float] = levels.tolist()
        return found

    def _returns(self, absent: Sequence[Outlook], targets: Floats) -> list[Outlook]:
        probes = [replace(o, recovery=recovery) for o in absent for recovery in _RECOVERIES]
        curves = self._forecast(probes).means[1:].sum(axis=0).reshape(-1, len(_RECOVERIES))
        return [
            replace(outlook, recovery=float(np.interp(target, curve, _RECOVERIES)))
            for outlook, target, curve in zip(absent, targets, curves, strict=True)
        ]

    def _weeks_out(self, row: int) -> int:
        """Count the weeks that an absent player misses, until a later week projects him."""
        outlook, weeks = self.outlooks[row], 1
        while self.week + weeks in self.sources.later_weeks and not self._projected[weeks - 1, row]:
            weeks += 1
        # With no return in sight, a backup may yet be called on, and experts may know better.
        lost = outlook.status in LONG_TAGS and np.isnan(self.experts[row])
        return weeks if weeks > 1 and (lost or self._projected[:, row].any()) else 0

    def _forecast(self, outlooks: Sequence[Outlook]) -> Forecast:
        return Forecast(self.model, outlooks, self.nfl_weeks, self.scoring)


def with_opinions(
    state: SeasonState,
    opinions: Opinions,
    out_until: Mapping[str, int] | None = None,
    *,
    own_projections: Collection[str] = (),
    today: date | None = None,
    fit: ValueModel | None = None,
) -> SeasonState:
    """Fold outside opinions and known absences into a state's outlooks. Do it once to a state.

    `out_until` is the week in which each such player is back, and overrules every opinion. So do
    a league's `own_projections` of players. With nothing to fold in, the state itself is returned.
    """
    week = state.weeks.start
    sources = sources_of(opinions, state.weeks, today or (state.now.date() if state.now else None))
    away = {
        player: back - week
        for player, back in (out_until or {}).items()
        if back > week and player in state.outlooks and state.weeks
    }
    changed: list[Outlook] = []
    if sources.dynasty and week == 1:
        changed += off_season_outlooks(state, sources.dynasty.ranks, sources.dynasty_trust)
    if sources.rest_of_season or sources.later_weeks:
        outlooks = {**state.outlooks, **{outlook.id: outlook for outlook in changed}}
        known = [outlook for outlook in outlooks.values() if outlook.level > 0]
        ahead = SeasonAhead(state.model, state.rules.scoring, known, week, state.nfl_weeks, sources)
        changed += ahead.blended(fit or shipped_value_model(), own_projections)
    changed += [
        replace(state.outlooks[player], this_week=0.0, weeks_out=weeks, recovery=_SURELY_BACK)
        for player, weeks in away.items()
    ]
    if not changed:
        return state
    return replace(state, outlooks={**state.outlooks, **{o.id: o for o in changed}})
