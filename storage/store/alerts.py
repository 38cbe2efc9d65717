"""Who has asked for which direct messages. An alert holds only while its member has a team."""

from typing import Literal

from storage.store.database import Store
from storage.store.links import Link

Alert = Literal["lineup", "draft"]


def set_alert(store: Store, league: int, member: str, alert: Alert, wanted: bool) -> None:
    """Switch one of a member's alerts on or off."""
    alerts, key = store.db.table("alerts"), {"league": league, "member": member, "alert": alert}
    if wanted:
        alerts.insert(key, ignore=True)
    else:
        alerts.delete_where("league = :league AND member = :member AND alert = :alert", key)


def opted_in(store: Store, alert: Alert, league: int | None = None) -> list[Link]:
    """List the members who want an alert, with their teams, in one league or in all."""
    rows = store.db.query(
        "SELECT links.* FROM alerts JOIN links USING (league, member)"
        " WHERE alert = ? AND league = coalesce(?, league) ORDER BY league, links.rowid",
        [alert, league],
    )
    return [Link(**row) for row in rows]
