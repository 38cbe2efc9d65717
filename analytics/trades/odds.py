"""What a trade does to the odds, from as few simulated seasons as will do.

Playing rosters is the slow part, and standings are quick. So each season of the trading teams is
settled several times, against a stock of each rival's seasons that is played only once.
"""

from collections.abc import Callable, Sequence

import numpy as np

from analytics.season.certainty import Chance, decided
from analytics.season.compare import Effect, OddsChange
from analytics.season.odds import KEPT
from analytics.season.play import Float32Array, Replay, SimulatedRoster
from analytics.season.state import SeasonState
from analytics.seeds import generator_for

# The standard error of a change in playoff odds at which simulating stops. The stock of rivals'
# seasons adds a little that this does not see.
_ERROR = 0.002
_MOST_SIMULATIONS = 80_000
_PAIRINGS = 8
# Any one rival's luck hardly bears on what a trade changes, so deep rosters and a long season
# can make do with fewer of its seasons: as many as fit in so many player-weeks.
_RIVAL_SEASONS, _RIVAL_WORK = (4_000, 10_000), 24_000_000


def trade_effects(
    state: SeasonState,
    before: Sequence[SimulatedRoster],
    after: Sequence[SimulatedRoster],
    check: Callable[[], object],
) -> dict[int, Effect]:
    """Simulate what a trade does to each trading team's points and odds.

    `before` has every team's roster, and `after` those of the teams that trade.
    """
    standings, teams = state.standings, len(before)
    traders = np.array([state.index[roster.team] for roster in after])
    rows = np.tile(np.arange(teams), (2, 1))
    rows[1, traders] = teams + np.arange(len(after))
    rivals = np.setdiff1d(np.arange(teams), traders).tolist()
    stock = _seasons_of(state, [before[rival] for rival in rivals], check)
    rng = generator_for(state.season.id, "rivals")
    # Of each chunk: [playoffs, title or wins, before or after, trader], and the points gained.
    shares, points, done = [], [], 0
    for chunk in Replay(state, [*(before[at] for at in traders), *after]).chunks(_MOST_SIMULATIONS):
        check()
        _, weeks, size = chunk.scores.shape
        scores = np.empty((teams + len(after), weeks, size * _PAIRINGS), np.float32)
        scores[rows[:, traders].ravel()] = np.tile(chunk.scores, _PAIRINGS)
        for rival, seasons in zip(rivals, stock, strict=True):
            order = rng.integers(seasons.shape[1]) + np.arange(size * _PAIRINGS)
            seasons.take(order, axis=1, mode="wrap", out=scores[rival])
        found = standings.settle(scores, rows)
        prizes = (found.seed < standings.places, found.champion, found.half_wins / 2)
        shares.append([prize[:, traders].mean(axis=2) for prize in prizes])
        old, new = np.split(chunk.scores.sum(axis=1), 2)
        points.append(new - old)
        done += size
        if done >= KEPT:
            # Seasons within a chunk share draws, so only whole chunks tell the error.
            errors = np.diff(shares, axis=2)[:, :, 0].std(axis=0, ddof=1) / len(shares) ** 0.5
            if errors[0].max() < _ERROR:
                break
    means, gained, known = np.mean(shares, axis=0), np.hstack(points), decided(standings)

    def effect(at: int) -> Effect:
        playoffs, title = (
            OddsChange(
                Chance.of(means[prize, 0, at], certain[traders[at]]),
                Chance.of(means[prize, 1, at], certain[traders[at]]),
                float(errors[prize, at]),
            )
            for prize, certain in enumerate((known.playoffs, known.title))
        )
        wins = float(means[2, 1, at] - means[2, 0, at])
        # Not all that were played: a trade and its undoing may stop at different counts.
        draws = gained[at, :KEPT]
        return Effect(playoffs, title, wins, float(draws.mean()), draws, done)

    return {roster.team: effect(at) for at, roster in enumerate(after)}


def _seasons_of(
    state: SeasonState, rosters: Sequence[SimulatedRoster], check: Callable[[], object]
) -> list[Float32Array]:
    """Simulate each roster's scores: [week, simulation]."""
    if not rosters:
        return []
    replay, chunks = Replay(state, rosters), []
    affordable = _RIVAL_WORK // max(replay.forecast.means.size, 1)
    for chunk in replay.chunks(int(np.clip(affordable, *_RIVAL_SEASONS))):
        check()
        chunks.append(chunk.scores)
    return list(np.concatenate(chunks, axis=2))
