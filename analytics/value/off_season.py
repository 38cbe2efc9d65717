"""Players' levels between one season's end and the next one's projections."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import replace

from analytics.players.outlook import Outlook

# The weight of the dynasty market against last year's scoring. It is set and not fitted.
_MARKET_WEIGHT = 0.5
# The share of his rank's level for one who did not play last year: his rank is partly for later.
_UNSEEN_SHARE = 0.8
# A position with fewer players in the market's list is not covered by it.
_COVERED = 12


def off_season_outlooks(
    outlooks: Collection[Outlook], market: Mapping[str, float], trust: float
) -> list[Outlook]:
    """Move levels that rest on last year's scoring towards the market, and list those moved.

    The market's nth player at a position has the level of our nth, so rookies and those who
    missed the year count too. Nobody moves once there are projections.
    """
    if any(outlook.opening or outlook.this_week for outlook in outlooks):
        return []
    listed: dict[str, list[Outlook]] = defaultdict(list)
    for outlook in outlooks:
        if outlook.id in market:
            listed[outlook.position].append(outlook)
    moved = []
    for own in listed.values():
        levels = sorted((outlook.level for outlook in own), reverse=True)
        if len(own) < _COVERED:
            continue
        own.sort(key=lambda outlook: (market[outlook.id], outlook.id))
        for outlook, theirs in zip(own, levels, strict=True):
            weight = trust * (_MARKET_WEIGHT if outlook.level else _UNSEEN_SHARE)
            moved.append(replace(outlook, level=outlook.level + weight * (theirs - outlook.level)))
    return moved
