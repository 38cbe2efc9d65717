"""Writing fetched seasons to the store, with all that follows from their changes."""

from analytics.errors import InputError
from analytics.league.history import League
from analytics.league.nfl import NflData
from bot.app import App
from bot.jobs.retractions import retract
from bot.jobs.rollover import carry_over
from storage.store import health, leagues
from storage.store.leagues import LeagueEntry
from storage.store.nfl import save_nfl


def replace_league(
    app: App, server: str, league: League, nfl: NflData, updating: LeagueEntry | None = None
) -> LeagueEntry:
    """Store all of a league's seasons, in place of those that were stored."""
    with app.store.writing():
        if updating:
            connected_league(app, updating)
        save_nfl(app.store, nfl, app.now())
        entry = save_seasons(app, server, league, updating, is_whole=True)
        health.note_full_sync(app.store, entry.id, app.now())
        health.clear_failure(app.store, entry.id, health.SEASON)
    app.after_sync(entry)
    return entry


def save_seasons(
    app: App, server: str, league: League, updating: LeagueEntry | None, *, is_whole: bool
) -> LeagueEntry:
    """Save a league's seasons, and follow up on what has changed in them."""
    store, now = app.store, app.now()
    known = leagues.stored_as(store, server, league) or updating
    before = connected_league(app, known).seasons if known else ()
    if known and is_whole:
        leagues.keep_only_years(store, known.id, [season.year for season in league.seasons])
    entry = leagues.save_league(store, server, league, now, known)
    if league.current.open_draft:
        app.open_drafts.add(entry.id)
    else:
        app.open_drafts.discard(entry.id)
    by_year = {season.year: season for season in league.seasons}
    for old in before:
        if old.year in by_year:
            retract(store, entry.id, old, by_year[old.year])
    if before and (is_whole or league.current.id == before[-1].id):
        carry_over(store, entry.id, before[-1], league.current, now)
    return entry


def connected_league(app: App, entry: LeagueEntry) -> League:
    """Load a league as fetched, or raise so that a sync cannot undo /admin disconnect."""
    seasons = leagues.seasons_as_fetched(app.store, entry.id)
    if not seasons:
        raise InputError(f"{entry.name} has been disconnected.")
    return League(entry.platform, seasons)
