"""Which season a trade bears on."""

from analytics.league.history import Season
from analytics.season.state import awaits_draft, fresh_season


def season_ahead(season: Season) -> tuple[Season, bool]:
    """Find the season that a trade made now bears on, and whether these rosters will play it."""
    if season.status == "complete" or season.last_scored_week + 1 >= season.rules.weeks.stop:
        return fresh_season(season, season.year + 1), season.rules.kind == "dynasty"
    if awaits_draft(season):
        return fresh_season(season, season.year), False
    return season, True
