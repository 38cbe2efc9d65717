"""Playing a contest against a simulated field: the way in to this part of the package.

arena = Arena(market, contest, entries=20, crowd=shipped_crowd(), model=shipped_model())
lineups = arena.choose("tournament", rng)
arena.judge(lineups, rng).cash_chance

Lineups are chosen by the asker's projections, and judged without them: see `Market.public`.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from threading import Condition
from typing import Literal

import numpy as np
from cachetools import LRUCache, cached

from analytics.cores import side_by_side
from analytics.dfs.contest import Contest, ContestKind
from analytics.dfs.crowd import Crowd
from analytics.dfs.field import FieldSampler, OpponentField
from analytics.dfs.market import Market
from analytics.dfs.ownership import Ownership, forecast_ownership
from analytics.dfs.play import Outcomes, Played, paid_among
from analytics.dfs.portfolio import DoubleUp, MarginalPrize, PaperPortfolio
from analytics.dfs.quadratic import MeanVariance
from analytics.dfs.ranked_fields import RankedFields
from analytics.dfs.scores import forecast_scores, outlooks
from analytics.dfs.slate import Lineup, Wishes
from analytics.dfs.solver import MOST_STEPS, Picker, Solver, most_points
from analytics.errors import InputError
from analytics.players.calibration import Floats
from analytics.players.forecast import Forecast
from analytics.players.model import PlayerModel
from analytics.seeds import fingerprint, generator_for
from analytics.words import count

Method = Literal["simulated", "paper"]
NoEdge = Literal["no independent projections", "single game", "none on record"]
# Hears the share done, and may raise to cancel.
ShareDone = Callable[[float], None]

JUDGED = 10_000
TO_CHOOSE = {"double-up": 6_000, "tournament": 16_000}
# Each field, with its own draw of ownership, meets this many draws of the players' scores.
_A_FIELD = {"double-up": 256, "tournament": 512}
# In a larger contest each sampled opponent stands for several. A cash line needs fewer.
_MOST_SAMPLED = {"double-up": 3000, "tournament": 10_000}
# The paper takes one place for all of a tournament's prizes: here, this share of the way down.
_TOP_SHARE = 0.005
# One recorded contest says too little of single games' fields to trade more than this share of the
# best lineup's points for being different from them.
_MOST_GIVEN_UP = 0.06
# Sound lineups may leave this share of the salary unspent.
_SPARE_SALARY = 0.04
# A full slate's simulations for one kind of contest take about 14 MB.
_SHARED_BYTES = 60 * 2**20


def usual_overlap(size: int) -> int | None:
    """Give the paper's best limit on overlap. A single game has too few good lineups for one."""
    return 6 if size == 9 else None


@dataclass(frozen=True, eq=False)
class Verdict:
    """How a user's lineups fared in fresh simulations of a contest."""

    outcomes: Outcomes
    # The first lineup's points above the cash line, in each simulation.
    margins: Floats
    # An entry's, on average.
    cash_chance: float
    # Why the lineups were granted no edge over the usual entry, if they were not.
    no_edge: NoEdge | None


