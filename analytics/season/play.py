"""Playing rosters through the weeks that are left, on common draws."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from analytics.errors import InputError
from analytics.players.forecast import Forecast
from analytics.players.kernel import LANES
from analytics.season.starting import start
from analytics.season.state import SeasonState
from analytics.season.units import Seating, Units
from analytics.seeds import generator_for

Float32Array = NDArray[np.float32]

_CHUNK = 2 * LANES
_CHUNK_CELLS = 1_500_000
_STAND_IN_DRAWS = 4001


@dataclass(frozen=True)
class SimulatedRoster:
    """The players with whom a team plays out the season."""

    team: int
    players: tuple[str, ...]
    # False leaves this week's holes open, to show what filling them is worth.
    fills_this_week: bool = True
    # Whether it plays in the version of the season in which a replay's `swaps` exchange luck.
    swaps_luck: bool = False


def present_rosters(state: SeasonState) -> list[SimulatedRoster]:
    """List every team's roster as it stands."""
    return [SimulatedRoster(team.id, team.players) for team in state.season.teams]


@dataclass(frozen=True)
class Chunk:
    """The scores of one batch of simulations."""

    # [roster, week, simulation]
    scores: Float32Array
    # [week, player, simulation], in the order of `Replay.column`. Without points already scored.
    # The next chunk is written over it.
    points: Float32Array


