"""Alternative rosters against the present ones, on common draws.

moves = [{mine: (*kept, got), theirs: (*left, given)}, ...]      # team id to its new players
gains = points_gained(state, moves)                # screening: only those teams are played
effects = compare(state, moves[:3])                # odds too, against a stock of seasons
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from analytics.season.certainty import Chance, decided
from analytics.season.odds import SIMULATIONS, TeamOdds
from analytics.season.play import Float32Array, Replay, SimulatedRoster
from analytics.season.state import SeasonState
from analytics.season.stock import Stock, stock_of
from analytics.seeds import generator_for

# A team's id to all of its players after the move. Other teams stay as they are.
NewRosters = Mapping[int, Sequence[str]]


@dataclass(frozen=True)
class Sampling:
    """How many seasons a comparison plays of the teams that change."""

    least: int
    # It goes on until the standard error of every change in playoff odds is below `error`. The
    # stock of rivals' seasons adds a little that this does not see.
    most: int = 0
    error: float = 0.0
    # Against how many of the rivals' seasons each is settled.
    pairings: int = 1


@dataclass(frozen=True)
class OddsChange:
    """A chance before and after a move."""

    before: Chance
    after: Chance
    # The standard error of the difference.
    error: float

    @property
    def gain(self) -> float:
        """The chance after the move, less the chance before it."""
        return self.after.value - self.before.value

    def starting_at(self, before: Chance) -> "OddsChange":
        """Return the same change from the chance that the league's odds give."""
        return replace(self, before=before, after=before.moved_by(self.gain))

    def ending_at(self, after: Chance) -> "OddsChange":
        """Return the same change, leading to the chance that the league's odds give."""
        return replace(self, before=after.moved_by(-self.gain), after=after)


@dataclass(frozen=True, eq=False)
class Effect:
    """What a move does to one team."""

    # In a guillotine league, surviving this week.
    playoffs: OddsChange
    title: OddsChange
    # Expected regular-season wins gained, and starters' points gained over all the weeks left.
    wins: float
    points: float
    simulations: int


def points_gained(
    state: SeasonState, moves: Sequence[NewRosters], simulations: int = 1_000
) -> list[dict[int, float]]:
    """Simulate the starters' points that each move gains its teams over the weeks left."""
    teams = sorted({team for move in moves for team in move})
    rosters = [SimulatedRoster(team, state.season.team(team).players) for team in teams]
    rosters += [
        SimulatedRoster(team, tuple(players)) for move in moves for team, players in move.items()
    ]
    totals = iter(expected_points(state, rosters, simulations).sum(axis=1).tolist())
    before = {team: next(totals) for team in teams}
    return [{team: next(totals) - before[team] for team in move} for move in moves]


def expected_points(
    state: SeasonState, rosters: Sequence[SimulatedRoster], simulations: int
) -> Float32Array:
    """Simulate the mean score of each roster's starters, as [roster, week]."""
    totals = np.zeros((len(rosters), len(state.weeks)))
    for chunk in Replay(state, rosters).chunks(simulations):
        totals += chunk.scores.sum(axis=2)
    return (totals / simulations).astype(np.float32)


def compare(
    state: SeasonState,
    moves: Sequence[NewRosters],
    simulations: int = SIMULATIONS,
    check: Callable[[], object] = lambda: None,
) -> list[dict[int, Effect]]:
    """Simulate the season with each move, and return its effect on each of its teams.

    `check` is called between chunks, and may raise to stop the work.
    """
    return compare_to_stock(state, stock_of(state, simulations, check), moves, simulations, check)


def compare_to_stock(
    state: SeasonState,
    stock: Stock,
    moves: Sequence[NewRosters],
    simulations: int,
    check: Callable[[], object],
) -> list[dict[int, Effect]]:
    """Do what `compare` does with a stock at hand, on other draws than `points_gained`'s."""
    teams = sorted({team for move in moves for team in move})
    before = [SimulatedRoster(team, state.season.team(team).players) for team in teams]
    changed = [
        [SimulatedRoster(team, tuple(players)) for team, players in move.items()] for move in moves
    ]
    return compare_rosters(state, stock, before, changed, Sampling(simulations), check)