class Arena:
    """Chooses and judges one user's entries in a contest, against simulated fields."""

    def __init__(
        self, market: Market, contest: Contest, entries: int, crowd: Crowd, model: PlayerModel
    ) -> None:
        if entries >= contest.size:
            raise InputError(
                f"With {count(entries, 'entry', 'entries')} of yours, a field of {contest.size:,}"
                " leaves no opponents. Check the field size."
            )
        self.market, self.contest, self.entries = market, contest, entries
        self._crowd, self._model = crowd, model
        self.trust = crowd.trust[contest.kind]

    @cached_property
    def ownership(self) -> Ownership:
        """The forecast of what the field picks."""
        return forecast_ownership(self.market.as_the_field_sees_it, self._crowd, self.contest.kind)

    @cached_property
    def owned(self) -> Floats:
        """Each player's expected share of the field."""
        return self.market.by_player(self.ownership.expected())

    @cached_property
    def forecast(self) -> Forecast:
        """The players' joint scores."""
        return forecast_scores(self.market, self._model, self.trust, self.owned)

    @cached_property
    def calibrated(self) -> Floats:
        """Expected points by the model of players alone, before any pull towards the market."""
        levels = [outlook.level for outlook in outlooks(self.market, self._model)]
        return self._with_live_scores(self.forecast.availability[0] * levels)

    @property
    def sampled(self) -> int:
        """How many of the opponents a simulation draws."""
        return min(self.contest.size - self.entries, _MOST_SAMPLED[self.contest.kind])

    def play(
        self,
        simulations: int,
        rng: np.random.Generator,
        progress: ShareDone = lambda done: None,
        fields: Sequence[OpponentField] = (),
    ) -> Played:
        """Simulate the contest against the `fields`, or fresh ones with news of their own."""
        opponents = self.contest.size - self.entries
        depth = paid_among(fields[0].size if fields else self.sampled, opponents, self.contest)
        ranked = self._rank(depth, simulations, rng, progress, fields)
        return Played(self.market, self.contest, opponents, ranked)

    def play_as_for_all(self, progress: ShareDone = lambda done: None) -> Played:
        """Play the contest in the simulations that every asker with this market gets.

        They are kept, and serve any contest of the same kind that draws as many opponents.
        """
        opponents, half = self.contest.size - self.entries, self.sampled // 2 + 1
        is_usual = paid_among(self.sampled, opponents, self.contest) <= half
        ranked = self._rank_once(half if is_usual else self.sampled, progress)
        return Played(self.market, self.contest, opponents, ranked)

    def prepare(self, progress: ShareDone) -> None:
        """Work out now what is kept for all who ask about this market and kind of contest."""
        self._on(self.market.public).play_as_for_all(progress)
        forecast_ownership(self.market.as_the_field_sees_it, self._crowd, self.contest.kind)

    def needs_field(self, goal: ContestKind, method: Method | None) -> bool:
        """Tell whether choosing needs a simulated field. In real double-ups it has not helped."""
        is_under_way = bool(self.market.live)
        return method is not None or is_under_way or "tournament" in (goal, self.contest.kind)

    def picker(
        self,
        goal: ContestKind,
        rng: np.random.Generator,
        method: Method | None = None,
        progress: ShareDone = lambda done: None,
        played: Played | None = None,
    ) -> Picker:
        """Make the function that chooses entries for this goal, by this method."""
        if not self.needs_field(goal, method):
            return most_points(self.calibrated)
        played = played or self.play(TO_CHOOSE[goal], rng, progress)
        problem = self.problem(played, goal)
        if goal == "double-up":
            return DoubleUp(played, problem)
        if method == "paper":
            return PaperPortfolio(played, problem)
        return MarginalPrize(played, problem, self.entries, rng)

    def choose(
        self,
        goal: ContestKind,
        rng: np.random.Generator,
        method: Method | None = None,
        played: Played | None = None,
    ) -> list[Lineup]:
        """Choose all the entries, under the usual overlap limit and no other rule."""
        slate, unpicked = self.market.slate, np.flatnonzero(self.market.points <= 0).tolist()
        wishes = Wishes(banned=frozenset(unpicked), overlap=usual_overlap(slate.format.size))
        pick = self.picker(goal, rng, method, played=played)
        return pick(Solver(slate, wishes), self.entries, (), lambda found: None, MOST_STEPS).lineups

    def problem(self, played: Played, goal: ContestKind) -> MeanVariance:
        """State a lineup's lead over the goal's deciding place as a mean and a variance."""
        contest = self.contest
        place = (
            contest.paid if goal == "double-up" or contest.is_flat else _TOP_SHARE * contest.size
        )
        means, spread = (
            self._with_live_scores(self.forecast.means[0]),
            self.market.left_to_play**0.5,
        )
        covariance = self.forecast.covariance() * np.outer(spread, spread)
        problem = MeanVariance(self.market.slate, means, covariance, *played.order_statistic(place))
        if not self.market.slate.format.has_captain:
            return problem
        best = self.market.best_points
        return replace(problem, most_given_up=_MOST_GIVEN_UP * best)

    def judge(
        self,
        lineups: Sequence[Lineup],
        rng: np.random.Generator | None = None,
        progress: ShareDone = lambda done: None,
    ) -> Verdict:
        """Play the lineups in fresh contests that owe nothing to the asker's projections.

        Their lead over the field is cut to what backtests have borne out. Without `rng`, the
        contests are those that every asker gets.
        """

        def play(arena: Arena) -> Played:
            return arena.play(JUDGED, rng, progress) if rng else arena.play_as_for_all(progress)

        market = self.market.public
        played = play(self._on(replace(market, live={}) if market.live else market))
        handicap, is_usual = self._handicap(played, lineups)
        if market.live:
            played, is_usual = play(self._on(market)), False
            handicap *= float(market.left_to_play[np.array(lineups)].mean())
        outcomes = played.outcomes(lineups, handicap)
        if not market.live:
            outcomes = outcomes.with_usual_prizes(self.contest)
        chance = self.contest.cash_chance if is_usual else outcomes.cash_chance
        return Verdict(outcomes, played.margins(lineups[0], handicap), chance, self.no_edge)

    def lead(self, lineups: Sequence[Lineup], rng: np.random.Generator) -> float:
        """Give the points by which `judge` finds the lineups ahead of the field, before its cut."""
        return self._on(self.market.public).play(JUDGED, rng).lead(lineups)

    @property
    def no_edge(self) -> NoEdge | None:
        """Why no lineup can be said to beat the usual entry here, if so."""
        if self.market.independent is None:
            return "no independent projections"
        if self.market.slate.format.has_captain:
            return "single game"
        return None if self.trust.edge else "none on record"

    def _handicap(self, played: Played, lineups: Sequence[Lineup]) -> tuple[float, bool]:
        """The points to take off each lineup, and whether that leaves it just the usual chance."""
        if not self.no_edge:
            return self.trust.handicap(played.lead(lineups)), False
        market, level = played.market, played.levelling_handicap(lineups)
        if market.independent is None:
            # Salaries cannot rank sound lineups, but they do show up absent or very cheap players.
            points = market.points.tolist()
            worth = np.mean([market.slate.points_of(each, points) for each in lineups])
            shortfall = max((1 - _SPARE_SALARY) * market.best_points - float(worth), 0)
            return level + shortfall, not shortfall
        return max(level, 0), level > 0

    def _rank(
        self,
        depth: int,
        simulations: int,
        rng: np.random.Generator,
        progress: ShareDone,
        fields: Sequence[OpponentField] = (),
    ) -> RankedFields:
        market, boosts = self.market, []
        if not fields:
            number = -(-simulations // _A_FIELD[self.contest.kind])
            samplers = FieldSampler(self.ownership, rng).spawn(number)
            shares = [self.ownership.draw(rng) for _ in samplers]
            boosts = [self.trust.crowd * (market.by_player(each) - self.owned) for each in shares]
            fields = []
            for field in side_by_side(
                lambda turn: samplers[turn].draw(self.sampled, shares[turn]), range(number)
            ):
                progress(len(fields) / number / 2)
                fields.append(field)
        return RankedFields(
            market,
            self.forecast,
            fields,
            depth,
            simulations,
            rng,
            lambda done: progress((1 + done) / 2),
            boosts,
        )

    def _grounds(self, depth: int, progress: ShareDone) -> str:
        """A fingerprint of everything that `_rank_once` reads."""
        fits = (self._crowd, self.trust, self._model)
        return fingerprint(self.market.content, self.contest.kind, self.sampled, depth, *fits)

    @cached(LRUCache(_SHARED_BYTES, lambda ranked: ranked.nbytes), _grounds, condition=Condition())
    def _rank_once(self, depth: int, progress: ShareDone) -> RankedFields:
        rng = generator_for(self.market.points, self.contest.kind, "judging")
        return self._rank(depth, JUDGED, rng, progress)

    def _on(self, market: Market) -> "Arena":
        if market is self.market:
            return self
        return Arena(market, self.contest, self.entries, self._crowd, self._model)

    def _with_live_scores(self, means: Floats) -> Floats:
        return self.market.points_so_far + self.market.left_to_play * means