class Replay:
    """Any number of rosters, of the same team or of different ones, played on the same draws.

    `swaps` are pairs of players who change places between two alternatives. In one of those each
    has the other's luck, so that the alternatives differ by little but the players' merit.
    """

    def __init__(
        self,
        state: SeasonState,
        rosters: Sequence[SimulatedRoster],
        weeks: int | None = None,
        swaps: Sequence[tuple[str, str]] = (),
    ) -> None:
        if not state.weeks:
            raise InputError(f"The {state.season.year} season is over: no games are left to play.")
        self._state, self._rosters = state, len(rosters)
        self._weeks = len(state.weeks[:weeks])
        so_far, teams = state.so_far, dict.fromkeys(roster.team for roster in rosters)
        wanted = set[str]().union(*(roster.players for roster in rosters))
        wanted.update(p for team in teams for p in self._already_playing(team))
        players = [
            player
            for player in sorted(wanted & state.outlooks.keys())
            if (o := state.outlooks[player]).level > 0 or o.this_week or player in so_far.left
        ]
        self.column = {player: column for column, player in enumerate(players)}
        pairs = [[self.column[p] for p in pair] for pair in swaps if {*pair} <= self.column.keys()]
        twins = {own: other for pair in pairs for own, other in (pair, pair[::-1])}
        outlooks = [state.outlooks[player] for player in players]
        self.forecast = Forecast(
            state.model, outlooks, state.nfl_weeks[: self._weeks], state.rules.scoring, twins
        )
        players = [outlook.id for outlook in self.forecast.outlooks]
        # Twins come last, and so are written over their first versions.
        swapped_column = {player: column for column, player in enumerate(players)}
        self._begun = [column for column, player in enumerate(players) if player in so_far.left]
        self._left = np.array([so_far.left[players[c]] for c in self._begun], np.float32)[:, None]
        self._scored = np.array([so_far.scored.get(players[c], 0) for c in self._begun], np.float32)

        self._banked = np.zeros(len(rosters), np.float32)
        self._locked = np.zeros((len(rosters), len(players)), np.float32)
        self._units = Units(state, players)
        alike: dict[tuple[int, bool, bool], dict[int, tuple[str, ...]]] = defaultdict(dict)
        for row, roster in enumerate(rosters):
            alike[roster.team, roster.fills_this_week, roster.swaps_luck][row] = roster.players
        for (team, fills_this_week, swaps_luck), own in alike.items():
            column = swapped_column if swaps_luck else self.column
            self._plan(team, own, column, fills_this_week=fills_this_week)

    def chunks(self, simulations: int, *seed: object) -> Iterator[Chunk]:
        """Yield the simulations in batches. The same state, players and `seed` draw alike."""
        state = self._state
        rng = generator_for(state.season.id, state.weeks.start, self.forecast.means, *seed)
        cells = self._weeks * (len(self.column) + self._rosters)
        most = _CHUNK * max(1, 8 // self._weeks)
        size = max(LANES, min(most, _CHUNK_CELLS // max(cells, 1) // LANES * LANES))
        stand_ins = self._draw_stand_ins(rng, size)
        units = self._units.arrays()
        shape = self.forecast.means.shape
        # Fresh megabytes for each chunk would cost as much as drawing it.
        space = np.empty((2, self.forecast.means.size * size), np.float32)
        for done in range(0, simulations, size):
            count = min(size, simulations - done)
            points, projected = (
                row[: shape[0] * shape[1] * count].reshape(*shape, count) for row in space
            )
            self.forecast.fill(points, projected, rng)
            scores = np.zeros((self._rosters, self._weeks, points.shape[2]), np.float32)
            if self._begun:
                self._shorten_games(points[0], projected[0])
                scores[:, 0] = self._locked @ points[0]
            scores[:, 0] += self._banked[:, None]
            salt = int(rng.integers(2**31))
            start(points, projected, state.rules.best_ball, *units, stand_ins, salt, scores)
            yield Chunk(scores, points)

    def _shorten_games(self, points: Float32Array, projected: Float32Array) -> None:
        """Leave only the rest of each game under way to chance."""
        hopes, left = projected[self._begun], self._left
        points[self._begun] = left * hopes + np.sqrt(left) * (points[self._begun] - hopes)
        if self._state.rules.best_ball:
            points[self._begun] += self._scored[:, None]
            projected[self._begun] += self._scored[:, None] != 0

    def _already_playing(self, team: int) -> list[str]:
        """List the players whose points this week are the team's, whatever moves it makes now."""
        state = self._state
        best_ball = state.rules.best_ball
        counted = state.season.team(team).players if best_ball else state.so_far.starters[team]
        return [player for player in counted if player and player in state.so_far.left]

    def _plan(
        self,
        team_id: int,
        rosters: Mapping[int, Sequence[str]],
        column: Mapping[str, int],
        *,
        fills_this_week: bool,
    ) -> None:
        """Lay out the open players and seats of a team's rosters, by row, this week and later."""
        state, so_far, rows = self._state, self._state.so_far, list(rosters)
        team, seats = state.season.team(team_id), tuple(range(len(state.rules.slots)))
        fills, playing = not state.rules.best_ball, self._already_playing(team.id)
        held = {p: column[p] for p in set(playing).union(*rosters.values()) if p in column}
        if self._weeks > 1:
            self._units.add(Seating(team.id, range(1, self._weeks), seats, fills), rosters, held)
        able = {p: at for p, at in held.items() if p not in team.reserve and p not in team.taxi}
        if state.rules.best_ball:
            rosters = {
                row: [*(p for p in players if p not in so_far.left), *playing]
                for row, players in rosters.items()
            }
        else:
            able = {player: at for player, at in able.items() if player not in so_far.left}
            self._banked[rows] = so_far.points.get(team.id, 0.0)
            self._locked[np.ix_(rows, [held[p] for p in playing if p in held])] = 1
            taken = {i for i, player in enumerate(so_far.starters[team.id]) if player in playing}
            seats = tuple(seat for seat in seats if seat not in taken)
        fills = fills and team.id in state.can_fill_holes and fills_this_week
        self._units.add(Seating(team.id, range(1), seats, fills), rosters, able)

    def _draw_stand_ins(self, rng: np.random.Generator, size: int) -> Float32Array:
        """Draw single games by free agents, [position, draw], of which each seat takes a run."""
        forecast = self._state.stand_in_forecast
        points = forecast.draw(_STAND_IN_DRAWS, rng)[0][:, 0].T
        points += (forecast.means[0] - points.mean(axis=1))[:, None]
        return np.ascontiguousarray(np.pad(points, ((0, 0), (0, size)), "wrap"))
