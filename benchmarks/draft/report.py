"""The agents of "Deriving an Optimal Fantasy Football Draft Strategy" (Haigh, Payette and Van de
Graaf, Stanford CS 221, 2016): its baseline, its oracle, and expectimax with three evaluations.

The report leaves out its search depth and its limits on a roster. Ours are below.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numba import njit

from analytics.draft import kernel
from analytics.draft.kernel import BEST_AT, OPEN, Room
from analytics.draft.room import play, queue_by
from analytics.draft.seats import Flags, Floats, Integers
from benchmarks.draft.seasons import PastSeason

# For QB, RB, WR, TE, K and DEF.
STARTS, MOST = np.array([1, 2, 2, 1, 1, 1]), np.array([4, 8, 8, 3, 3, 3])
_FLEX, _BY_LOG = slice(1, 4), np.array([False, True, True, True, False, False])
_POSITIONS, _ROUNDS = np.arange(6), 16
_DEPTH = 3
# An empty starting slot counts as the fifth best player left at the position.
_STAND_IN = 4
_NO_RANK = 255
_RANDOM_DRAFTS, _EPOCHS = 150, 10
_EPISODES, _BATCH = 2400, 50
# Points are learned in hundreds.
_UNIT = 100

# From a season, rosters and the ranks of the stand-ins to a value for each roster.
Evaluation = Callable[["Table", Integers, Integers], Floats]


def baseline_room(season: PastSeason, points: Floats) -> Room:
    """Everyone takes the most `points` left, starters first."""
    prospects, teams = season.prospects, len(season.board.teams)
    pulls = np.maximum(points, 0) + 1
    allowed = np.arange(MOST.max() + 1) < MOST[:, None]
    return Room(
        prospects.kinds,
        prospects.seats.masks,
        len(prospects.seats.slots),
        queue_by(pulls, prospects.kinds, season.board.eligible),
        pulls,
        np.ones(kernel.NOISE_DRAWS),
        np.tile(allowed, (teams, 1, 1)).astype(float),
        np.full(teams, kernel.STARTERS_FIRST),
        season.board.limits,
    )


@dataclass(frozen=True, eq=False)
class Table:
    """One season's draft against baselines. A roster lists players by round, then OPEN."""

    season: PastSeason

    @cached_property
    def room(self) -> Room:
        return baseline_room(self.season, self.season.projections)

    @cached_property
    def ladders(self) -> list[Integers]:
        return [self.room.queue[self.room.kinds[self.room.queue] == kind] for kind in _POSITIONS]

    @cached_property
    def ranks(self) -> Integers:
        """[player, position]: his projected rank there. The last row is for OPEN."""
        ranks = np.full((len(self.room.kinds) + 1, len(_POSITIONS)), _NO_RANK)
        for kind, ladder in enumerate(self.ladders):
            ranks[ladder, kind] = np.arange(len(ladder))
        return ranks

    @cached_property
    def projected(self) -> Floats:
        """[position, rank]"""
        points = np.zeros((len(_POSITIONS), _NO_RANK + 1))
        for kind, ladder in enumerate(self.ladders):
            points[kind, : len(ladder)] = self.season.projections[ladder] / _UNIT
        return points

    def played(self, drafts: Integers, stop: int | None = None) -> Integers:
        play(self.room, self.season.board.owners, drafts, np.zeros(len(drafts), np.int64), stop)
        return drafts

    def blank(self, count: int) -> Integers:
        return np.tile(self.season.board.picks, (count, 1))

    def counts(self, rosters: Integers) -> Integers:
        return (self.ranks[rosters] < _NO_RANK).sum(axis=1)

    def gone(self, drafts: Integers) -> Integers:
        """[draft, position]. Everyone takes the top of a position, so this is its next rank."""
        kinds = np.append(self.room.kinds, [-1, -1])[drafts]
        return np.column_stack([(kinds == kind).sum(axis=1) for kind in _POSITIONS])

    def depth_chart(self, rosters: Integers, gone: Integers) -> Integers:
        """[roster, position, i]: the rank of its i-th best there, stand-ins included."""
        chart = np.sort(self.ranks[rosters].transpose(0, 2, 1), axis=2)[:, :, : MOST.max()]
        empty = (chart == _NO_RANK) & (np.arange(MOST.max()) < STARTS[:, None])
        return np.where(empty, gone[:, :, None] + _STAND_IN, chart)


