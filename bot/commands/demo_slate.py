"""The demo's daily-fantasy slate, which comes with the demo league."""

from dataclasses import replace

from analytics.errors import InputError
from bot.commands.context import Context
from bot.replies.slate_label import slate_label
from storage.sources.demo.slate import salary_file
from storage.sources.files.salaries import read_salaries
from storage.store import slates
from storage.store.nfl import NflStore


def remember_demo_slate(context: Context) -> None:
    """Give the server the demo's slate for this week. The demo league must be in the store."""
    nfl = NflStore(context.store, "demo")
    calendar = nfl.calendar()
    lines = nfl.projections(calendar.season, calendar.week) if calendar else None
    if calendar is None or lines is None:
        raise InputError(f"Run {context.spell('admin connect', league='demo')} first.")
    games = [game for game in nfl.games(calendar.season) if game.week == calendar.week]
    read = read_salaries("demo.csv", salary_file(nfl.players(), lines, games))
    slate = replace(read.slate, week=(calendar.season, calendar.week), world="demo")
    slates.remember_slate(
        context.store, context.caller.server, slate, slate_label(slate), context.now, None
    )
