"""What players will be worth in the seasons after this one.

A player's rank at his position in such a season is taken to be log-normal. Its middle follows
from his rank and age now, and from his rank in the market. The points for each rank are those of
the player who holds it in this league today.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from analytics.league.nfl import Player
from analytics.league.rules import Rules
from analytics.players.absence import LONG_GONE
from analytics.players.calibration import Floats
from analytics.players.outlook import Outlook
from analytics.value.coefficients import ValueModel
from analytics.value.replacement import Replacement

# The standard deviation of the log of his rank, one, two and three seasons ahead.
RANK_SPREADS = np.array([0.75, 0.85, 0.95])
LATER_SEASONS = len(RANK_SPREADS)
# The logs of rank at which `Ladder.expected` is worked out.
LOG_RANKS = np.linspace(-1, 8, 46)

_SCORES = np.array([NormalDist().inv_cdf((n + 0.5) / 100) for n in range(100)])
_USUAL_AGE, _ROOKIE_AGE = 26, 23
_DEEPEST = 150
# A starter's share of the league's weeks, and how far his projections move in a season, as a
# variance per point of a starter's level.
_PLAYS, _MOVES = 0.82, 0.02
# The correlation of a player's ranks in different seasons, and the shape of the gamma
# distribution for what injuries and luck make of a rank.
_LASTING, _STEADINESS = 0.6, 4.0
# The most by which our own log of a rank is taken to differ from the market's.
_MOST_DISSENT = 0.5
# A position with fewer players in the market's list is not covered by it.
_COVERED = 12
_WHOLE_MARKET = 200
# How far players move to where the market puts them among those of all positions.
_ACROSS_POSITIONS = 0.6
# Levels start a season bunched. As they spread out, most of the way in so many weeks, the same
# ranks come to be worth this much more.
_SPREADING, _SPREADING_WEEKS = 0.16, 2.5


@dataclass(frozen=True, eq=False)
class Ladder:
    """What a whole season is worth at each rank of one position, best first, and 0 last."""

    seasons: Floats
    # The share of this season that is still to be played.
    left: float = 1.0

    @classmethod
    def of(cls, rules: Rules, bars: Replacement, week: int) -> "Ladder":
        """Build a position's ladder from the levels that its players have before a week."""
        spreads = np.sqrt(_MOVES * bars.last_starter * bars.levels)
        still_to_spread = _SPREADING * np.exp((1 - week) / _SPREADING_WEEKS)
        games = _PLAYS * len(rules.weeks) * (1 + still_to_spread)
        left = float(np.mean(np.array(rules.weeks) >= week))
        return cls(np.append(games * bars.lineup_points(bars.levels, spreads), 0), left)

    def at(self, log_ranks: Floats) -> Floats:
        """Find what a season is worth at these logs of rank."""
        ranks = np.arange(1, len(self.seasons) + 1)
        return np.asarray(np.interp(np.exp(log_ranks), ranks, self.seasons))

    def this_season(self, ranks: Floats) -> Floats:
        """Estimate what the rest of this season is worth at these ranks, and 0 where NaN."""
        return self.left * np.nan_to_num(self.at(np.log(ranks)))

    def expected(self) -> Floats:
        """[season ahead, `LOG_RANKS`]: the mean worth of a player whose middle rank is that."""
        log_ranks = LOG_RANKS[:, None] + RANK_SPREADS[:, None, None] * _SCORES
        return np.asarray(self.at(log_ranks).mean(axis=2))

    def worth(self, log_ranks: Floats) -> Floats:
        """Find the mean worth for the middle logs of rank, both [season ahead, player]."""
        curves = zip(log_ranks, self.expected(), strict=True)
        return np.array([np.interp(own, LOG_RANKS, curve) for own, curve in curves])

    def draw(self, log_ranks: Floats, rng: np.random.Generator, simulations: int) -> Floats:
        """Draw one player's worth in each later season, [simulation, season ahead]."""
        shape = (simulations, LATER_SEASONS)
        lasting = np.sqrt(_LASTING) * rng.standard_normal((simulations, 1))
        scores = lasting + np.sqrt(1 - _LASTING) * rng.standard_normal(shape)
        luck = rng.gamma(_STEADINESS, 1 / _STEADINESS, shape)
        return self.at(log_ranks + RANK_SPREADS * scores) * luck


@dataclass(frozen=True, eq=False)
class PositionPool:
    """What is known of the players of one position. Ranks are within it, and NaN if unknown."""

    ids: list[str]
    rank: Floats
    opening_rank: Floats
    market_rank: Floats
    # Among all positions.
    overall_rank: Floats
    age: Floats
    experience: Floats
    absent: Floats
    # Whether we know anything that the market does not. Of a rookie on the bench we do not.
    seen: NDArray[np.bool_]

    @classmethod
    def of(
        cls,
        players: Sequence[Player],
        outlooks: Mapping[str, Outlook],
        market: Mapping[str, float],
        year: int,
        free_agent: float,
    ) -> "PositionPool":
        """Gather one position's players. `free_agent` is its replacement level."""
        rows = []
        for player in players:
            o = outlooks.get(player.id) or Outlook(player.id, player.position, None, 0.0)
            known = (-o.level or np.nan, -(o.opening or np.nan), market.get(player.id, np.nan))
            rows.append((*known, *_age_and_experience(player, year), o.missed >= LONG_GONE))
        level, opening, listed, age, experience, absent = np.array(rows, float).reshape(-1, 6).T
        overall = listed.copy()
        if np.isfinite(listed).sum() < _COVERED:
            listed[:] = np.nan
        elif len(market) >= _WHOLE_MARKET:
            # A list that leaves out a useful player has lost him. Any other it has passed over.
            passed_over = np.isnan(listed) & ~(-level > free_agent)
            listed[passed_over] = np.nanmax(listed) + 1 / (1 - np.nan_to_num(level[passed_over]))
        ids = [player.id for player in players]
        ranks = _ranks(level), _ranks(opening), _ranks(listed)
        seen = -level > np.where(experience == 0, free_agent, 0)
        return cls(ids, *ranks, overall, age, experience, absent, seen)


