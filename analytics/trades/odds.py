"""What a trade does to the odds, from as few simulated seasons as will do.

Playing rosters is the slow part, and standings are quick. So each season of the trading teams is
settled several times, against other seasons of each rival.
"""

from collections.abc import Callable, Sequence

import numpy as np

from analytics.season.certainty import Chance, decided
from analytics.season.compare import Change, Effect
from analytics.season.odds import KEPT
from analytics.season.play import Floats, Replay, Roster
from analytics.season.state import SeasonState

# The standard error of a change in playoff odds at which simulating stops.
_ERROR = 0.0022
_MOST_SIMULATIONS = 80_000
_PAIRINGS = 8
# Past this many player-weeks, half as many seasons must do for the histogram.
_LARGE = 3_000


def trade_effects(
    state: SeasonState,
    before: Sequence[Roster],
    after: Sequence[Roster],
    check: Callable[[], object],
) -> dict[int, Effect]:
    """`before` has every team's roster, and `after` those of the teams that trade."""
    standings, teams = state.standings, len(before)
    traders = np.array([state.index[roster.team] for roster in after])
    rows = np.tile(np.arange(teams), (2, 1))
    rows[1, traders] = teams + np.arange(len(after))
    rivals = np.setdiff1d(np.arange(teams), traders).tolist()
    # Of each chunk: [playoffs, title or wins, before or after, trader], and the points gained.
    shares, points, done = [], [], 0
    replay = Replay(state, [*before, *after])
    fewest = KEPT // 2 if replay.forecast.means.size > _LARGE else KEPT
    for chunk in replay.chunks(_MOST_SIMULATIONS):
        check()
        found = standings.settle(_paired(chunk.scores, rivals), rows)
        prizes = (found.seed < standings.places, found.champion, found.half_wins / 2)
        shares.append([prize[:, traders].mean(axis=2) for prize in prizes])
        points.append(chunk.scores[teams:].sum(axis=1) - chunk.scores[traders].sum(axis=1))
        done += chunk.scores.shape[2]
        if done >= fewest:
            # Seasons within a chunk now share draws, so only whole chunks tell the error.
            errors = np.diff(shares, axis=2)[:, :, 0].std(axis=0, ddof=1) / len(shares) ** 0.5
            if errors[0].max() < _ERROR:
                break
    means, gained, known = np.mean(shares, axis=0), np.hstack(points), decided(standings)

    def effect(at: int) -> Effect:
        playoffs, title = (
            Change(
                Chance.of(means[prize, 0, at], certain[traders[at]]),
                Chance.of(means[prize, 1, at], certain[traders[at]]),
                float(errors[prize, at]),
            )
            for prize, certain in enumerate((known.playoffs, known.title))
        )
        wins = float(means[2, 1, at] - means[2, 0, at])
        draws = np.resize(gained[at], KEPT)
        return Effect(playoffs, title, wins, float(gained[at].mean()), draws, done)

    return {roster.team: effect(at) for at, roster in enumerate(after)}


def _paired(scores: Floats, rivals: Sequence[int]) -> Floats:
    """The simulations several times over, with each rival's shifted further each time."""
    size = scores.shape[2]
    paired = np.tile(scores, _PAIRINGS)
    for step, rival in enumerate(rivals, 1):
        order = (np.arange(size) + step * np.arange(_PAIRINGS)[:, None]) % size
        paired[rival] = scores[rival][:, order.ravel()]
    return paired
