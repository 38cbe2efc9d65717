"""Leagues on ESPN, and the one place that decides whether a request carries the host's cookies."""

from collections.abc import Awaitable, Callable, Collection, Sequence
from datetime import timedelta
from functools import partial
from typing import TypeVar

from pydantic import SecretStr

from analytics.errors import InputError
from analytics.league.history import Season
from analytics.league.nfl import NflData
from bot.app import App
from bot.jobs.nfl_sync import update_nfl
from bot.jobs.screening import Screen
from bot.runtime.runner import Progress
from bot.settings import Settings
from storage.errors import LastingError
from storage.sources import nflverse
from storage.sources.calls import RefusedError
from storage.sources.checks.nfl import crosswalk_differences
from storage.sources.espn import league
from storage.sources.espn.api import SIGN_IN_NEEDED, Espn
from storage.sources.espn.players import Directory
from storage.store.feed_faults import FeedPart
from storage.store.nfl import NflStore, save_nfl

T = TypeVar("T")

_CROSSWALK_LASTS = timedelta(days=1)


def connect(
    app: App,
    server: str,
    league_id: str,
    stored: Sequence[Season],
    reread: Collection[int],
    progress: Progress,
) -> tuple[Season, ...]:
    """Read an ESPN league's seasons, oldest first."""
    progress("Looking for the league on ESPN")
    league_id = league.league_id_of(stored[-1]) if stored else league_id
    years = (stored[-1].year if stored else league.FIRST_SEASON, app.now().year)
    newest = _ask(app, server, league_id, lambda espn: league.find_newest(espn, *years))
    if newest.settings is None:
        if newest.private:
            raise InputError(_sign_in_advice(app.settings, server, league_id))
        raise InputError(f"ESPN has no football league {league_id}. Check the id and try again.")
    progress("Reading the list of players")
    directory = _directory(app, hurry=False)
    return _ask(
        app,
        server,
        league_id,
        lambda espn: league.fetch_seasons(espn, directory, newest, stored, progress, reread),
    )


def refetch(app: App, server: str, season: Season, hurry: bool) -> Season:
    """Fetch one season from ESPN again."""
    league_id, directory = league.league_id_of(season), _directory(app, hurry)
    return _ask(
        app, server, league_id, lambda espn: league.refetch_season(espn, directory, season), hurry
    )


def find_renewal(app: App, server: str, season: Season) -> str | None:
    """Return the league's id once ESPN has a later season of it, or else None."""
    league_id, years = league.league_id_of(season), (season.year + 1, app.now().year)
    newest = _ask(app, server, league_id, lambda espn: league.find_newest(espn, *years))
    if newest.settings is None and set(newest.private).difference(season.withheld):
        raise LastingError(_sign_in_advice(app.settings, server, league_id))
    return league_id if newest.settings else None


def _directory(app: App, hurry: bool) -> Directory:
    """Build the lookup from ESPN's players to Sleeper's, which must be stored first."""
    nfl = NflStore(app.store)
    if not hurry:
        update_nfl(app, ())
        fetched = nfl.last_fetched("crosswalk")
        if fetched is None or app.now() - fetched >= _CROSSWALK_LASTS:
            _update_crosswalk(app, nfl)
    return Directory(nfl.players(), nfl.crosswalk())


def _update_crosswalk(app: App, nfl: NflStore) -> None:
    """Fetch the map from ESPN's ids to Sleeper's, and store it if it passes its checks."""
    screen, part, base = Screen(app), FeedPart("crosswalk"), app.settings.nflverse_url
    found = app.network.run(lambda http: screen.read(part, nflverse.fetch_crosswalk(http, base)))
    check = partial(crosswalk_differences, players=nfl.players())
    if found is not None and screen.admits(part, check, found, nfl.crosswalk() or None):
        save_nfl(app.store, NflData(crosswalk=found), app.now())
    screen.record()


def _ask(
    app: App, server: str, league_id: str, call: Callable[[Espn], Awaitable[T]], hurry: bool = False
) -> T:
    """Make a call to ESPN for a league, turning a demand to sign in into advice."""
    base, cookie = app.settings.espn_url, _cookie(app.settings, server, league_id)
    try:
        return app.network.run(lambda http: call(Espn(http, league_id, base, cookie, hurry=hurry)))
    except RefusedError as error:
        if error.status in SIGN_IN_NEEDED:
            raise LastingError(_sign_in_advice(app.settings, server, league_id)) from error
        raise


def _cookie(settings: Settings, server: str, league_id: str) -> SecretStr | None:
    """Build the host's cookie header, only for the server and league that it was set for."""
    named = (settings.espn_server, str(settings.espn_league)) == (server, league_id)
    if not (named and settings.espn_s2 and settings.espn_swid):
        return None
    swid = settings.espn_swid.get_secret_value()
    # ESPN wants the braces, which are easily missed when copying.
    swid = f"{{{swid}}}" if swid[0].isalnum() else swid
    return SecretStr(f"espn_s2={settings.espn_s2.get_secret_value()}; SWID={swid}")


def _sign_in_advice(settings: Settings, server: str, league_id: str) -> str:
    if _cookie(settings, server, league_id):
        return (
            f"ESPN turned down the cookies for league {league_id}: they have expired, or their"
            " account is not in the league. The bot's host can copy fresh ones into"
            " FRONTOFFICE_ESPN_S2 and FRONTOFFICE_ESPN_SWID, and restart it."
        )
    return (
        f"ESPN league {league_id} is private. Its commissioner can make it viewable to the public"
        f" in ESPN's basic settings. Or the bot's host can set FRONTOFFICE_ESPN_LEAGUE={league_id},"
        f" FRONTOFFICE_ESPN_SERVER={server} and two cookies, as docs/espn.md shows."
        " Never post the cookies in Discord."
    )
