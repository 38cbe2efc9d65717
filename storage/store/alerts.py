"""Who has asked for which direct messages. An alert holds only while its member has a team."""

from typing import Literal

from storage.store.database import Store
from storage.store.links import Link

Alert = Literal["lineup", "draft"]


def set_alert(store: Store, league: int, member: str, alert: Alert, wanted: bool) -> None:
    add = "REPLACE INTO alerts VALUES (?, ?, ?)"
    remove = "DELETE FROM alerts WHERE league = ? AND member = ? AND alert = ?"
    store.db.execute(add if wanted else remove, (league, member, alert))


def opted_in(store: Store, alert: Alert, league: int | None = None) -> list[Link]:
    """The members who want it, each with their team; without `league`, in every league."""
    rows = store.db.query(
        "SELECT links.* FROM alerts JOIN links USING (league, member)"
        " WHERE alert = ? AND league = coalesce(?, league) ORDER BY league, links.rowid",
        [alert, league],
    )
    return [Link(**row) for row in rows]
