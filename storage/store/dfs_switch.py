"""Whether a server allows daily fantasy. It does until a commissioner says otherwise."""

from storage.store.database import Store


def dfs_is_on(store: Store, server: str) -> bool:
    """Tell whether a server allows daily fantasy."""
    return not store.db.table("dfs_off").count_where("server = ?", [server])


def switch_dfs(store: Store, server: str, *, on: bool) -> None:
    """Allow or forbid daily fantasy in a server."""
    if on:
        store.db.table("dfs_off").delete_where("server = ?", [server])
    else:
        store.db.table("dfs_off").insert({"server": server}, ignore=True)
