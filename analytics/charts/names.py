"""What a chart calls a team."""

from analytics.charts.lettering import drawable
from analytics.league.history import Team


def chart_name(team: Team) -> str:
    """Name a team in letters that the font has: its own name, its manager's, or its number."""
    legible = (name for name in (team.name, *team.managers) if _is_legible(name))
    return next(legible, f"Team {team.id}")


def _is_legible(name: str) -> bool:
    """Say whether the font can draw a name: it may lose an emoji, but not half its letters."""
    shown = drawable(name)
    if shown == name:
        return bool(name)
    return 2 * sum(map(str.isalnum, shown)) > sum(map(str.isalnum, name))
