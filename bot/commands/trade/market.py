"""From the store to what a trade is judged by."""

import threading
from collections.abc import Callable, Sequence
from functools import cache

from cachetools import LRUCache, cached

from analytics.league.draft import Draft
from analytics.league.history import Season
from analytics.league.rules import Rules
from analytics.picks.assets import whole_round
from analytics.picks.curve import Curve
from analytics.picks.drafts import SEASONS_COUNTED, DraftKind, coming_drafts, kind_of, next_draft
from analytics.picks.history import pick_history
from analytics.picks.priors import prior_curve, shipped_prior
from analytics.season.state import SeasonState, fresh_season
from analytics.trades.ageing import MOST_AHEAD
from analytics.trades.appraise import Market
from analytics.trades.faab import faab_rate
from analytics.trades.later import Careers, Keepers, Ladder, Later, WholeRosters, ladder_of
from bot.commands.context import Context
from bot.commands.keepers.rules import confirmed_rules, keeper_costs
from bot.commands.league.state import awaits_draft, league_state
from bot.jobs.fits import FoundCurve, find_curve
from storage.store.nfl import NflStore

_LADDER_SEASONS = 3


class Curves:
    """The curves that one answer uses, each found once."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self.found: dict[DraftKind, FoundCurve] = {}

    def __call__(self, draft: Draft) -> Curve:
        context, kind = self._context, kind_of(self._context.league, draft)
        if kind not in self.found:
            league, nfl, coming = (
                context.league,
                context.nfl,
                coming_drafts(context.league).get(kind),
            )
            if coming and coming.style != "auction":
                app, entry = context.app, context.entry
                self.found[kind] = find_curve(app, entry, draft, "value", context.progress)
            else:
                # No such draft lies ahead, so none is fitted: a past start-up's, for one.
                history = pick_history(league, draft, "value", nfl.stats, nfl.players())
                self.found[kind] = FoundCurve(prior_curve(history, shipped_prior("value", kind)))
        return self.found[kind].curve


def present_market(context: Context, curves: Curves | None = None) -> Market:
    league = context.league
    return market_of(
        context,
        league.seasons,
        next_draft(league).season,
        lambda season: league_state(context, season),
        curves or Curves(context),
    )


def season_ahead(season: Season) -> tuple[Season, bool]:
    """The season that a trade made now bears on, and whether these rosters will play it."""
    if season.status == "complete" or season.last_scored_week + 1 >= season.rules.weeks.stop:
        return fresh_season(season, season.year + 1), season.rules.kind == "dynasty"
    if awaits_draft(season):
        return fresh_season(season, season.year), False
    return season, True


def market_of(
    context: Context,
    seasons: Sequence[Season],
    draft_year: int,
    state_of: Callable[[Season], SeasonState],
    curves: Curves,
) -> Market:
    """`seasons` end at the moment of the trade, when the next draft is that of `draft_year`."""
    season, plays = season_ahead(seasons[-1])
    state = state_of(season)
    later = _later(context, state, plays, draft_year, curves)
    return Market(state, plays, later, curves, cache(lambda: faab_rate(seasons, state.players)))


def _later(
    context: Context, state: SeasonState, plays: bool, draft_year: int, curves: Curves
) -> Later | None:
    rules, year, draft = state.rules, state.season.year, next_draft(context.league)
    keeping = draft.season == draft_year and draft.status == "pre_draft"
    kept, costs = confirmed_rules(context), keeper_costs(context) if keeping else None
    first = max(draft_year - year, 0)
    if rules.kind == "dynasty":
        # As far ahead as a pick of the next draft is counted.
        ahead = range(int(plays), min(first + SEASONS_COUNTED["rookie"], MOST_AHEAD + 1))
    elif costs is not None or not plays:
        ahead = range(min(first, 1), min(first, 1) + 1)
    else:
        return None
    # A trade older than the stored stats borrows today's scale.
    today = context.league.current.year
    if not (ladder := _ladder(context.nfl, rules, year) or _ladder(context.nfl, rules, today)):
        return None
    careers = Careers(state.outlooks.values(), state.players, ladder, year, ahead)
    if kept is None or costs is None:
        return WholeRosters(careers, rules.teams * rules.roster_size)
    prices = {player: whole_round(draft, round_) for player, round_ in costs.items()}
    return Keepers(careers, kept.most, prices, curves(draft))


def _ladder_key(nfl: NflStore, rules: Rules, year: int) -> tuple[object, ...]:
    return nfl.version("stats", range(year - _LADDER_SEASONS, year)), year, repr(rules)


@cached(LRUCache(16), _ladder_key, threading.Lock())
def _ladder(nfl: NflStore, rules: Rules, year: int) -> Ladder:
    return ladder_of(rules, range(year - _LADDER_SEASONS, year), nfl.stats, nfl.players())
