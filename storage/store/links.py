"""Which member manages which team, and who is waiting to be let in."""

from dataclasses import dataclass

from storage.store.database import Store


@dataclass(frozen=True)
class Link:
    """A member's tie to a team, granted or asked for."""

    league: int
    member: str
    member_name: str
    team: int


def links_of(store: Store, league: int) -> list[Link]:
    """List a league's links, oldest first."""
    rows = store.db.table("links").rows_where("league = ?", [league], order_by="rowid")
    return [Link(**row) for row in rows]


def linked_team(store: Store, league: int, member: str) -> int | None:
    """Return the roster number of a member's team, if they have one."""
    return next((link.team for link in links_of(store, league) if link.member == member), None)


def save_link(store: Store, link: Link) -> None:
    """Link a member to a team, in place of any other link or request of theirs in the league."""
    with store.writing() as db:
        remove_link(store, link.league, link.member)
        db.table("links").insert(vars(link))


def remove_link(store: Store, league: int, member: str) -> None:
    """Delete a member's link and any request of theirs."""
    with store.writing() as db:
        for table in ("links", "link_requests"):
            db.table(table).delete_where("league = ? AND member = ?", [league, member])


def end_link(store: Store, server: str, link: Link) -> None:
    """Unlink a member who is replaced, with their alerts and the private answers kept for them."""
    member = [link.league, link.member]
    with store.writing() as db:
        remove_link(store, link.league, link.member)
        db.table("alerts").delete_where("league = ? AND member = ?", member)
        db.table("outbox").delete_where("league = ? AND member = ? AND sent_at IS NULL", member)
        db.table("shareable").delete_where("server = ? AND member = ?", [server, link.member])


def save_request(store: Store, link: Link) -> int:
    """Store a request to co-manage a team, and return its number, which is never reused."""
    return int(store.db.table("link_requests").insert(vars(link), replace=True).last_rowid or 0)


def find_request(store: Store, number: int) -> Link | None:
    """Find an open request to co-manage by its number."""
    rows = store.db.query(
        "SELECT league, member, member_name, team FROM link_requests WHERE id = ?", [number]
    )
    return next((Link(**row) for row in rows), None)


def remove_request(store: Store, number: int) -> None:
    """Close one request to co-manage."""
    store.db.table("link_requests").delete_where("id = ?", [number])


def remove_requests_for(store: Store, league: int, team: int) -> None:
    """Close every request to co-manage a team."""
    store.db.table("link_requests").delete_where("league = ? AND team = ?", [league, team])
