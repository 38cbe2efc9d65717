"""Alternative rosters against the present ones, on common draws.

moves = [{mine: (*kept, got), theirs: (*left, given)}, ...]      # team id to its new players
gains = points_gained(state, moves)                # screening: only those teams are played
effects = compare(state, moves[:3])                # odds too: the whole league is played
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from analytics.season.certainty import Chance, decided
from analytics.season.odds import KEPT, SIMULATIONS
from analytics.season.play import Float32Array, Replay, SimulatedRoster, present_rosters
from analytics.season.state import SeasonState

# A team's id to all of its players after the move. Other teams stay as they are.
NewRosters = Mapping[int, Sequence[str]]

_KEPT_IN_ALL = 1_000_000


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


@dataclass(frozen=True, eq=False)
class Effect:
    """What a move does to one team."""

    # In a guillotine league, surviving this week.
    playoffs: OddsChange
    title: OddsChange
    # Expected regular-season wins gained, and starters' points gained over all the weeks left.
    wins: float
    points: float
    # The points gained in each of the first simulations, for a histogram.
    point_draws: Float32Array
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
    changed = [
        [SimulatedRoster(team, tuple(players)) for team, players in move.items()] for move in moves
    ]
    return compare_rosters(state, present_rosters(state), changed, simulations, check)


def compare_rosters(
    state: SeasonState,
    present: Sequence[SimulatedRoster],
    moves: Sequence[Sequence[SimulatedRoster]],
    simulations: int,
    check: Callable[[], object] = lambda: None,
) -> list[dict[int, Effect]]:
    """Simulate the season with each move's rosters in place of the `present`, on common draws."""
    standings, teams = state.standings, len(present)
    changed = [roster for move in moves for roster in move]
    if not changed:
        return [{} for _ in moves]
    # Of each changed roster: its team, and its alternative. Alternative 0 is the present.
    team = np.array([state.index[roster.team] for roster in changed])
    alternative = np.repeat(np.arange(len(moves)) + 1, [len(move) for move in moves])
    rows = np.tile(np.arange(teams), (len(moves) + 1, 1))
    rows[alternative, team] = teams + np.arange(len(changed))

    # [playoffs or title, before or after or differing, changed roster]
    counts, gains = np.zeros((2, 3, len(changed))), np.zeros((2, len(changed)))
    kept = np.zeros((len(changed), min(KEPT, _KEPT_IN_ALL // len(changed))), np.float32)
    done = 0
    for chunk in Replay(state, [*present, *changed]).chunks(simulations):
        check()
        found = standings.settle(chunk.scores, rows)
        for count, prize in zip(
            counts, (found.seed < standings.places, found.champion), strict=True
        ):
            before, after = prize[0, team], prize[alternative, team]
            count += [x.sum(axis=1) for x in (before, after, before != after)]
        totals = chunk.scores.sum(axis=1)
        points = totals[teams:] - totals[team]
        wins = (found.half_wins[alternative, team] - found.half_wins[0, team]) / 2
        gains += wins.sum(axis=1), points.sum(axis=1)
        room = kept[:, done : done + points.shape[1]]
        room[:] = points[:, : room.shape[1]]
        done += points.shape[1]

    shares = counts / done
    errors = np.sqrt((shares[:, 2] - (shares[:, 1] - shares[:, 0]) ** 2) / done)
    known = decided(standings)
    effects: list[dict[int, Effect]] = [{} for _ in moves]
    for at, roster in enumerate(changed):
        playoffs, title = (
            OddsChange(
                Chance.of(shares[prize, 0, at], certain[team[at]]),
                Chance.of(shares[prize, 1, at], certain[team[at]]),
                float(errors[prize, at]),
            )
            for prize, certain in enumerate((known.playoffs, known.title))
        )
        more_wins, more_points = (gains[:, at] / done).tolist()
        effects[alternative[at] - 1][roster.team] = Effect(
            playoffs, title, more_wins, more_points, kept[at, :done], done
        )
    return effects
