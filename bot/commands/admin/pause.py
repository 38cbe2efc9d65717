"""/admin pause, and what to say of a league that is silent."""

from bot.commands.context import Context
from bot.replies.reply import Reply
from storage.store.silence import Silence, set_paused, silent_leagues


def pause(context: Context, resume: bool) -> Reply:
    """Stop or resume everything that the bot does unasked for a league."""
    entry = context.entry
    if set_paused(context.store, entry.id, not resume):
        context.record("Resumed the league." if resume else "Paused the league.")
    headline = silence_words(context) or f"{entry.name} syncs, posts and sends alerts as set."
    facts = [] if resume else ["Its data and settings are kept, and commands still answer."]
    return Reply(headline, facts=facts, data={"paused": not resume})


def silence_words(context: Context) -> str | None:
    """Say why the league gets no syncs, posts or alerts, or return None if it does get them."""
    name = context.entry.name
    match silent_leagues(context.store).get(context.entry.id):
        case Silence.REMOVED:
            return f"{name} gets no syncs or posts until I am invited back to its server."
        case Silence.DEMO:
            return f"{name} is the demo, and posts nothing while a real league is connected."
        case Silence.PAUSED:
            resume = context.spell("admin pause", resume=True)
            return f"{name} is paused: no syncs, posts or alerts until {resume}."
    return None
