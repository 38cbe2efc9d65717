"""Which outside opinions can be used on a given day, and how far they are trusted."""

from dataclasses import dataclass, replace
from datetime import date

from analytics.league.market import Opinions, RankList
from analytics.league.scoring import StatLines

# Lists come out weekly. Once one is overdue its weight halves in so many days.
_DAYS_FRESH = 10
_DYNASTY_HALF_LIFE, _SEASON_HALF_LIFE = 90, 10
_LEAST_TRUST = 0.2
# A shorter list of projections is a fragment.
_FULL_LIST = 32


@dataclass(frozen=True)
class Sources:
    """The opinions in use. A list is None if it is missing, too old, or from the future."""

    dynasty: RankList | None
    rest_of_season: RankList | None
    later_weeks: dict[int, StatLines]
    # From 0 to 1, by each list's age.
    dynasty_trust: float
    season_trust: float
    # Whether games have been played since the experts' list came out.
    experts_missed_a_week: bool


def sources_of(opinions: Opinions, weeks: range, today: date | None) -> Sources:
    """Sort out what bears on the `weeks` left to play. Without `today`, lists count as new."""
    markets = [
        market
        for market in (opinions.dynasty, opinions.dynasty_adp)
        if market and _trust(market, today, _DYNASTY_HALF_LIFE)
    ]
    dynasty = None
    if markets:
        dynasty = replace(markets[0], ranks={**markets[-1].ranks, **markets[0].ranks})
    experts = opinions.rest_of_season
    # Until games are played, a list for the season ages as slowly as one for years.
    half_life = _SEASON_HALF_LIFE if weeks.start > 1 else _DYNASTY_HALF_LIFE
    season = _trust(experts, today, half_life) if len(weeks) > 1 else 0.0
    missed_a_week = False
    if experts and today and weeks.start > 1:
        # The NFL's week turns on Tuesday.
        missed_a_week = (today - experts.published).days > (today.weekday() - 1) % 7
    return Sources(
        dynasty=dynasty,
        rest_of_season=experts if season else None,
        later_weeks={
            week: lines
            for week, lines in opinions.later_weeks.items()
            if week in weeks[1:] and len(lines) >= _FULL_LIST
        },
        dynasty_trust=_trust(dynasty, today, _DYNASTY_HALF_LIFE),
        season_trust=season,
        experts_missed_a_week=missed_a_week,
    )


def _trust(ranks: RankList | None, today: date | None, half_life: float) -> float:
    if ranks is None or not ranks.ranks:
        return 0.0
    days = (today - ranks.published).days if today else 0
    trust: float = 0.5 ** (max(days - _DAYS_FRESH, 0) / half_life)
    # A day's grace, for time zones.
    return trust if days >= -1 and trust >= _LEAST_TRUST else 0.0
