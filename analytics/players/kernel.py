"""The compiled loop behind `Forecast.draw`.

Simulations run side by side in lanes, so that every inner loop is one that the compiler turns into
vector instructions. One 64-bit word supplies all of a player-week's chance.
"""

from statistics import NormalDist
from typing import Any

import numpy as np
from numba import njit
from numpy import float32, uint32, uint64
from numpy.typing import NDArray

Singles = NDArray[np.float32]
Indices = NDArray[np.int64]

LANES = 128
NORMALS = np.array([NormalDist().inv_cdf((i + 0.5) / 4096) for i in range(4096)], float32)

_helper = njit(fastmath=True, error_model="numpy", forceinline=True)
_LEAST = float32(0.01)
_FIT, _BRIEF, _LONG = float32(0), float32(1), float32(2)


@_helper
def _word(counter: Any) -> Any:
    """SplitMix64, whose nth output needs no earlier one."""
    word = counter * uint64(0x9E3779B97F4A7C15)
    word = (word ^ (word >> uint64(30))) * uint64(0xBF58476D1CE4E5B9)
    word = (word ^ (word >> uint64(27))) * uint64(0x94D049BB133111EB)
    return word ^ (word >> uint64(31))


@_helper
def _bits(word: Any, start: int, count: int) -> Any:
    return float32(np.int32((word >> uint32(start)) & uint32((1 << count) - 1)))


@_helper
def _jolted(level: Any, variance: Any, half_root: Any, word: Any, start: int) -> Any:
    """The same mean with about `variance * level` more variance, skewed and never negative."""
    # Two six-bit dice have a mean of 63 and a standard deviation of 26.125.
    jolt = (_bits(word, start, 6) + _bits(word, start + 6, 6) - float32(63)) * float32(1 / 26.125)
    # A level too low for so large a jolt gets a smaller one.
    base = max(level - float32(0.25) * variance, float32(0))
    root = np.sqrt(base) + min(half_root, np.sqrt(level)) * jolt
    return root * root


@njit(nogil=True, cache=True, fastmath=True, error_model="numpy")
def play(
    counter: np.uint64,
    normals: Singles,
    tables: Singles,
    score_limit: float,
    kinds: Indices,
    players: Singles,
    chances: Singles,
    weekly: Singles,
    has_game: NDArray[np.bool_],
    shared: tuple[Singles, Indices, Indices],
    own: tuple[Indices, Indices, Singles, Indices],
    points: Singles,
    projected: Singles,
) -> None:
    """Fill `points` and `projected`, [week, player, simulation]. `Forecast` lays out the rest."""
    weeks, count, simulations = points.shape
    if not weeks * count:
        return
    loadings, games, sides = shared
    starts, sources, weights, lucks = own
    factors = loadings.shape[2]
    streams = count + factors * (games.max() + 1)
    low, high = np.empty((streams, LANES), uint32), np.empty((streams, LANES), uint32)
    scores = np.empty((streams, LANES), float32)
    levels, states = np.empty((count, LANES), float32), np.empty((count, LANES), float32)
    scored, expected = np.empty(LANES, float32), np.empty(LANES, float32)
    score, cells = np.empty(LANES, float32), np.empty(LANES, uint32)
    quantiles, grid = tables.reshape(-1), (tables.shape[1], tables.shape[2], score_limit)

    for done in range(0, simulations, LANES):
        for week in range(weeks):
            for stream in range(streams):
                for lane in range(LANES):
                    word = _word(counter + uint64(lane))
                    low[stream, lane], high[stream, lane] = uint32(word), uint32(word >> uint64(32))
                for lane in range(LANES):
                    scores[stream, lane] = normals[low[stream, lane] & uint32(4095)]
                counter += uint64(LANES)

            for p in range(count):
                score[:] = 0
                for entry in range(starts[p], starts[p + 1]):
                    _add(score, weights[entry], scores, sources[entry])
                for factor in range(factors):
                    stream = count + factors * games[week, p] + factor
                    _add(score, loadings[sides[week, p], p, factor], scores, stream)

                level, first, anchor, persistence, stretch = players[p]
                gain, news, matchup = weekly[week, p]
                own_low, own_high = low[lucks[p]], high[lucks[p]]
                if week == 0:
                    levels[p], expected[:] = level, max(first, _LEAST)
                    _begin(states[p], own_high, chances[p])
                else:
                    _fall_and_heal(states[p], own_high, chances[p])
                    _project(expected, levels[p], own_low, matchup)
                kind = kinds[p]
                _look_up(scored, cells, quantiles, grid, kind, expected, score, own_low, stretch)
                _blank(scored, expected, states[p], has_game[week, p])
                _learn(levels[p], scored, expected, own_high, gain, news, anchor, persistence)
                made, hoped = points[week, p, done:], projected[week, p, done:]
                for lane in range(min(LANES, simulations - done)):
                    made[lane], hoped[lane] = scored[lane], expected[lane]


