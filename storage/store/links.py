"""Which member manages which team, and who is waiting to be let in."""

from dataclasses import dataclass

from storage.store.database import Store


@dataclass(frozen=True)
class Link:
    league: int
    member: str
    member_name: str
    team: int


def links_of(store: Store, league: int) -> list[Link]:
    rows = store.db.query("SELECT * FROM links WHERE league = ? ORDER BY rowid", [league])
    return [Link(**row) for row in rows]


def linked_team(store: Store, league: int, member: str) -> int | None:
    return next((link.team for link in links_of(store, league) if link.member == member), None)


def save_link(store: Store, link: Link) -> None:
    """A member has one team in a league, so this replaces any other link or request of theirs."""
    with store.writing() as db:
        remove_link(store, link.league, link.member)
        db.table("links").insert(vars(link))


def remove_link(store: Store, league: int, member: str) -> None:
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
    """Returns the request's number, which is never used again."""
    with store.writing() as db:
        return int(db.table("link_requests").insert(vars(link), replace=True).last_rowid or 0)


def find_request(store: Store, number: int) -> Link | None:
    rows = store.db.query(
        "SELECT league, member, member_name, team FROM link_requests WHERE id = ?", [number]
    )
    return next((Link(**row) for row in rows), None)


def remove_request(store: Store, number: int) -> None:
    store.db.table("link_requests").delete_where("id = ?", [number])


def remove_requests_for(store: Store, league: int, team: int) -> None:
    """Close every request to co-manage a team."""
    store.db.table("link_requests").delete_where("league = ? AND team = ?", [league, team])
