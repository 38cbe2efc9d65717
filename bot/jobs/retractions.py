"""Taking back what was derived from things that the platform has undone."""

from analytics.league.history import Season
from storage.sources.replacing import was_rewound
from storage.store import outbox
from storage.store.database import Store
from storage.store.forecasts import delete_forecasts
from storage.store.verdicts import delete_verdict


def retract(store: Store, league: int, old: Season, new: Season) -> None:
    """Drop the verdicts and unsent posts of undone trades, and the forecasts of a reset season."""
    standing = {move.id: move for move in new.transactions}
    for move in old.transactions:
        if move.kind == "trade" and move.id not in standing:
            delete_verdict(store, league, f"{old.year} {move.id}")
            outbox.withdraw(store, league, f"trade {move.id}")
        elif move.kind == "trade" and move.faab != standing[move.id].faab:
            # It was judged without its money.
            delete_verdict(store, league, f"{old.year} {move.id}")
    is_undrafted = was_rewound(old, new) and new.status in ("pre_draft", "drafting")
    if is_undrafted or old.id != new.id:
        delete_forecasts(store, league, old.year)
