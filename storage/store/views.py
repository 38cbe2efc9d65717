"""The rows of the views that docs/store.md describes."""

from typing import Any, Literal

from storage.store.database import Store

View = Literal["teams", "games", "picks", "transactions"]


def view_rows(store: Store, view: View, league: int, columns: str = "*") -> list[dict[str, Any]]:
    """Read one league's rows of a view, in the view's order."""
    return list(store.db.view(view).rows_where("league = ?", [league], select=columns))
