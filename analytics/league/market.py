"""What the trade market and the experts think of players, as it was known on some day."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Literal

from analytics.league.scoring import StatLines

RankSource = Literal["DynastyProcess", "Sleeper's dynasty ADP", "Sleeper's ADP", "FantasyPros"]


@dataclass(frozen=True)
class RankList:
    """One published order of players, across positions. Somebody who is not in it is unranked."""

    source: RankSource
    published: date
    # By player id; 1 is the best.
    ranks: Mapping[str, float]


@dataclass(frozen=True)
class Opinions:
    """Everything from outside that bears on value beyond this week. Any part may be missing."""

    # The list for this league's number of quarterbacks.
    dynasty: RankList | None = None
    rest_of_season: RankList | None = None
    # By week, the projections of the weeks after this one.
    later_weeks: Mapping[int, StatLines] = field(default_factory=dict)
    # Stands in for `dynasty`, and for the players whom that lacks, as it often does new rookies.
    dynasty_adp: RankList | None = None
