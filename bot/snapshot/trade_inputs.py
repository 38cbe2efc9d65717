"""From the store to what a trade is judged by."""

import threading
from collections.abc import Callable, Sequence
from functools import cache

from cachetools import LRUCache, cached

from analytics.league.draft import Draft
from analytics.league.history import Season
from analytics.league.rules import Rules
from analytics.picks.curve import Curve
from analytics.picks.drafts import SEASONS_COUNTED, DraftKind, coming_drafts, kind_of, next_draft
from analytics.picks.history import pick_history
from analytics.picks.priors import prior_curve, shipped_prior
from analytics.season.state import SeasonState, awaits_draft, fresh_season
from analytics.trades.ageing import MOST_AHEAD
from analytics.trades.appraise import Market
from analytics.trades.faab import faab_rate
from analytics.trades.later import Careers, Ladder, Later, WholeRosters, ladder_of
from bot.jobs.fits import FoundCurve, find_curve
from bot.snapshot.keepers import keeper_costs
from bot.snapshot.season import league_state
from bot.snapshot.trade_keepers import keepers_of
from bot.snapshot.view import Snapshot
from storage.store.nfl import NflStore

_LADDER_SEASONS = 3


class Curves:
    """The curves that one answer uses, each found once."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self.found: dict[DraftKind, FoundCurve] = {}

    def __call__(self, draft: Draft) -> Curve:
        kind = kind_of(self._snapshot.league, draft)
        if kind not in self.found:
            self.found[kind] = self._find(draft, kind)
        return self.found[kind].curve

    def _find(self, draft: Draft, kind: DraftKind) -> FoundCurve:
        snapshot, league, nfl = self._snapshot, self._snapshot.league, self._snapshot.nfl
        if (coming := coming_drafts(league).get(kind)) and coming.style != "auction":
            return find_curve(snapshot.app, snapshot.entry, draft, "value", snapshot.progress)
        # No such draft lies ahead, so none is fitted: a past start-up's, for one.
        history = pick_history(league, draft, "value", nfl.stats, nfl.players())
        return FoundCurve(prior_curve(history, shipped_prior("value", kind)))


def present_market(snapshot: Snapshot, curves: Curves | None = None) -> Market:
    league = snapshot.league
    return market_of(
        snapshot, league.seasons, next_draft(league).season, curves or Curves(snapshot)
    )


def season_ahead(season: Season) -> tuple[Season, bool]:
    """The season that a trade made now bears on, and whether these rosters will play it."""
    if season.status == "complete" or season.last_scored_week + 1 >= season.rules.weeks.stop:
        return fresh_season(season, season.year + 1), season.rules.kind == "dynasty"
    if awaits_draft(season):
        return fresh_season(season, season.year), False
    return season, True


def market_of(
    snapshot: Snapshot,
    seasons: Sequence[Season],
    draft_year: int,
    curves: Curves,
    state_then: Callable[[Season], SeasonState] | None = None,
) -> Market:
    """`seasons` end at the moment of the trade, when the next draft is that of `draft_year`.

    Without `state_then`, players are judged by today's knowledge.
    """
    season, plays = season_ahead(seasons[-1])
    state = state_then(season) if state_then else league_state(snapshot, season)
    draft = next_draft(snapshot.league)
    keeping = (draft.season, draft.status) == (draft_year, "pre_draft")
    keeping = keeping and keeper_costs(snapshot) is not None
    careers, rules = _careers(snapshot, state, plays, draft_year, keeping), state.rules
    later: Later | None = None
    if careers and keeping:
        later = keepers_of(snapshot, careers, curves(draft), today=state_then is None)
    elif careers:
        later = WholeRosters(careers, rules.teams * rules.roster_size)
    return Market(state, plays, later, curves, cache(lambda: faab_rate(seasons, state.players)))


def _careers(
    snapshot: Snapshot, state: SeasonState, plays: bool, draft_year: int, keeping: bool
) -> Careers | None:
    rules, year = state.rules, state.season.year
    first = max(draft_year - year, 0)
    if rules.kind == "dynasty":
        # As far ahead as a pick of the next draft is counted.
        ahead = range(int(plays), min(first + SEASONS_COUNTED["rookie"], MOST_AHEAD + 1))
    elif keeping or not plays:
        ahead = range(min(first, 1), min(first, 1) + 1)
    else:
        return None
    # A trade older than the stored stats borrows today's scale.
    today = snapshot.league.current.year
    if not (ladder := _ladder(snapshot.nfl, rules, year) or _ladder(snapshot.nfl, rules, today)):
        return None
    return Careers(state.outlooks.values(), state.players, ladder, year, ahead)


def _ladder_key(nfl: NflStore, rules: Rules, year: int) -> tuple[object, ...]:
    return nfl.version("stats", range(year - _LADDER_SEASONS, year)), year, repr(rules)


@cached(LRUCache(16), _ladder_key, threading.Lock())
def _ladder(nfl: NflStore, rules: Rules, year: int) -> Ladder:
    return ladder_of(rules, range(year - _LADDER_SEASONS, year), nfl.stats, nfl.players())
