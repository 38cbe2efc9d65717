"""Fitting a league's models in the background, and finding the fit to answer from."""

from bot.app import App
from storage.store.leagues import LeagueEntry


def start_fits(app: App, entry: LeagueEntry) -> None:
    """Queue the fits that the league lacks."""
