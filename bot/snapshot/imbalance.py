"""How uneven the league's latest trades were, which a review ranks a trade among."""

from bisect import bisect
from collections.abc import Sequence

from analytics.seeds import fingerprint
from analytics.trades.completed import CompletedTrade
from bot.snapshot.keepers import confirmed_rules
from bot.snapshot.past_trade import case_of
from bot.snapshot.view import Snapshot
from storage.store.database import Store
from storage.store.verdicts import gaps_of, save_gap

# How many of the league's latest other trades a review looks at.
COMPARED = 50


def imbalances(store: Store, snapshot: Snapshot, trades: Sequence[CompletedTrade]) -> list[float]:
    """Find the imbalance in value of each trade that can be weighed.

    Each is worked out once, and stored.
    """
    known, rules = gaps_of(store, snapshot.entry.id), confirmed_rules(snapshot)
    held = sorted([*snapshot.nfl.fetched("stats"), *snapshot.nfl.fetched("projections")])
    gaps = []
    for done, trade in enumerate(trades):
        # New keeper rules, and data that came late, have a trade weighed again.
        earlier = held[: bisect(held, (trade.season.year, trade.move.week))]
        topic = f"{trade.topic} {fingerprint('by value', rules, earlier)}"
        if topic not in known:
            snapshot.progress("Weighing the league's past trades", done / len(trades))
            case, known[topic] = case_of(snapshot, trade, may_be_live=False), None
            if not case.obstacle:
                known[topic] = max(case.pricing.fairness(side).imbalance for side in case.sides)
            save_gap(store, snapshot.entry.id, topic, known[topic])
        gaps.append(known[topic])
    return [gap for gap in gaps if gap is not None]
