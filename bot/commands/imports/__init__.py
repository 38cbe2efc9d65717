"""/admin import, and leagues that come from files."""
