"""What a sync needs from a platform. Each one that has a service is a module here."""

import importlib
from collections.abc import Collection, Sequence
from typing import Protocol, cast

from analytics.league.history import Platform, Season
from bot.app import App
from bot.runtime.runner import Progress


class Service(Protocol):
    """The functions of a platform's module."""

    def connect(
        self,
        app: App,
        server: str,
        league_id: str,
        stored: Sequence[Season],
        reread: Collection[int],
        progress: Progress,
    ) -> tuple[Season, ...]:
        """Read the league's seasons, oldest first.

        Settled ones of `stored` are fetched again only if their year is in `reread`.
        """

    def refetch(self, app: App, server: str, season: Season, hurry: bool) -> Season:
        """Fetch a season again. In a hurry, only what can have changed, and with no retries."""

    def find_renewal(self, app: App, server: str, season: Season) -> str | None:
        """Find the id to connect for a later season, or None if there is none yet."""


def service_of(platform: Platform) -> Service:
    """Import a platform's module on first use, so that a command loads no other's parsers."""
    return cast(Service, importlib.import_module(f"{__name__}.{platform}"))