@dataclass(frozen=True, eq=False)
class LaterSeasons:
    """One position's later seasons."""

    ladder: Ladder
    # Both [season ahead, player]: the middle of the log of his rank, and his mean worth.
    log_ranks: Floats
    worth: Floats


def later_seasons(
    pools: Mapping[str, PositionPool],
    ladders: Mapping[str, Ladder],
    units: Mapping[str, float],
    fit: ValueModel,
    trust: float,
) -> dict[str, LaterSeasons]:
    """Forecast each position's later seasons, trusting the market from 0 to 1.

    `units` is what a position scores in this league for each point that it would in PPR.
    """
    log_ranks = {p: _log_ranks(pool, p, fit, trust) for p, pool in pools.items()}
    worth = {position: ladders[position].worth(log_ranks[position]) for position in pools}
    weights = fit.discount ** np.arange(1, LATER_SEASONS + 1)
    # The market's price is for what is left of this season too.
    totals = {p: ladders[p].this_season(pools[p].rank) + weights @ worth[p] for p in pools}
    shifts = _market_shifts(
        {position: own / units[position] for position, own in totals.items()},
        {position: pool.overall_rank for position, pool in pools.items()},
    )
    found = {}
    for position, own in worth.items():
        shift = trust * _ACROSS_POSITIONS * units[position] * shifts[position]
        scaled = own * np.clip(1 + shift / np.maximum(weights @ own, 1e-9), 0.5, 2)
        ladder = Ladder(ladders[position].seasons * scaled.sum() / max(own.sum(), 1e-9))
        found[position] = LaterSeasons(ladder, log_ranks[position], scaled)
    return found


def career_terms(pool: PositionPool) -> Floats:
    """Lay out what our own model goes by, [season ahead, player, term]."""
    rank = np.fmin(pool.rank, _DEEPEST)
    opening = np.fmin(pool.opening_rank, _DEEPEST) if np.any(pool.opening_rank > 0) else rank
    years = [pool.age - _USUAL_AGE, np.maximum(pool.age - 29, 0)]
    fading = [np.ones_like(rank), np.log(rank), *(each / 4 for each in years)]
    steady = [rank / 30, np.log(opening / rank), pool.experience == 0, pool.experience == 1]
    return np.stack(
        [
            np.column_stack([*fading, *steady, pool.absent, *(ahead * each for each in fading)])
            for ahead in range(LATER_SEASONS)
        ]
    )


def market_view(pool: PositionPool, ours: Floats) -> tuple[Floats, Floats]:
    """Give the market's logs of rank, and how far ours dissent, each [season ahead, player].

    The market's nth player at a position has the prospects of our own nth.
    """
    listed = np.isfinite(pool.market_rank)
    theirs = ours.copy()
    theirs[:, listed] = np.sort(ours[:, listed])[:, pool.market_rank[listed].astype(int) - 1]
    # Where we differ widely, the market knows something: he is a stand-in, or a hurt star.
    return theirs, _MOST_DISSENT * np.tanh((ours - theirs) / _MOST_DISSENT) * pool.seen


def _log_ranks(pool: PositionPool, position: str, fit: ValueModel, trust: float) -> Floats:
    """Find the middle of the log of each player's rank, [season ahead, player]."""
    ours = career_terms(pool) @ fit.careers[position]
    theirs, dissent = market_view(pool, ours)
    return np.asarray(ours + trust * (theirs + fit.dissent * dissent - ours))


def _market_shifts(worth: Mapping[str, Floats], market: Mapping[str, Floats]) -> dict[str, Floats]:
    """Find how much more the market pays for each player, and for his rank at his position.

    All are by position and then player: worth in the scoring that the market assumes, and overall
    rank there, NaN if none. The market's nth player of all is taken to be worth our own nth.
    """
    listed = {p: np.isfinite(ranks) for p, ranks in market.items()}
    covered = [position for position, own in listed.items() if own.sum() >= _COVERED]
    shifts = {position: np.zeros_like(own) for position, own in worth.items()}
    if covered:
        ours, ranks = (np.concatenate([x[p][listed[p]] for p in covered]) for x in (worth, market))
        theirs = np.sort(ours)[::-1][_ranks(ranks).astype(int) - 1]
        positions = np.repeat(covered, [listed[position].sum() for position in covered])
        for position in covered:
            own = positions == position
            priced = np.interp(worth[position], np.sort(ours[own]), np.sort(theirs[own]))
            # By rank alone, two whom we and the market order differently would swap prices.
            priced[listed[position]] = (priced[listed[position]] + theirs[own]) / 2
            shifts[position] = priced - worth[position]
    return shifts


def _ranks(keys: Floats) -> Floats:
    ranks = np.empty(len(keys))
    ranks[np.argsort(keys, kind="stable")] = np.arange(1, len(keys) + 1)
    return np.where(np.isnan(keys), np.nan, ranks)


def _age_and_experience(player: Player, year: int) -> tuple[float, float]:
    experience = None if player.rookie_season is None else max(year - player.rookie_season, 0)
    if player.birth_year:
        age = year - player.birth_year
    else:
        age = _USUAL_AGE if experience is None else _ROOKIE_AGE + experience
    return age, np.nan if experience is None else experience
