"""Roles whose members may use admin commands without Manage Server."""

from storage.store.database import Store


def deputy_roles(store: Store, server: str) -> dict[str, str]:
    """Id to name."""
    rows = store.db.execute("SELECT role, role_name FROM deputy_roles WHERE server = ?", [server])
    return dict(rows.fetchall())


def add_deputy_role(store: Store, server: str, role: str, name: str) -> None:
    store.db.execute("REPLACE INTO deputy_roles VALUES (?, ?, ?)", (server, role, name))


def remove_deputy_role(store: Store, server: str, role: str) -> None:
    store.db.table("deputy_roles").delete_where("server = ? AND role = ?", [server, role])
