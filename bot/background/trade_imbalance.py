"""Weighing a league's past trades in the background, so that no review has to wait."""

from analytics.trades.completed import completed_trades
from bot.app import App
from bot.runtime.runner import Job, Progress
from bot.snapshot.imbalance import COMPARED, imbalances
from bot.snapshot.view import take_snapshot
from storage.store.leagues import LeagueEntry, league_by_id


def start_weighing(app: App, entry: LeagueEntry) -> Job[None]:
    """Queue a job, behind the league's fits, that stores how uneven its latest trades were."""

    def work(progress: Progress) -> None:
        def give_way(step: str, done: float | None = None, /) -> None:
            app.askers.give_way()
            progress(step, done)

        if latest := league_by_id(app.store, entry.id):
            snapshot = take_snapshot(app, latest, progress=give_way)
            imbalances(app.store, snapshot, completed_trades(snapshot.league)[-COMPARED - 1 :])

    return app.jobs.start("fit", ("trade gaps", entry.id), work)