def compare_rosters(
    state: SeasonState,
    stock: Stock,
    before: Sequence[SimulatedRoster],
    moves: Sequence[Sequence[SimulatedRoster]],
    sampling: Sampling,
    check: Callable[[], object] = lambda: None,
    swaps: Sequence[tuple[str, str]] = (),
) -> list[dict[int, Effect]]:
    """Simulate the season with each move's rosters in place of those `before`, on common draws.

    `before` has a roster for each team that a move changes, and the others' seasons come from the
    stock. Where rosters are as they stand, their odds are the stock's. `swaps` are a `Replay`'s.
    """
    standings, teams = state.standings, len(state.season.teams)
    changed = [roster for move in moves for roster in move]
    if not changed:
        return [{} for _ in moves]
    # Of each changed roster: its team, and its alternative. Alternative 0 is the one before.
    team = np.array([state.index[roster.team] for roster in changed])
    alternative = np.repeat(np.arange(len(moves)) + 1, [len(move) for move in moves])
    rows = np.tile(np.arange(teams), (len(moves) + 1, 1))
    rows[alternative, team] = teams + np.arange(len(changed))

    # [playoffs, title or half wins, changed roster]: sums over seasons, each its pairings' mean.
    olds, gains, squares = np.zeros((3, 3, len(changed)))
    points, done = np.zeros(len(changed)), 0
    for scores in _league_scores(state, stock, before, changed, sampling, swaps):
        check()
        found, size = standings.settle(scores, rows), scores.shape[2] // sampling.pairings
        old, new = (
            np.array([found.seed[at] < standings.places, found.champion[at], found.half_wins[at]])
            for at in ((0, team), (alternative, team))
        )
        gain = (new - old).reshape(3, len(changed), -1, size)
        gain = gain.sum(axis=2, dtype=np.int32) / sampling.pairings
        olds += old.sum(axis=2, dtype=np.int32) / sampling.pairings
        gains += gain.sum(axis=2)
        squares += (gain**2).sum(axis=2)
        points += (scores[teams:, :, :size] - scores[team, :, :size]).sum(axis=(1, 2))
        done += size
        errors = np.sqrt(np.maximum(squares / done - (gains / done) ** 2, 0) / done)
        if done >= sampling.least and errors[0].max() < sampling.error:
            break

    known = decided(standings)
    effects: list[dict[int, Effect]] = [{} for _ in moves]
    for at, roster in enumerate(changed):
        changes = [
            OddsChange(
                Chance.of(olds[prize, at] / done, certain[team[at]]),
                Chance.of((olds[prize, at] + gains[prize, at]) / done, certain[team[at]]),
                float(errors[prize, at]),
            )
            for prize, certain in enumerate((known.playoffs, known.title))
        ]
        move = moves[alternative[at] - 1]
        playoffs, title = _in_line(state, changes, stock.odds.of(roster.team), before, move)
        more_wins, more_points = float(gains[2, at] / done / 2), float(points[at] / done)
        effect = Effect(playoffs, title, more_wins, more_points, done)
        effects[alternative[at] - 1][roster.team] = effect
    return effects


def _league_scores(
    state: SeasonState,
    stock: Stock,
    before: Sequence[SimulatedRoster],
    changed: Sequence[SimulatedRoster],
    sampling: Sampling,
    swaps: Sequence[tuple[str, str]],
) -> Iterator[Float32Array]:
    """Yield chunks of [each team and then each changed roster, week, pairing and simulation]."""
    teams, replayed = len(state.season.teams), [state.index[roster.team] for roster in before]
    rivals = [row for row in range(teams) if row not in replayed]
    rows = [*replayed, *range(teams, teams + len(changed))]
    replay, used = Replay(state, [*before, *changed], swaps=swaps), 0
    rng = generator_for(state.season.id, "rivals")
    # The winners of a screening were lucky on its draws, so these are others.
    for chunk in replay.chunks(max(sampling.least, sampling.most), "compared"):
        _, weeks, size = chunk.scores.shape
        scores = np.empty((teams + len(changed), weeks, sampling.pairings, size), np.float32)
        scores[rows] = chunk.scores[:, :, None]
        flat = scores.reshape(len(scores), weeks, -1)
        firsts = [used] * len(rivals)
        used += flat.shape[2]
        if used > stock.seasons:
            # Once the stock is used up, new seasons are made by mixing the rivals' anew.
            firsts = rng.integers(stock.seasons, size=len(rivals)).tolist()
        for rival, first in zip(rivals, firsts, strict=True):
            stock.copy_seasons(rival, first, flat[rival])
        yield flat


def _in_line(
    state: SeasonState,
    changes: Sequence[OddsChange],
    odds: TeamOdds,
    before: Sequence[SimulatedRoster],
    move: Sequence[SimulatedRoster],
) -> Sequence[OddsChange]:
    """Give the league's own odds to whichever alternative has the rosters as they stand."""

    def stand(rosters: Iterable[SimulatedRoster]) -> bool:
        held = state.season.team
        return all(r.fills_this_week and {*r.players} == {*held(r.team).players} for r in rosters)

    pairs = zip(changes, (odds.playoffs, odds.title), strict=True)
    if stand(before):
        return [change.starting_at(chance) for change, chance in pairs]
    if stand({roster.team: roster for roster in (*before, *move)}.values()):
        return [change.ending_at(chance) for change, chance in pairs]
    return changes
