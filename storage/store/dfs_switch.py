"""Whether a server allows daily fantasy. It does until a commissioner says otherwise."""

from storage.store.database import Store


def dfs_is_on(store: Store, server: str) -> bool:
    return store.db.execute("SELECT 1 FROM dfs_off WHERE server = ?", [server]).fetchone() is None


def switch_dfs(store: Store, server: str, *, on: bool) -> None:
    with store.writing() as db:
        db.execute("DELETE FROM dfs_off WHERE server = ?", [server])
        if not on:
            db.execute("INSERT INTO dfs_off VALUES (?)", [server])
