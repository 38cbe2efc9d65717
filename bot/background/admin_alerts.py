"""Telling a league's admin, once, of what keeps the bot from doing its job."""

from bot.app import App
from bot.background.private import OWNER, send_privately
from bot.commands.context import LOCAL_SERVER
from bot.posts.health import problems
from bot.posts.kinds import KINDS
from bot.posts.weeks import WEEK
from bot.replies.reply import Reply
from bot.snapshot.view import Snapshot, slash_command
from storage.store import outbox
from storage.store.outbox import Post
from storage.store.schedules import find_schedule, schedules_of


def tell_of_problems(app: App, snapshot: Snapshot) -> None:
    """Send the admin one direct message for each problem, however long it goes on."""
    if snapshot.entry.server == LOCAL_SERVER:
        return
    setters = (each.set_by for each in schedules_of(snapshot.store, snapshot.entry.id))
    admin = next(filter(None, setters), None)
    for problem in problems(snapshot):
        if problem.topic:
            reply = Reply(
                f"{snapshot.entry.name} needs you: {problem.summary}.",
                facts=[problem.advice],
                tone="bad",
                notes=["I keep trying, and won't tell you this again. See /admin status."],
            )
            _tell_once(app, snapshot.entry.id, admin, problem.topic, reply)


def tell_of_closed_channel(app: App, snapshot: Snapshot, post: Post, problem: str) -> None:
    """Tell the admin who set a post up that its channel is closed: once, until one gets through."""
    store, league = snapshot.store, post.league
    last = outbox.last_arrival(store, league, post.channel)
    topic = f"channel {post.channel} closed after {last.id if last else 'no post'}"
    planned = find_schedule(store, league, post.kind)
    facts = [problem]
    if (command := snapshot.spell("admin schedule")) != slash_command("admin schedule"):
        facts.append(f"For this league, that is {command}.")
    reply = Reply(
        f"The {KINDS[post.kind].title} of {snapshot.entry.name} could not go out.",
        facts=facts,
        tone="bad",
        notes=["I keep trying for as long as a post is useful, and won't tell you this again."],
    )
    _tell_once(app, snapshot.entry.id, planned.set_by if planned else None, topic, reply)


def _tell_once(app: App, league: int, admin: str | None, topic: str, reply: Reply) -> None:
    """Send one message on a topic, to the admin or, failing that, to the server's owner."""
    told = outbox.messages_about(app.store, league, topic)
    if all(message.sent_at and message.problem for message in told):
        member = OWNER if told else admin or OWNER
        send_privately(app, league, member, topic, reply, app.now() + WEEK)
