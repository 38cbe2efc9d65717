"""The post on a completed trade."""

from analytics.league.history import Transaction
from analytics.trades.completed import CompletedTrade
from bot.replies.reply import Reply
from bot.replies.trade_review import judge_completed, review_reply
from bot.snapshot.view import Snapshot
from storage.store.database import Store


def review_post(store: Store, snapshot: Snapshot, move: Transaction) -> Reply:
    """Write the review of a completed trade, with the verdict that /trade review shows."""
    seasons = snapshot.league.seasons[::-1]
    made_in = (s for s in seasons if any(each.id == move.id for each in s.transactions))
    trade = CompletedTrade(next(made_in, seasons[0]), move)
    return review_reply(snapshot, judge_completed(store, snapshot, trade))
