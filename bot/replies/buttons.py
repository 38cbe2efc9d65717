"""A reply's next questions and further small print as buttons, which work after a restart."""

import json
import logging
import sqlite3
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from analytics.errors import InputError
from bot.replies.reply import Action, Reply
from storage.store import button_texts
from storage.store.database import Store

# No declared button begins with a dot.
ASK, DETAILS = ".ask", ".details"

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class StoredQuestion:
    """What a next question's button runs, and in which league if the reply was about one."""

    command: str
    options: dict[str, object]
    league: int | None


def with_buttons(
    store: Store, server: str, league: int | None, reply: Reply, now: datetime
) -> Reply:
    """Turn a reply's next questions and details into buttons, storing what each stands for."""
    wanted: list[tuple[str, str, object]] = [
        (ASK, question.label, [question.command, dict(question.options), league])
        for question in reply.questions
    ]
    if reply.details:
        wanted.append((DETAILS, "Details", list(reply.details)))
    try:
        actions = [
            Action(
                button, label, button_texts.keep(store, server, json.dumps(meaning), now, league)
            )
            for button, label, meaning in wanted
        ]
    except sqlite3.OperationalError as error:
        log.warning("A reply goes without some buttons: %s", error)
        return reply
    return replace(reply, actions=[*reply.actions, *actions], details=(), questions=())


def stored_question(store: Store, server: str, key: str) -> StoredQuestion:
    """Read the question that a pressed button stands for."""
    return StoredQuestion(*_meaning(store, server, key))


def stored_details(store: Store, server: str, key: str) -> Reply:
    """Answer a press of Details with the small print that was kept for it."""
    return Reply("Details", facts=_meaning(store, server, key), tone="even")


def _meaning(store: Store, server: str, key: str) -> Any:
    text = button_texts.find(store, server, key)
    if text is None:
        raise InputError("That button is too old. Ask again.")
    return json.loads(text)
