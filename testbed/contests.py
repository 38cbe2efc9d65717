"""Invented markets, and standings as DraftKings exports them."""

from functools import cache
from itertools import zip_longest

import numpy as np

from analytics.dfs.arena import Arena
from analytics.dfs.contest import PRESETS
from analytics.dfs.crowd import shipped_crowd
from analytics.dfs.field import FieldSampler
from analytics.dfs.market import Market
from analytics.dfs.ownership import forecast_ownership
from analytics.players.model import shipped_model
from testbed.slates import averages, invent_slate

HEADER = ["Rank", "EntryId", "EntryName", "TimeRemaining", "Points", "Lineup", ""]
HEADER += ["Player", "Roster Position", "%Drafted", "FPTS"]


@cache
def invent_market(kind="dk-classic", games=4, seed=0):
    slate = invent_slate(kind, games, seed)
    points = np.maximum(averages(slate), 0.5)
    return Market(slate, points, independent=points)


def arena_for(preset, size, entries, market=None):
    contest = PRESETS[preset].contest(size)
    return Arena(market or invent_market(), contest, entries, shipped_crowd(), shipped_model())


def sampler_for(market, kind="tournament", seed=0):
    ownership = forecast_ownership(market, shipped_crowd(), kind)
    return FieldSampler(ownership, np.random.default_rng(seed))


def lineups_of(market, field):
    return [tuple(row) for row in np.repeat(market.person[field.lineups], field.counts, 0).tolist()]


def standings_rows(slate, lineups, scored):
    """Entry n is by `user{n % 7}`."""
    totals = sorted(
        ((round(slate.points_of(row, scored), 2), row) for row in lineups), reverse=True
    )
    left = [
        [n + 1, 500 + n, f"user{n % 7} ({n // 7 + 1}/999)", 0, points, _spelt(slate, row), ""]
        for n, (points, row) in enumerate(totals)
    ]
    owned = np.bincount(np.ravel(lineups), minlength=len(scored)) / len(lineups)
    right = [
        [player.name, player.position, f"{share:.2%}", points]
        for player, share, points in zip(slate.players, owned, scored, strict=True)
        if share
    ]
    return [HEADER, *([*(a or [""] * 7), *(b or [])] for a, b in zip_longest(left, right))]


def _spelt(slate, lineup):
    return " ".join(f"{slot.name} {player.name}" for slot, player in slate.seats(lineup)[::-1])