@_helper
def _add(score: Singles, weight: Any, scores: Singles, stream: Any) -> None:
    if weight:
        for lane in range(LANES):
            score[lane] += weight * scores[stream, lane]


@_helper
def _begin(states: Singles, high: Any, chances: Singles) -> None:
    brief, lasting = chances[0], chances[1]
    for lane in range(LANES):
        luck = (_bits(high[lane], 0, 16) + float32(0.5)) * float32(2**-16)
        states[lane] = _LONG if luck < lasting else _BRIEF if luck < lasting + brief else _FIT


@_helper
def _fall_and_heal(states: Singles, high: Any, chances: Singles) -> None:
    onset, long_onset = chances[2], chances[2] * chances[3]
    brief_return, long_return = chances[4], chances[5]
    for lane in range(LANES):
        luck = (_bits(high[lane], 0, 16) + float32(0.5)) * float32(2**-16)
        state = states[lane]
        if_fit = _LONG if luck < long_onset else _BRIEF if luck < onset else _FIT
        heals = brief_return if state == _BRIEF else long_return
        states[lane] = if_fit if state == _FIT else _FIT if luck < heals else state


@_helper
def _project(expected: Singles, levels: Singles, low: Any, matchup: Any) -> None:
    half_root = float32(0.5) * np.sqrt(matchup)
    for lane in range(LANES):
        expected[lane] = max(_jolted(levels[lane], matchup, half_root, low[lane], 12), _LEAST)


@_helper
def _look_up(
    scored: Singles,
    cells: Any,
    quantiles: Singles,
    grid: tuple[int, int, float],
    kind: Any,
    expected: Singles,
    score: Singles,
    low: Any,
    stretch: Any,
) -> None:
    rows, columns, score_limit = grid
    offset, shrink = np.int32(kind * rows * columns), float32(1) / stretch
    for lane in range(LANES):
        mean = expected[lane] * shrink
        # Choosing between neighbouring rows by chance keeps the mean, and the exact zeros.
        row = min(
            mean + (_bits(low[lane], 24, 8) + float32(0.5)) * float32(2**-8), float32(rows - 1)
        )
        column = (score[lane] + float32(score_limit)) * float32(columns / 2 / score_limit)
        column = min(max(column, float32(0)), float32(columns - 1))
        cells[lane] = offset + np.int32(row) * np.int32(columns) + np.int32(column)
        scored[lane] = stretch * max(mean * float32(1 / (rows - 1)), float32(1))
    for lane in range(LANES):
        scored[lane] *= quantiles[cells[lane]]


@_helper
def _blank(scored: Singles, expected: Singles, states: Singles, has_game: Any) -> None:
    for lane in range(LANES):
        plays = float32(has_game & (states[lane] == _FIT))
        scored[lane] *= plays
        expected[lane] *= plays


@_helper
def _learn(
    levels: Singles,
    scored: Singles,
    expected: Singles,
    high: Any,
    gain: Any,
    news: Any,
    anchor: Any,
    persistence: Any,
) -> None:
    half_root = float32(0.5) * np.sqrt(news)
    for lane in range(LANES):
        level = anchor + persistence * (levels[lane] - anchor)
        # A stand-in's one start must not move him so far that the floor at 0 would lift his mean.
        weight = min(float32(2) * level / max(expected[lane], _LEAST), float32(1))
        level = max(level + gain * weight * (scored[lane] - expected[lane]), float32(0))
        levels[lane] = _jolted(level, news, half_root, high[lane], 16)
