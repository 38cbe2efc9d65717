"""The name by which members choose a slate."""

from analytics.dfs.slate import Slate
from analytics.dfs.timing import EASTERN
from analytics.words import count


def slate_label(slate: Slate) -> str:
    """Name a slate by its site, format, games and first kickoff."""
    rules, games = slate.format, slate.games
    parts = [f"{rules.site} {rules.name}"]
    if games:
        parts.append("@".join(games[0]) if len(games) == 1 else count(len(games), "game"))
    if slate.world == "demo":
        parts.append("invented demo")
    elif slate.kickoffs:
        first = slate.kickoffs[0].astimezone(EASTERN)
        parts.append(
            f"{first:%a %b} {first.day} {first.year}, {first.hour % 12 or 12}:{first:%M %p} ET"
        )
    return ", ".join(parts)
