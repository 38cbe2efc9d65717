"""Leagues on Sleeper, where each season has an id of its own."""

from collections.abc import Awaitable, Callable, Collection, Sequence
from typing import TypeVar

from analytics.league.history import Season
from bot.app import App
from bot.runtime.runner import Progress
from storage.sources.sleeper import league
from storage.sources.sleeper.api import Sleeper

T = TypeVar("T")


def connect(
    app: App,
    server: str,
    league_id: str,
    stored: Sequence[Season],
    reread: Collection[int],
    progress: Progress,
) -> tuple[Season, ...]:
    """Read a Sleeper league's seasons, oldest first."""
    by_id = {season.id: season for season in stored}
    return _ask(
        app, lambda sleeper: league.fetch_seasons(sleeper, league_id, by_id, progress, reread)
    )


def refetch(app: App, server: str, season: Season, hurry: bool) -> Season:
    """Fetch one season from Sleeper again."""
    return _ask(app, lambda sleeper: league.refetch_season(sleeper, season), hurry)


def find_renewal(app: App, server: str, season: Season) -> str | None:
    """Find the id of the Sleeper league that follows this season, if there is one."""
    return _ask(app, lambda sleeper: league.find_renewal(sleeper, season))


def _ask(app: App, call: Callable[[Sleeper], Awaitable[T]], hurry: bool = False) -> T:
    return app.network.run(lambda http: call(Sleeper(http, app.settings.sleeper_url, hurry=hurry)))
