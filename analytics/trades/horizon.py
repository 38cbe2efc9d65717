"""Which seasons a trade bears on."""

from analytics.league.history import Season
from analytics.league.rules import Rules
from analytics.picks.drafts import SEASONS_COUNTED
from analytics.season.state import awaits_draft, fresh_season
from analytics.trades.ageing import MOST_AHEAD


def season_ahead(season: Season) -> tuple[Season, bool]:
    """Find the season that a trade made now bears on, and whether these rosters will play it."""
    if season.status == "complete" or season.last_scored_week + 1 >= season.rules.weeks.stop:
        return fresh_season(season, season.year + 1), season.rules.kind == "dynasty"
    if awaits_draft(season):
        return fresh_season(season, season.year), False
    return season, True


def later_seasons(rules: Rules, years_to_draft: int, *, plays: bool, keeping: bool) -> range:
    """List the seasons in which players count by their careers, where 0 is the season ahead.

    `plays` says that the season ahead is simulated, and `keeping` that keepers have known costs.
    """
    first = max(years_to_draft, 0)
    if rules.kind == "dynasty":
        # As far ahead as a pick of the next draft is counted.
        return range(int(plays), min(first + SEASONS_COUNTED["rookie"], MOST_AHEAD + 1))
    if keeping or not plays:
        return range(min(first, 1), min(first, 1) + 1)
    return range(0)
