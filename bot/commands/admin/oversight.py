"""/admin role, /admin log and /admin disconnect."""

from datetime import timedelta

from analytics.errors import InputError
from analytics.words import ago, count, listing
from bot.commands.context import Context, Role
from bot.replies.reply import Action, Reply, Table
from storage.store import deputies, leagues, log, shareable

_CONFIRM_WITHIN = timedelta(minutes=5)


def role(context: Context, role: Role | None, remove: bool) -> Reply:
    """Answer /admin role: list the deputies' roles, or add or remove one."""
    store, server = context.store, context.caller.server
    if role is None:
        names = list(deputies.deputy_roles(store, server).values())
        return Reply(f"Deputies: {listing(names)}." if names else "There are no deputies.")
    _refuse_deputies(context, "appoint or dismiss deputies")
    if remove:
        deputies.remove_deputy_role(store, server, role.id)
        said, facts = f"{role.name} can no longer use the admin commands.", []
    elif role.id == server:
        raise InputError("That role is everyone in the server. Choose a smaller one.")
    else:
        deputies.add_deputy_role(store, server, role.id, role.name)
        said = f"{role.name} can now use the admin commands."
        facts = [
            "Discord hides /admin from them until you allow it too: Server Settings, Integrations,"
            f" this bot, /admin, then add {role.name}."
        ]
    for entry in leagues.leagues_of(store, server):
        log.record(store, entry.id, log.LogEntry(context.now, context.caller.name, said))
    return Reply(said, facts=facts)


def show_log(context: Context, count: int) -> Reply:
    """Answer /admin log with the league's latest changes."""
    changes = log.changes(context.store, context.entry.id, count)
    rows = [(f"{each.who}, {ago(context.now - each.at)}:", each.what) for each in changes]
    return Reply(
        f"Changes to {context.entry.name}." if rows else "Nothing has been changed yet.",
        tables=[Table("Newest first", rows)] if rows else [],
        tone="even",
        data={"changes": [vars(change) | {"at": change.at.isoformat()} for change in changes]},
    )


def disconnect(context: Context, confirm: str | None) -> Reply:
    """Answer /admin disconnect: delete the league if confirmed, or else ask."""
    _refuse_deputies(context, "disconnect a league")
    entry = context.entry
    if confirm is not None and confirm.casefold() == entry.name.casefold():
        return _delete(context)
    stakes = (
        f"This deletes {count(len(context.league.seasons), 'stored season')} of {entry.name}, with"
        " its links, rules, posts, verdicts and log. It cannot be undone."
    )
    if confirm is not None or context.caller.in_terminal:
        typed = context.spell("admin disconnect", confirm=entry.name)
        raise InputError(f"{stakes} To go ahead: {typed}")
    ticket = f"{entry.id} {context.caller.member} {context.now.timestamp():.0f}"
    return Reply(
        f"Disconnect {entry.name}?",
        facts=[stakes, f"To keep a copy first, use {context.spell('admin export')}."],
        tone="bad",
        actions=[Action("disconnect", "Delete this league's data", ticket)],
    )


def confirm_disconnect(context: Context, ticket: str) -> Reply:
    """Delete the league, if the admin who asked presses the button in time."""
    league, member, asked = ticket.split()
    _refuse_deputies(context, "disconnect a league")
    if member != context.caller.member:
        raise InputError("Only the one who asked can confirm this.")
    if context.now.timestamp() - int(asked) > _CONFIRM_WITHIN.total_seconds():
        raise InputError("That was a while ago, so I deleted nothing. Run /admin disconnect again.")
    context.turn_to(league)
    return _delete(context)


def _delete(context: Context) -> Reply:
    with context.store.writing():
        leagues.delete_league(context.store, context.entry)
        # An answer that waits to be shared does not say which of the server's leagues it is about.
        shareable.forget(context.store, context.entry.server)
    return Reply(
        f"{context.entry.name} is disconnected, and its data is deleted.",
        notes=["The host's backups keep it until they are replaced: the daily ones last a week."],
    )


def _refuse_deputies(context: Context, action: str) -> None:
    if context.caller.is_deputy:
        raise InputError(f"Only somebody with Manage Server can {action}.")
