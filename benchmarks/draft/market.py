"""The points that average draft position implies."""

from collections.abc import Mapping

import numpy as np

from analytics.draft.seats import Floats
from analytics.league.nfl import Player

# About as many players as a league drafts.
DRAFTED = 180

# Places are compared as ratios after this is added, over about a factor of two each way.
_HEAD_START, _BANDWIDTH = 8, 0.7
_FEWEST = 5


def market_view(
    players: Mapping[str, Player], projections: Mapping[str, float], adp: Mapping[str, float]
) -> dict[str, float]:
    """Work out the points that ADP implies: what is usual for the position at that pick.

    Nobody without an ADP is put above the last who has one. A position without ADP keeps its
    projections, and one without projections is left out.
    """
    places = _places(players, adp)
    implied = {id_: points for id_, points in projections.items() if id_ in players}
    for ids in _by_position(players, {**implied, **places}):
        priced = sorted(filter(places.__contains__, ids), key=places.__getitem__)
        points = np.array([projections.get(id_, np.nan) for id_ in priced])
        if np.isfinite(points).sum() >= _FEWEST:
            curve = _smoothed(np.log([places[id_] + _HEAD_START for id_ in priced]), points)
            implied.update({id_: min(implied[id_], curve[-1]) for id_ in ids if id_ not in places})
            implied.update(zip(priced, curve.tolist(), strict=True))
    return implied


def _places(players: Mapping[str, Player], adp: Mapping[str, float]) -> dict[str, int]:
    """Rank the players by ADP, from 1."""
    ranked = sorted(adp.keys() & players.keys(), key=lambda id_: (adp[id_], id_))
    return {id_: place for place, id_ in enumerate(ranked, 1)}


def _by_position(players: Mapping[str, Player], chosen: Mapping[str, float]) -> list[list[str]]:
    groups: dict[str, list[str]] = {}
    for id_ in sorted(chosen):
        groups.setdefault(players[id_].position, []).append(id_)
    return list(groups.values())


def _smoothed(x: Floats, y: Floats) -> Floats:
    """Fit a local linear regression at each rising `x`, never rising. `y` may be NaN."""
    gaps, y = (x - x[:, None])[:, np.isfinite(y)], y[np.isfinite(y)]
    weights = np.exp(-((gaps / _BANDWIDTH) ** 2) / 2)
    weights /= weights.sum(axis=1, keepdims=True)
    centre = (weights * gaps).sum(axis=1)
    gaps = gaps - centre[:, None]
    slopes = (weights * gaps) @ y / (weights * gaps**2).sum(axis=1)
    curve: Floats = np.minimum.accumulate(np.maximum(weights @ y - slopes * centre, 0))
    return curve