def legal(counts: Integers) -> Flags:
    """[roster, position]: under the limit, and leaving picks enough for the starters."""
    after = counts[:, None] + np.eye(len(_POSITIONS), dtype=int)
    flexed = (after - STARTS)[..., _FLEX].max(axis=2) > 0
    lacking = np.maximum(STARTS - after, 0).sum(axis=2) + ~flexed
    return (counts < MOST) & (lacking <= _ROUNDS - after.sum(axis=2))


def _starters(table: Table, chart: Integers, gone: Integers) -> Floats:
    """[roster, slot]: projected points, the flex last."""
    points = table.projected[_POSITIONS[:, None], chart]
    spare = points[:, _POSITIONS, STARTS][:, _FLEX].max(axis=1)
    stand_in = table.projected[_POSITIONS, gone + _STAND_IN][:, _FLEX].max(axis=1)
    starting = points[:, np.arange(MOST.max()) < STARTS[:, None]]
    return np.column_stack([starting, np.where(spare > 0, spare, stand_in)])


def by_projection(table: Table, rosters: Integers, gone: Integers) -> Floats:
    """The starters' projections. The bench only breaks ties."""
    chart = table.depth_chart(rosters, gone)
    bench = table.projected[_POSITIONS[:, None], chart].sum(axis=(1, 2))
    return _starters(table, chart, gone).sum(axis=1) + 1e-6 * bench


@dataclass
class Linear:
    """A roster's final points from the report's features."""

    # [position, rank]: final points, by regression on the final rank.
    from_rank: Floats
    with_rounds: bool
    weights: Floats | None = None

    def features(self, table: Table, rosters: Integers, gone: Integers) -> Floats:
        chart = table.depth_chart(rosters, gone)
        held = np.arange(MOST.max()) < MOST[:, None]
        worst = table.projected[_POSITIONS, STARTS * len(table.season.board.teams) - 1]
        worst = np.append(np.repeat(worst, STARTS), worst[_FLEX].max())
        parts = [
            np.ones(len(rosters)),
            table.projected[_POSITIONS[:, None], chart][:, held],
            self.from_rank[_POSITIONS[:, None], chart][:, held],
            _starters(table, chart, gone) - worst,
        ]
        if self.with_rounds:
            parts.append((table.ranks[rosters] < _NO_RANK).reshape(len(rosters), -1))
        return np.column_stack(parts)

    def __call__(self, table: Table, rosters: Integers, gone: Integers) -> Floats:
        return self.features(table, rosters, gone) @ self.weights


def _points_from_rank(tables: Sequence[Table]) -> Floats:
    curves, ranks = np.zeros((len(_POSITIONS), _NO_RANK + 1)), np.arange(1, _NO_RANK + 1)
    for kind in _POSITIONS:
        finals = [np.sort(t.season.totals[t.ladders[kind]])[::-1] / _UNIT for t in tables]
        x = np.log(ranks) if _BY_LOG[kind] else ranks
        line = np.polyfit(np.concatenate([x[: len(f)] for f in finals]), np.concatenate(finals), 1)
        curves[kind, :-1] = np.maximum(np.polyval(line, x), 0)
    return curves


def random_rosters(table: Table, rng: np.random.Generator) -> Integers:
    """Each team takes any of the top three at any position that it may."""
    owners, drafts = table.season.board.owners, table.blank(_RANDOM_DRAFTS)
    counts = np.zeros((len(table.season.board.teams), len(drafts), len(_POSITIONS)), int)
    for pick, team in enumerate(owners):
        kinds = (rng.random(counts[team].shape) * legal(counts[team])).argmax(axis=1)
        counts[team, np.arange(len(drafts)), kinds] += 1
        drafts[:, pick] = BEST_AT - (rng.integers(3, size=len(drafts)) * len(_POSITIONS) + kinds)
    table.played(drafts)
    rosters = np.concatenate([drafts[:, owners == team] for team in range(len(counts))])
    return rosters[(rosters >= 0).all(axis=1)]


@njit(cache=True, fastmath=True)
def _descend_absolute(features: Floats, targets: Floats, order: Integers) -> Floats:
    weights = np.zeros(features.shape[1])
    for step, row in enumerate(order):
        error = np.sum(features[row] * weights) - targets[row]
        rate = 0.02 / np.sqrt(step + 1)
        weights -= rate * (np.sign(error) * features[row] + 0.01 * weights)
    return weights


