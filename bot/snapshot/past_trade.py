"""A completed trade, set among what was known when it was made."""

from dataclasses import dataclass, replace

from analytics.season.state import SeasonState
from analytics.trades import past
from analytics.trades.completed import CompletedTrade
from analytics.trades.deal import TradeSide
from analytics.trades.horizon import season_ahead
from analytics.trades.pricing import TradePricing
from analytics.words import listing
from bot.snapshot.past import ending_with, rewound
from bot.snapshot.trade_inputs import pricing_of, with_picks_and_faab
from bot.snapshot.view import Snapshot, once_per_snapshot


@dataclass(frozen=True)
class TradeCase:
    """A trade with everything that a review needs to weigh it."""

    pricing: TradePricing
    year: int
    week: int
    sides: list[TradeSide]
    # What stood in for knowledge that was not kept.
    notes: list[str]
    # Why it cannot be weighed at all.
    obstacle: str = ""


def case_of(snapshot: Snapshot, trade: CompletedTrade, *, may_be_live: bool = True) -> TradeCase:
    """Set a completed trade among the rosters and knowledge of its day.

    A trade that has only just been made is judged by today's news, if it `may_be_live`.
    """
    league, season, move = snapshot.league, trade.season, trade.move
    games = snapshot.nfl.games(season.year)
    week = past.week_of(season, move, games)
    live = may_be_live and season.id == league.current.id
    live = live and past.is_live(move, games, snapshot.now)
    before = past.season_before(season, move, week, live=live)
    ahead, plays = season_ahead(before)
    unseen = past.unseen_projections(ahead, move)
    then = ending_with(snapshot, before) if live else rewound(snapshot, before, unseen, move.time)

    last = _last_pricing(snapshot)
    key = ahead.year, ahead.last_scored_week, plays, live, unseen, move.time.date()
    if key not in last:
        last.clear()
        last[key] = pricing_of(then)
    state, sides = replace(last[key].state, season=ahead), past.sides_of(league, season, move)
    rookies = past.unproven_rookies(season, move, last[key].values)
    pricing = replace(last[key], state=state, rookies=rookies)

    notes = [] if live or not move.adds else [_stood_in(state)]
    if rookies:
        names = listing([state.name(player) for player in rookies], most=3)
        notes.append(f"{names} had no record yet: the pick spent on each stood in.")
    if not live and (rookies or move.picks):
        notes.append("Today's pick curve stood in for that day's.")
    if not (obstacle := _obstacle(trade, sides, state)):
        pricing = with_picks_and_faab(snapshot, then, pricing, sides)
    return TradeCase(pricing, season.year, week, sides, notes, obstacle)


@once_per_snapshot
def _last_pricing(snapshot: Snapshot) -> dict[object, TradePricing]:
    """Hold the last week that was looked back to, so that its trades share the work."""
    return {}


def _obstacle(trade: CompletedTrade, sides: list[TradeSide], state: SeasonState) -> str:
    """Say why a trade cannot be weighed, or return "" if it can."""
    if paid := [trade.season.team(f.receiver).name for f in trade.move.faab if not f.amount]:
        return f"FAAB also went to {listing(paid)}, and the platform does not say how much"
    if any(pick.draft.style == "auction" for side in sides for pick in side.gets.picks):
        return "picks in an auction have no value that I know of"
    if trade.move.adds and not any(outlook.level for outlook in state.outlooks.values()):
        return "I have no stats or projections from before it"
    return ""


def _stood_in(state: SeasonState) -> str:
    """Say what stood in for the projections and news of a trade's day."""
    projected = len(state.from_scoring) < len(state.stand_ins)
    source = "earlier projections and scores" if projected else "earlier scores alone"
    doubt = "" if projected else ", so this is rough"
    return f"That day's projections and injury news were not kept: {source} stood in{doubt}."
