"""From the store to what a trade is judged by."""

import threading
from collections.abc import Sequence
from dataclasses import replace

from cachetools import LRUCache, cached

from analytics.league.rules import Rules
from analytics.picks.drafts import next_draft
from analytics.trades.appraise import TradePricing
from analytics.trades.deal import TradeSide
from analytics.trades.faab import faab_rate
from analytics.trades.horizon import later_seasons, season_ahead
from analytics.trades.later import Careers, Ladder, WholeRosters, ladder_of
from bot.snapshot.curves import curves_for, find_curve
from bot.snapshot.keepers import keeper_costs
from bot.snapshot.season import league_state
from bot.snapshot.trade_keepers import keepers_of
from bot.snapshot.view import Snapshot
from storage.store.nfl import NflStore

_LADDER_SEASONS = 3


def present_pricing(snapshot: Snapshot, sides: Sequence[TradeSide] = ()) -> TradePricing:
    """Gather what prices a trade made now: players, and the picks and FAAB of these `sides`."""
    pricing = pricing_of(snapshot, snapshot, next_draft(snapshot.league).season)
    return with_picks_and_faab(snapshot, snapshot, pricing, sides)


def pricing_of(today: Snapshot, then: Snapshot, draft_year: int) -> TradePricing:
    """Gather what prices players at the time of `then`, when the next draft is in `draft_year`.

    Keeper rules, pick curves and the scale of a season's points are not dated: they are `today`'s.
    """
    season, plays = season_ahead(then.league.current)
    state, draft = league_state(then, season), next_draft(today.league)
    rules, year = state.rules, season.year
    keeping = (draft.season, draft.status) == (draft_year, "pre_draft")
    keeping = keeping and keeper_costs(today) is not None
    if not (ahead := later_seasons(rules, draft_year - year, plays=plays, keeping=keeping)):
        return TradePricing(state, plays, None)
    # A trade older than the stored stats borrows today's scale.
    ladder = _ladder(today.nfl, rules, year) or _ladder(today.nfl, rules, today.league.current.year)
    if not ladder:
        return TradePricing(state, plays, None)
    careers = Careers(state.outlooks.values(), state.players, ladder, year, ahead)
    if not keeping:
        return TradePricing(state, plays, WholeRosters(careers, rules.teams * rules.roster_size))
    curve = find_curve(today, draft).curve
    return TradePricing(state, plays, keepers_of(today, careers, curve, today=not then.is_rewound))


def with_picks_and_faab(
    today: Snapshot, then: Snapshot, pricing: TradePricing, sides: Sequence[TradeSide]
) -> TradePricing:
    """Add the pick curves and the worth of FAAB, where a trade's sides hold any."""
    packages = [package for side in sides for package in (side.gives, side.gets)]
    curves = curves_for(today, [pick for package in packages for pick in package.picks])
    rate = None
    if any(package.faab for package in packages):
        rate = faab_rate(then.league.seasons, pricing.state.players)
    return replace(pricing, curves=curves, faab_rate=rate)


def _ladder_key(nfl: NflStore, rules: Rules, year: int) -> tuple[object, ...]:
    return nfl.version("stats", range(year - _LADDER_SEASONS, year)), year, repr(rules)


@cached(LRUCache(16), _ladder_key, threading.Lock())
def _ladder(nfl: NflStore, rules: Rules, year: int) -> Ladder:
    years = range(year - _LADDER_SEASONS, year)
    return ladder_of(rules, years, nfl.stats_of(years), nfl.players())