@njit(cache=True, fastmath=True)
def _learn_differences(weights: Floats, episodes: Floats, rewards: Floats, rate: float) -> None:
    """TD(0), on [episode, turn, feature]. The only reward comes after the last turn."""
    for episode in range(len(episodes)):
        target = rewards[episode]
        for state in episodes[episode, ::-1]:
            weights -= rate * (np.sum(state * weights) - target) * state
            target = np.sum(state * weights)


def learn_utility(rosters: dict[Table, Integers], rng: np.random.Generator) -> Linear:
    """By SGD on the regularised absolute error, over each season's `random_rosters`."""
    utility = Linear(_points_from_rank([*rosters]), with_rounds=False)
    features = np.concatenate(
        [utility.features(t, each, np.zeros((len(each), 6), int)) for t, each in rosters.items()]
    )
    targets = np.concatenate([t.season.final_points(each) for t, each in rosters.items()])
    order = np.concatenate([rng.permutation(len(targets)) for _ in range(_EPOCHS)])
    utility.weights = _descend_absolute(features, targets / _UNIT, order)
    return utility


def learn_by_play(tables: Sequence[Table], rng: np.random.Generator) -> Linear:
    """By TD learning against baselines, exploring less and less."""
    value = Linear(_points_from_rank(tables), with_rounds=True)
    batches, rows = _EPISODES // _BATCH, np.arange(_BATCH)
    for batch in range(batches):
        table, done = tables[batch % len(tables)], batch / batches
        turns = table.season.board.turns(rng.integers(len(table.season.board.teams)))
        drafts, states = table.blank(_BATCH), []
        for round_, turn in enumerate(turns):
            rosters, gone = table.played(drafts, turn)[:, turns], table.gone(drafts)
            tops = np.column_stack(
                [np.append(own, OPEN)[gone[:, kind]] for kind, own in enumerate(table.ladders)]
            )
            options = np.repeat(rosters[:, None], len(_POSITIONS), axis=1)
            options[:, :, round_] = tops
            after = value.features(table, options.reshape(-1, _ROUNDS), np.repeat(gone, 6, axis=0))
            after = after.reshape(_BATCH, len(_POSITIONS), -1)
            if value.weights is None:
                value.weights = np.zeros(after.shape[2])
            explores = rng.random((_BATCH, 1)) > done
            merit = np.where(explores, rng.random(tops.shape), after @ value.weights)
            kinds = np.where(legal(table.counts(rosters)) & (tops >= 0), merit, -np.inf).argmax(1)
            drafts[:, turn] = tops[rows, kinds]
            states.append(after[rows, kinds])
        rewards = table.season.final_points(drafts[:, turns]) / _UNIT
        _learn_differences(value.weights, np.stack(states, axis=1), rewards, 0.002 * (1 - done))
    return value


def expectimax(table: Table, row: int, evaluate: Evaluation, utility: Evaluation) -> Integers:
    """The whole draft. Baselines are certain, so the expectation has one term."""
    turns, draft = table.season.board.turns(row), table.blank(1)
    for round_, turn in enumerate(turns):
        lines = table.played(draft, turn)
        for ahead in turns[round_ : round_ + _DEPTH]:
            left = table.gone(lines) < [*map(len, table.ladders)]
            parents, kinds = np.nonzero(legal(table.counts(lines[:, turns])) & left)
            lines = lines[parents]
            lines[:, ahead] = BEST_AT - kinds
            table.played(lines, int(next(iter(turns[turns > ahead]), ahead + 1)))
        judge = utility if round_ + _DEPTH >= len(turns) else evaluate
        draft[0, turn] = lines[judge(table, lines[:, turns], table.gone(lines)).argmax(), turn]
    return table.played(draft)[0]


def oracle(table: Table, row: int) -> Integers:
    """A baseline who knows the season's final points."""
    knowing, draft = baseline_room(table.season, table.season.totals), table.blank(1)
    for turn in table.season.board.turns(row):
        table.played(draft, turn)
        play(knowing, table.season.board.owners, draft, np.zeros(1, np.int64), turn + 1)
    return table.played(draft)[0]
