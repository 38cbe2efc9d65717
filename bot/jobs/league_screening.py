"""Keeping a league's season that fails its checks out of the store, and noting why."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime, timedelta
from functools import partial

from analytics.league.history import Season
from analytics.league.nfl import Player
from bot.app import App
from storage.errors import OddReplyError
from storage.sources.checks.differences import Check, grounds_to_refuse, in_words
from storage.sources.checks.league import season_differences
from storage.store import health
from storage.store.nfl import NflStore


def season_check(season: Season, players: Mapping[str, Player], now: datetime) -> Check[Season]:
    """Return the check for a season. One of long ago may hold players who are no longer listed."""
    return partial(season_differences, players=players if season.year >= now.year - 1 else {})


def screen_season(
    app: App,
    service: str,
    new: Season,
    stored: Season | None,
    league: int | None = None,
    players: Mapping[str, Player] | None = None,
) -> None:
    """Raise OddReplyError if a fetched season must not take the place of the stored one.

    `league` is its id in the store. `players` is the list that came with it, if one did.
    """
    if new == stored:
        return
    now = app.now()
    failure = health.odd_reply(health.failures_of(app.store, league)) if league else None
    refused_for = now - failure.since if failure else timedelta(0)
    check = season_check(new, players or NflStore(app.store).players(), now)
    if differences := grounds_to_refuse(check, new, stored, refused_for):
        raise OddReplyError(service, in_words(f"a {new.year} season", differences))


@contextmanager
def noting_odd_replies(app: App, league: int, *, hurry: bool) -> Iterator[None]:
    """Record whether the sync inside met an odd reply. Its errors pass through.

    A refresh reads only the latest weeks, so it cannot vouch for what a full sync has refused.
    """
    task = health.ODD_REFRESH if hurry else health.ODD_SYNC
    try:
        yield
    except OddReplyError as error:
        health.note_failure(app.store, league, task, "passing", error.finding, app.now())
        raise
    for cleared in {task, health.ODD_REFRESH} & health.failures_of(app.store, league).keys():
        health.clear_failure(app.store, league, cleared)
