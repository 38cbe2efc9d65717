"""Simulating a slate's usual contests in the background, before members ask about them."""

from datetime import timedelta

from analytics.dfs.contest import PRESETS
from analytics.dfs.pool import PlayerPool
from bot.commands.context import Context
from bot.runtime.runner import Progress
from bot.snapshot.dfs import load_market

# It takes about a second, which a stream of questions about many slates must not keep spending.
_AT_MOST_EVERY = timedelta(minutes=5)


def prepare_contests(context: Context, pool: PlayerPool) -> None:
    """Have the running bot simulate a slate's large tournaments and double-ups, for all askers."""
    app, server = context.app, context.caller.server

    def simulate(progress: Progress) -> None:
        # These take long to import, and the terminal's lineups for points need none of them.
        from analytics.dfs.arena import Arena
        from analytics.players.model import shipped_model
        from bot.jobs.ownership import server_crowd

        for preset in ("tournament", "double-up"):
            # Only here, as askers may come to wait for what has begun.
            app.askers.give_way()
            market, crowd = load_market(app.store, pool), server_crowd(app.store, server)
            arena = Arena(market, PRESETS[preset].contest(), 1, crowd, shipped_model())
            arena.prepare(lambda done: progress("Simulating the field", done))

    key = ("contests", server, hash(pool.slate))
    if app.serving and app.jobs.is_due(key, context.now, _AT_MOST_EVERY):
        app.jobs.start("simulate", key, simulate)
