"""Players' levels between one season's end and the next one's projections."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

from analytics.players.outlook import Outlook
from analytics.season.state import SeasonState

# The weight of the dynasty market against last year's scoring. It is set and not fitted.
_MARKET_WEIGHT = 0.5
# The share of his rank's level for a rookie, whose rank is partly for later years, and for another
# who did not play last year.
_ROOKIE_SHARE, _RETURNING_SHARE = 0.65, 0.85
# A position with fewer players in the market's list is not covered by it.
_COVERED = 12


def off_season_outlooks(
    state: SeasonState, market: Mapping[str, float], trust: float
) -> list[Outlook]:
    """Move levels that rest on last year's scoring towards the market, and list those moved.

    The market's nth player at a position has the level of our nth, so rookies and those who
    missed the year count too. Nobody moves once there are projections.
    """
    outlooks = state.outlooks.values()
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
            if outlook.level:
                weight = _MARKET_WEIGHT
            elif state.players[outlook.id].rookie_season in (None, state.season.year):
                weight = _ROOKIE_SHARE
            else:
                weight = _RETURNING_SHARE
            level = outlook.level + trust * weight * (theirs - outlook.level)
            moved.append(replace(outlook, level=level))
    return moved
