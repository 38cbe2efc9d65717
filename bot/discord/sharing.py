"""The Share button: the asker shows a private answer to the channel."""

import logging
import sqlite3
from dataclasses import replace

from analytics.errors import InputError
from bot.commands.catalog.types import Audience, Button
from bot.commands.context import Context
from bot.replies.packing import pack, unpack
from bot.replies.reply import Action, Reply
from storage.store import shareable

BUTTON = Button(".share", f"{__name__}:share", audience=Audience.CHANNEL, once=True)

log = logging.getLogger(__name__)


def with_share_button(context: Context, reply: Reply) -> Reply:
    """Store a public copy of a private reply and add a Share button, unless it holds a secret."""
    if context.used.secret:
        return reply
    caller = context.caller
    # The answer's own buttons are for the asker.
    public = replace(reply, notes=[*reply.notes, f"Shared by {caller.name}."], actions=())
    try:
        key = shareable.keep(context.store, caller.server, caller.member, pack(public), context.now)
    except sqlite3.OperationalError as error:
        log.warning("An answer goes without its Share button: %s", error)
        return reply
    return replace(reply, actions=[*reply.actions, Action(BUTTON.name, "Share", key)])


def share(context: Context, key: str) -> Reply:
    """Return the stored public copy of an answer, once, to the member who asked for it."""
    caller = context.caller
    body = shareable.take(context.store, caller.server, caller.member, key, context.now)
    if body is None:
        raise InputError("That answer is too old to share, or is shared already. Ask again.")
    return unpack(body)
