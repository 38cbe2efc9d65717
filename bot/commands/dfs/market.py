"""What the other entrants can see of a slate, gathered from the store and the asker's files."""

import numpy as np

from analytics.dfs.market import Market
from analytics.dfs.points import match_projections
from analytics.errors import InputError
from analytics.players.outlook import betting_lines
from analytics.players.scaling import REFERENCE_SCORING
from bot.commands.context import Context
from bot.commands.dfs.pool import Pool
from bot.commands.dfs.slates import Chosen
from bot.reply import File
from storage.sources.files.projections import read_ownership
from storage.store import slates
from storage.store.nfl import NflStore

# Projected ownership should add up to 100% a slot. Vendors leave out the fringe, or round up.
_PLAUSIBLE_TOTAL = (0.5, 1.5)


def build_market(
    context: Context, chosen: Chosen, pool: Pool, ownership: File | None, projections: File | None
) -> Market:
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
    vendor = _vendor(context, chosen, pool, ownership, projections)
    if vendor:
        pool.notes.append("The field's picks are forecast with your projected ownership.")
    injuries = {i: word.title() for i, word in pool.statuses.items() if i not in pool.out}
    return Market(slate, points, lines, last_week, vendor, injuries)


def _vendor(
    context: Context, chosen: Chosen, pool: Pool, ownership: File | None, projections: File | None
) -> dict[int, float]:
    """From a file of its own, a column of the projections, or the asker's earlier upload."""
    store, member, upload = context.store, context.caller.member, ownership or projections
    rows = read_ownership(upload.name, upload.content) if upload else ()
    if ownership and not rows:
        raise InputError(f'{ownership.name} needs a "Name" column and an "Ownership" column.')
    is_new = bool(rows)
    if not rows and chosen.stored:
        rows = slates.load_projections(store, chosen.stored, member, "ownership")
    if not rows:
        return {}
    shares = {i: min(p / 100, 1) for i, p in match_projections(chosen.slate, rows).points.items()}
    total, size = sum(shares.values()), chosen.slate.format.size
    if not _PLAUSIBLE_TOTAL[0] <= total / size <= _PLAUSIBLE_TOTAL[1]:
        problem = f"Your projected ownership adds up to {total:.0%} on this slate, not {size:.0%}."
        if ownership:
            raise InputError(f"{problem} Check that it is for these games.")
        pool.warnings.append(f"{problem} I did not use it.")
        return {}
    if is_new and chosen.stored:
        slates.save_projections(store, chosen.stored, member, rows, context.now, "ownership")
    return shares
