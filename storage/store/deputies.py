"""Roles whose members may use admin commands without Manage Server."""

from storage.store.database import Store


def deputy_roles(store: Store, server: str) -> dict[str, str]:
    """Return the names of a server's deputy roles, by id."""
    rows = store.db.execute("SELECT role, role_name FROM deputy_roles WHERE server = ?", [server])
    return dict(rows.fetchall())


def add_deputy_role(store: Store, server: str, role: str, name: str) -> None:
    """Let a role use the admin commands."""
    store.db.table("deputy_roles").upsert({"server": server, "role": role, "role_name": name})


def remove_deputy_role(store: Store, server: str, role: str) -> None:
    """Take the admin commands from a role."""
    store.db.table("deputy_roles").delete_where("server = ? AND role = ?", [server, role])
