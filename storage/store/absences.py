"""The players who a league's admin says are out, and the week in which each is back."""

from storage.store.database import Store


def absences(store: Store, league: int, season: int, week: int) -> dict[str, int]:
    """Return the week of return of each player who is still out in that week of that season."""
    rows = store.db.execute(
        "SELECT player, back_in_week FROM absences"
        " WHERE league = ? AND season = ? AND back_in_week > ? ORDER BY back_in_week, player",
        (league, season, week),
    )
    return dict(rows)


def set_absence(store: Store, league: int, season: int, player: str, back_in_week: int) -> None:
    """Record that a player is out until a week."""
    row = (league, season, player, back_in_week)
    store.db.execute("REPLACE INTO absences VALUES (?, ?, ?, ?)", row)


def clear_absence(store: Store, league: int, player: str) -> None:
    """Forget what was said of a player."""
    store.db.table("absences").delete_where("league = ? AND player = ?", (league, player))
