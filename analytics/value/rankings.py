"""A league's rankings, in tiers."""

from collections.abc import Sequence

import numpy as np

from analytics.draft.tiers import tiers
from analytics.league.history import League
from analytics.picks.assets import PickAsset, parse_pick, picks_held, whole_round

# Tiers are cut as if a list's best were worth this much, so a week's are as fine as a career's.
_BEST_VALUE = 120.0


def ranking_tiers(values: Sequence[float]) -> list[int]:
    """Number each value's tier from 1, given them best first. Those worth nothing come last."""
    worth = np.array([value for value in values if value > 0])
    found: list[int] = tiers(worth * _BEST_VALUE / worth[0]).tolist() if len(worth) else []
    return found + [max(found, default=0) + 1] * (len(values) - len(found))


def chart_picks(league: League) -> list[PickAsset]:
    """List the picks of a trade chart: known slots, or else rounds, with the first in thirds."""
    picks: list[PickAsset | None] = []
    first_rounds = set[int]()
    for held in (pick for team in league.current.teams for pick in picks_held(league, team.id)):
        if held.number:
            picks.append(PickAsset(held.draft, held.season, held.numbers))
        elif held.round == 1:
            first_rounds.add(held.season)
        else:
            picks.append(whole_round(held.draft, held.round))
    for year in first_rounds:
        picks += [parse_pick(f"{year} {part} 1st", league) for part in ("early", "mid", "late")]
    return sorted({*filter(None, picks)}, key=lambda pick: (pick.season, pick.numbers))
