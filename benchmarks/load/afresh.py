"""What the bot would answer in Discord, worked out by a process that remembers nothing."""

import hashlib
import multiprocessing
from collections.abc import Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from bot.app import App
from bot.commands.catalog import COMMANDS
from bot.commands.context import Caller, Channel, Context
from bot.commands.dispatch import run_command
from bot.discord.pages import paginate
from bot.replies.buttons import with_buttons
from bot.settings import Settings
from testbed.loopback_discord import Message

# An answer's text, and a digest of each of its pictures and files.
Shown = tuple[str, tuple[str, ...]]


@dataclass(frozen=True)
class Question:
    member: str
    command: str
    options: tuple[tuple[str, object], ...] = ()


def shown(messages: Iterable[Message]) -> Shown:
    """Reduce the messages of one answer to what a member sees of them."""
    messages = list(messages)
    files = (content for message in messages for content in message.files.values())
    digests = tuple(hashlib.sha256(content).hexdigest()[:12] for content in files)
    return "\n".join(message.text for message in messages), digests


def answers_afresh(
    settings: Settings, now: datetime, server: str, questions: Sequence[Question]
) -> dict[Question, Shown]:
    """Answer each question from that store in a process of its own."""
    # Each is forked from one that has imported the handlers, and has never run them.
    forks = multiprocessing.get_context("forkserver")
    handlers = {COMMANDS[question.command].handler.partition(":")[0] for question in questions}
    forks.set_forkserver_preload([__name__, *sorted(handlers)])
    with ProcessPoolExecutor(2, forks, max_tasks_per_child=1) as pool:
        answers = pool.map(partial(_answer, settings, now, server), questions)
        return dict(zip(questions, answers, strict=True))


def _answer(settings: Settings, now: datetime, server: str, question: Question) -> Shown:
    member, channel = question.member, Channel(server, "general")
    with App(settings, serving=True, clock=lambda: now) as app:
        context = Context(app, Caller(server, member, f"user{member}", channel=channel))
        reply = run_command(context, COMMANDS[question.command], dict(question.options))
        reply = with_buttons(app.store, server, context.entry.id, reply, now)
    messages = []
    for page in paginate(reply):
        # Its buttons would need an event loop.
        page.actions = ()
        cards = [card.to_dict() for card in page.arguments()["embeds"]]
        files = {upload.name: upload.content for upload in page.uploads}
        messages.append(Message("", fields={"content": page.content, "embeds": cards}, files=files))
    return shown(messages)
