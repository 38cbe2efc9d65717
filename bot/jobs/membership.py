"""Stopping and resuming a server's leagues as the bot is removed from it and invited back."""

from collections.abc import Collection

from bot.app import App
from storage.store import leagues, log, silence

_LEFT = "Stopped syncs and posts: I am no longer in the server."
_BACK = "Resumed syncs and posts: I am back in the server."


def note_servers(app: App, joined: Collection[str]) -> None:
    """Silence the leagues of every Discord server but those `joined`, and wake the rest."""
    store = app.store
    with store.writing():
        # The terminal's own leagues belong to no Discord server.
        known = {entry.server for entry in leagues.all_leagues(store) if entry.server.isdecimal()}
        for server in sorted(known | silence.left_servers(store)):
            has_left = server not in joined
            if silence.set_left(store, server, has_left):
                change = log.LogEntry(app.now(), "Front Office", _LEFT if has_left else _BACK)
                for entry in leagues.leagues_of(store, server):
                    log.record(store, entry.id, change)
