"""From the store to what a trade is judged by."""

from collections.abc import Sequence
from dataclasses import replace

from analytics.picks.drafts import next_draft
from analytics.trades.deal import TradeSide
from analytics.trades.faab import faab_rate
from analytics.trades.horizon import season_ahead
from analytics.trades.pricing import TradePricing
from bot.snapshot.draft_inputs import keeper_gains
from bot.snapshot.keepers import confirmed_rules, rounds_or_dollars
from bot.snapshot.pick_values import pick_values
from bot.snapshot.values import league_values
from bot.snapshot.view import Snapshot


def present_pricing(snapshot: Snapshot, sides: Sequence[TradeSide] = ()) -> TradePricing:
    """Gather what prices a trade made now: players, and the picks and FAAB of these `sides`."""
    pricing = pricing_of(snapshot)
    if not pricing.plays:
        pricing = replace(pricing, surpluses=_keeper_surpluses(snapshot, sides))
    return with_picks_and_faab(snapshot, snapshot, pricing, sides)


def pricing_of(snapshot: Snapshot) -> TradePricing:
    """Gather what prices players at a snapshot's time."""
    values, (season, plays) = league_values(snapshot), season_ahead(snapshot.league.current)
    keepers = None
    if season.rules.kind == "keeper":
        confirmed = confirmed_rules(snapshot)
        keepers = confirmed.most if confirmed else max(season.rules.keepers, 1)
    return TradePricing(values.state, values, plays, keepers)


def with_picks_and_faab(
    today: Snapshot, then: Snapshot, pricing: TradePricing, sides: Sequence[TradeSide]
) -> TradePricing:
    """Add the values of the picks and FAAB that a trade's sides hold, at the time of `then`."""
    packages = [package for side in sides for package in (side.gives, side.gets)]
    picks = [*pricing.rookies.values(), *(pick for package in packages for pick in package.picks)]
    rate = None
    if any(package.faab for package in packages):
        rate = faab_rate(then.league.seasons, pricing.state.players)
    return replace(pricing, picks=pick_values(today, picks, then), faab_rate=rate)


def _keeper_surpluses(snapshot: Snapshot, sides: Sequence[TradeSide]) -> dict[str, float] | None:
    """Find what the trading teams' players gain as keepers, or None if that is not known."""
    # No team's secret declaration may play a part.
    public, draft = snapshot.public(), next_draft(snapshot.league)
    if draft.status != "pre_draft" or rounds_or_dollars(public, draft) is None:
        return None
    moved = {player for side in sides for player in side.gives.players}
    return {
        player: gain
        for team in snapshot.league.current.teams
        if team.id in (side.team for side in sides) or moved.intersection(team.players)
        for player, gain in keeper_gains(public, team.id, team.players).items()
    }
