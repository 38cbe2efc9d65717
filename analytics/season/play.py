"""Playing rosters through the weeks that are left, on common draws."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from analytics.errors import InputError
from analytics.league.slots import SLOT_POSITIONS
from analytics.players.forecast import Forecast
from analytics.players.outlook import Outlook
from analytics.season import starting
from analytics.season.standings import Integers
from analytics.season.state import SeasonState
from analytics.seeds import generator_for

Floats = NDArray[np.float32]

_CHUNK = 240
_CHUNK_CELLS = 1_500_000
_STAND_IN_DRAWS = 4001
# This week's roster is taken as it stands: a free agent only fills what is nearly a hole.
_BAR_THIS_WEEK = 0.5


@dataclass(frozen=True)
class Roster:
    """The players with whom a team plays out the season."""

    team: int
    players: tuple[str, ...]
    # False leaves this week's holes open, to show what filling them is worth.
    fills_this_week: bool = True


def present_rosters(state: SeasonState) -> list[Roster]:
    return [Roster(team.id, team.players) for team in state.season.teams]


@dataclass(frozen=True)
class Chunk:
    # [roster, week, simulation]
    scores: Floats
    # [week, player, simulation], in the order of `Replay.column`. Without points already scored.
    # The next chunk is written over it.
    points: Floats


class Replay:
    """Any number of rosters, of the same team or of different ones, played on the same draws."""

    def __init__(
        self, state: SeasonState, rosters: Sequence[Roster], weeks: int | None = None
    ) -> None:
        if not state.weeks:
            raise InputError(f"The {state.season.year} season is over: no games are left to play.")
        self._state, self._rosters = state, len(rosters)
        self._weeks = len(state.weeks[:weeks])
        so_far, teams = state.so_far, dict.fromkeys(roster.team for roster in rosters)
        wanted = {player for roster in rosters for player in roster.players}
        wanted.update(p for team in teams for p in self._already_playing(team))
        players = [
            player
            for player in sorted(wanted & state.outlooks.keys())
            if (o := state.outlooks[player]).level > 0 or o.this_week or player in so_far.left
        ]
        self.column = {player: column for column, player in enumerate(players)}
        self.forecast = state.forecast(players, self._weeks)
        self._begun = [self.column[player] for player in players if player in so_far.left]
        self._left = np.array([so_far.left[players[c]] for c in self._begun], np.float32)[:, None]
        self._scored = np.array([so_far.scored.get(players[c], 0) for c in self._begun], np.float32)
        self._kinds = {player: self._kind(player) for player in players}

        self._banked = np.zeros(len(rosters), np.float32)
        self._locked = np.zeros((len(rosters), len(players)), np.float32)
        self._tasks: list[tuple[int, ...]] = []
        self._rooms: list[Integers] = []
        self._members: list[tuple[int, int, int]] = []
        self._bars: list[float] = []
        for row, roster in enumerate(rosters):
            self._plan(row, roster)

    def chunks(self, simulations: int) -> Iterator[Chunk]:
        """The same state and players always get the same draws."""
        state = self._state
        rng = generator_for(state.season.id, state.weeks.start, self.forecast.means)
        cells = self._weeks * (len(self.column) + self._rosters)
        most = _CHUNK * max(1, 8 // self._weeks)
        size = max(16, min(most, _CHUNK_CELLS // max(cells, 1) // 16 * 16))
        stand_ins = self._draw_stand_ins(rng, size)
        tasks, members = np.array(self._tasks), np.array(self._members)
        rooms, bars = np.array(self._rooms), np.array(self._bars, np.float32)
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
            if self._tasks:
                starting.start(
                    points, projected, state.rules.best_ball, tasks, rooms, members, bars,
                    stand_ins, int(rng.integers(2**31)), scores,
                )  # fmt: skip
            yield Chunk(scores, points)

    def _shorten_games(self, points: Floats, projected: Floats) -> None:
        """Of a game under way, only the rest is left to chance."""
        hopes, left = projected[self._begun], self._left
        points[self._begun] = left * hopes + np.sqrt(left) * (points[self._begun] - hopes)
        if self._state.rules.best_ball:
            points[self._begun] += self._scored[:, None]
            projected[self._begun] += self._scored[:, None] != 0

    def _already_playing(self, team: int) -> list[str]:
        """Those whose points this week are the team's, whatever moves it makes now."""
        state = self._state
        best_ball = state.rules.best_ball
        counted = state.season.team(team).players if best_ball else state.so_far.starters[team]
        return [player for player in counted if player and player in state.so_far.left]

    def _plan(self, row: int, roster: Roster) -> None:
        state, so_far = self._state, self._state.so_far
        team, slots = state.season.team(roster.team), list(enumerate(state.rules.slots))
        fills = not state.rules.best_ball
        if self._weeks > 1:
            self._add_tasks(row, roster.team, 1, self._weeks, roster.players, slots, fills)
        away = {*team.reserve, *team.taxi}
        movable = [p for p in roster.players if p not in so_far.left and p not in away]
        playing = self._already_playing(team.id)
        if state.rules.best_ball:
            movable += [player for player in playing if player not in away]
        else:
            self._banked[row] = so_far.points.get(team.id, 0.0)
            self._locked[row, [self.column[p] for p in playing if p in self.column]] = 1
            taken = {i for i, player in enumerate(so_far.starters[team.id]) if player in playing}
            slots = [(seat, slot) for seat, slot in slots if seat not in taken]
        fills = fills and so_far.open and roster.fills_this_week
        self._add_tasks(row, team.id, 0, 1, movable, slots, fills)

    def _add_tasks(
        self,
        row: int,
        team: int,
        first_week: int,
        end_week: int,
        players: Sequence[str],
        slots: Sequence[tuple[int, str]],
        fills: bool,
    ) -> None:
        state = self._state
        levels, seats = state.stand_ins, state.index[team] * len(state.rules.slots)
        for number, unit in enumerate(starting.UNITS):
            own = [(seat, slot) for seat, slot in slots if SLOT_POSITIONS[slot][0] in unit]
            first = len(self._members)
            for seat, slot in own if fills else ():
                position = max(SLOT_POSITIONS[slot], key=levels.__getitem__)
                stand_in = -1 - list(levels).index(position)
                self._members.append((stand_in, _bits(unit, (position,)), seats + seat))
                self._bars.append(levels[position] * (1 if first_week else _BAR_THIS_WEEK))
            for player in players if own else ():
                if (kind := self._kinds.get(player)) and kind[0] == number:
                    self._members.append((self.column[player], kind[1], 0))
                    self._bars.append(0.0)
            if len(self._members) - first > starting.MOST_MEMBERS:
                raise InputError("Rosters of over 200 players are more than I can simulate.")
            if len(self._members) > first:
                self._tasks.append((row, first_week, end_week, first, len(self._members)))
                self._rooms.append(_room(unit, tuple(slot for _, slot in own)))

    def _kind(self, player: str) -> tuple[int, int] | None:
        """His unit and his positions in it. A two-way player counts on his main side only."""
        positions = self._state.players[player].positions
        main = next((p for p in positions if p in self._state.stand_ins), None)
        units = enumerate(starting.UNITS)
        return next(((n, _bits(unit, positions)) for n, unit in units if main in unit), None)

    def _draw_stand_ins(self, rng: np.random.Generator, size: int) -> Floats:
        """[position, draw]: single games by free agents, from which each seat takes a run."""
        state = self._state
        outlooks = [Outlook(p, p, None, level, level) for p, level in state.stand_ins.items()]
        forecast = Forecast(state.model, outlooks, [{}], state.rules.scoring)
        points = forecast.draw(_STAND_IN_DRAWS, rng)[0][:, 0].T
        points += (forecast.means[0] - points.mean(axis=1))[:, None]
        return np.ascontiguousarray(np.pad(points, ((0, 0), (0, size)), "wrap"))


def _bits(unit: tuple[str, ...], positions: tuple[str, ...]) -> int:
    return sum(1 << bit for bit, position in enumerate(unit) if position in positions)


@lru_cache(maxsize=256)
def _room(unit: tuple[str, ...], slots: tuple[str, ...]) -> Integers:
    return starting.room_for([_bits(unit, SLOT_POSITIONS[slot]) for slot in slots])
