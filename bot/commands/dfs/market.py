"""What the other entrants can see of a slate, gathered from the store and the asker's files."""

import numpy as np

from analytics.dfs.independent import independent_points
from analytics.dfs.market import Market
from analytics.players.outlook import betting_lines
from analytics.players.scaling import REFERENCE_SCORING
from bot.commands.context import Context
from bot.commands.dfs.pool import Pool, add_ownership
from bot.commands.dfs.slates import Chosen
from bot.replies.reply import File
from storage.store.nfl import NflStore


def build_market(context: Context, chosen: Chosen, pool: Pool, ownership: File | None) -> Market:
    slate = chosen.slate
    points = np.maximum(pool.points, 0.0)
    points[list(pool.out)] = 0
    lines, last_week = {}, {}
    if slate.week:
        nfl, (season, week) = NflStore(context.store, slate.world), slate.week
        lines = betting_lines(nfl.games(season), week)
        if week > 1 and (stats := nfl.stats(season, week - 1)):
            scored = stats.points(REFERENCE_SCORING)
            last_week = {i: scored[p.id] for i, p in pool.known.items() if scored.get(p.id)}
    if ownership:
        add_ownership(context, chosen, ownership, pool)
    vendor = pool.ownership
    if vendor:
        pool.notes.append("The field's picks are forecast with your projected ownership.")
    injuries = {i: word.title() for i, word in pool.statuses.items() if i not in pool.out}
    independent = independent_points(slate, pool.stored, pool.known, pool.out)
    out = frozenset(pool.out)
    return Market(slate, points, lines, last_week, vendor, injuries, independent, out, pool.live)
