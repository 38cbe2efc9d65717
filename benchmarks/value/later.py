"""Later seasons: fitting careers and the market's weight, and the rows that score them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from analytics.value.later import (
    LATER_SEASONS,
    LOG_RANKS,
    Ladder,
    PositionPool,
    career_terms,
    market_view,
)
from analytics.value.replacement import replacement_levels
from benchmarks.players.data import DEFENDERS
from benchmarks.value import baseline
from benchmarks.value import data as value_data
from benchmarks.value.data import FORMATS, OFFENCE, PROJECTORS
from benchmarks.value.rest_of_season import blended
from testbed import nfl_data

# When careers are looked at, for fitting our own model.
_WEEKS = (1, 6, 12)
# The pull of each coefficient towards its start, in squared points.
_RIDGE = 30_000.0
_STEPS = 12
_EVEN = 0.5


@dataclass(frozen=True, eq=False)
class Cohort:
    """The players of one position, at one time and in one league, with what they became."""

    season: int
    week: int
    column: str
    position: str
    field: PositionPool
    # The same without anybody's opinion, as the baseline has it.
    plain: PositionPool
    ladder: Ladder
    # [season ahead, player], NaN for seasons not yet played.
    real: np.ndarray

    @property
    def counted(self) -> np.ndarray:
        """Those whom either the baseline or the market puts where a finish is worth something."""
        return np.fmin(self.plain.rank, self.field.market_rank) <= baseline.depth(self.position)


@cache
def cohorts(data: Path, projector: str, season: int, week: int) -> list[Cohort]:
    """Gather every position in both formats, with the market's list of that very week, if any."""
    then = value_data.moment(data, projector, season, week)
    outlooks = {outlook.id: outlook for outlook in blended(data, then, 0)}
    values = value_data.market_file(data, "dynasty_values")
    values = values[(values["season"] == season) & (values["week"] == week)]
    played, found = nfl_data.seasons(data, "weekly_stats"), []
    for column in FORMATS:
        rules, listed = value_data.rules_of(column, season), value_data.rank_list(values, column)
        market = listed.ranks if listed else {}
        for position, bars in replacement_levels(rules, outlooks.values()).items():
            known = map(then.players.get, sorted(outlooks.keys() | market.keys()))
            players = [player for player in known if player and player.position == position]
            real = np.full((LATER_SEASONS, len(players)), np.nan)
            for row, year in zip(real, range(season + 1, played[-1] + 1), strict=False):
                if year in played:
                    worth = value_data.real_values(data, column, year)
                    row[:] = [worth.get(player.id, 0.0) for player in players]
            field = PositionPool.of(players, outlooks, market, season, bars.free_agent)
            plain = PositionPool.of(players, then.outlooks, {}, season, bars.free_agent)
            ladder = Ladder.of(rules, bars, week)
            found.append(Cohort(season, week, column, position, field, plain, ladder, real))
    return found


def market_cohorts(data: Path, projector: str) -> list[Cohort]:
    """Gather those that have a market's list, weekly projections and a later season to score."""
    dates = value_data.market_file(data, "dynasty_values")[["season", "week"]].drop_duplicates()
    last = nfl_data.seasons(data, "weekly_stats")[-1]
    return [
        cohort
        for season, week in sorted(dates.itertuples(index=False))
        if season < last and season in value_data.projected_seasons(data, projector)
        for cohort in cohorts(data, projector, season, week)
        if np.isfinite(cohort.field.market_rank).any()
    ]


def career_cohorts(data: Path) -> list[Cohort]:
    """Gather those of every season with preseason projections and a later season to score."""
    last, recent = nfl_data.seasons(data, "weekly_stats")[-1], PROJECTORS[-1]
    return [
        cohort
        for season in nfl_data.seasons(data, "preseason")
        if season < last
        for week in _WEEKS
        for cohort in cohorts(data, recent, season, week)
    ]


# The season of a forecast, and the later one that it is scored on.
HeldOut = tuple[int, int] | None


def fit_careers(data: Path, without: HeldOut = None) -> dict[str, tuple[float, ...]]:
    """Fit our own model, on no forecast made in the one season and no outcome of the other."""
    fits, everyone = {}, career_cohorts(data)
    for position in OFFENCE:
        own = [cohort for cohort in everyone if cohort.position == position]
        terms = [_career_terms(cohort) for cohort in own]
        start = np.zeros(terms[0].shape[-1])
        start[:2] = 1, 0.75
        fits[position] = _least_squares(own, terms, [0.0] * len(own), start, without)
    return fits


def fit_dissent(
    data: Path, careers: dict[str, tuple[float, ...]], without: HeldOut = None
) -> float:
    """Fit how far `careers` should be heard against the market, holding out the same."""
    everyone = [cohort for projector in PROJECTORS for cohort in market_cohorts(data, projector)]
    if not everyone:
        return _EVEN
    views = [market_view(c.field, _career_terms(c) @ careers[c.position]) for c in everyone]
    terms, offsets = [dissent[..., None] for _, dissent in views], [theirs for theirs, _ in views]
    (weight,) = _least_squares(everyone, terms, offsets, np.array([_EVEN]), without)
    return min(max(weight, 0.0), 1.0)


def fit_defenders(
    everyone: Sequence[Cohort], like: Sequence[float]
) -> dict[str, tuple[float, ...]]:
    """Fit defensive players' careers. So few seasons are recorded that they start from `like`."""
    fits = {}
    for position in DEFENDERS:
        own = [cohort for cohort in everyone if cohort.position == position]
        fits[position] = tuple(like)
        if own:
            terms = [_career_terms(cohort) for cohort in own]
            fits[position] = _least_squares(own, terms, [0.0] * len(own), np.array(like), None)
    return fits


@cache
def _career_terms(cohort: Cohort) -> np.ndarray:
    return career_terms(cohort.field)


@cache
def _curves(cohort: Cohort) -> np.ndarray:
    return cohort.ladder.expected()


def _least_squares(
    fitted: Sequence[Cohort],
    terms: Sequence[np.ndarray],
    offsets: Sequence[np.ndarray | float],
    start: np.ndarray,
    without: HeldOut,
) -> tuple[float, ...]:
    """Gauss-Newton steps on the squared error of worth, whose log rank is linear in the terms."""
    parts = []
    for number, (cohort, own, offset) in enumerate(zip(fitted, terms, offsets, strict=True)):
        ahead = np.arange(LATER_SEASONS)[:, None]
        used = np.isfinite(cohort.real)
        if without:
            used &= (cohort.season != without[0]) & (cohort.season + 1 + ahead != without[1])
        curve = np.broadcast_to(number * LATER_SEASONS + ahead, used.shape)
        parts.append([x[used] for x in (own, offset + 0 * cohort.real, cohort.real, curve)])
    inputs, offset, real, curve = map(np.concatenate, zip(*parts, strict=True))
    curves, step = np.concatenate([_curves(c) for c in fitted]), LOG_RANKS[1] - LOG_RANKS[0]
    weights = start.copy()
    for _ in range(_STEPS):
        place = np.clip(
            (offset + inputs @ weights - LOG_RANKS[0]) / step, 0, len(LOG_RANKS) - 1.001
        )
        low, high = curves[curve, place.astype(int)], curves[curve, place.astype(int) + 1]
        slopes = inputs * ((high - low) / step)[:, None]
        errors = real - (low + (high - low) * (place % 1))
        normal = slopes.T @ slopes + _RIDGE * np.eye(len(start))
        weights += 0.7 * np.linalg.solve(normal, slopes.T @ errors - _RIDGE * (weights - start))
    return tuple(weights.tolist())
