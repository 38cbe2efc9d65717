"""/trade review: a neutral reading of a trade, which is stored and never changes."""

from analytics.errors import InputError
from analytics.league.team_names import find_team
from analytics.seeds import fingerprint
from analytics.trades.deal import TradeSide
from analytics.trades.horizon import season_ahead
from analytics.trades.text import parse_package
from bot.commands.context import Context
from bot.commands.trade import votes as trade_votes
from bot.commands.trade.check import names_in
from bot.commands.trade.completed import find_trade
from bot.commands.trade.players import require_a_team, typed_sides, what_ifs
from bot.replies.reply import Reply
from bot.replies.trade_review import judge, judge_completed, review_reply, side_names
from bot.snapshot.past_trade import TradeCase
from bot.snapshot.trade_inputs import present_pricing
from storage.store.verdicts import StoredVerdict, find_verdict

_NAME_THEM = "Name both teams, as proposer and partner."


def review(
    context: Context,
    trade: str | None,
    give: str | None,
    get: str | None,
    proposer: str | None,
    partner: str | None,
    vote: bool,
) -> Reply:
    """Answer /trade review: the verdict on a completed or proposed trade, and a vote if asked."""
    if vote and not context.caller.is_admin:
        raise InputError("Only the commissioner can open a vote. Leave out vote to see the review.")
    if any((give, get, proposer, partner)) and (trade or not (give and get)):
        raise InputError("Choose a completed trade, or type a proposed one with both give and get.")
    context.refresh()
    if give and get:
        verdict = _on_proposal(context, give, get, proposer, partner, needs_teams=vote)
    else:
        verdict = judge_completed(context.store, context.snapshot, find_trade(context, trade))
    if vote:
        trade_votes.open_vote(context, verdict)
    return review_reply(context.snapshot, verdict)


def _on_proposal(
    context: Context, give: str, get: str, first: str | None, second: str | None, needs_teams: bool
) -> StoredVerdict:
    """Find or reach the verdict on a proposed trade.

    Who asks plays no part. The verdict stands for the week, whichever way round it is typed.
    """
    league, names = context.league, names_in(context)
    out, back = (parse_package(text, league, names) for text in (give, get))
    proposer = find_team(league.current.teams, first).id if first else None
    typed = typed_sides(context, out, back, proposer, second)
    if needs_teams and any(side.team is None for side in typed):
        raise InputError(f"For a vote I must know who is trading. {_NAME_THEM}")
    sides = sorted(typed, key=_identity)
    season, plays = season_ahead(league.current)
    week = season.last_scored_week + 1
    topic = f"proposed {fingerprint(season.year, week, plays, [*map(_identity, sides)])}"
    if found := find_verdict(context.store, context.entry.id, topic):
        return found
    pricing = present_pricing(context.snapshot, sides)
    require_a_team(pricing, sides, _NAME_THEM)
    notes = [
        f"A proposal, judged on {context.now.day} {context.now:%B %Y}.",
        *what_ifs(league, pricing, sides, side_names(pricing, sides)),
    ]
    case = TradeCase(pricing, league.current.year, week, sides, notes)
    return judge(context.store, context.snapshot, topic, case)


def _identity(side: TradeSide) -> tuple[object, ...]:
    gives = side.gives
    picks = sorted(pick.label for pick in gives.picks)
    return side.team is None, side.team or 0, sorted(gives.players), picks, gives.faab
