"""The work that the running bot queues whenever a league has changed."""

from bot.app import App
from storage.store.leagues import LeagueEntry


def queue_fits_and_weighing(app: App, entry: LeagueEntry) -> None:
    """Queue the fits that a league lacks, and behind them the weighing of its past trades."""
    # Loading numba with this module would stall the event loop at the start.
    from bot.background.trade_imbalance import start_weighing
    from bot.jobs.fits import start_fits

    start_fits(app, entry)
    start_weighing(app, entry)
