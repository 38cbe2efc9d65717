"""A server's leagues, as admins see and name them."""

from bot.commands.context import Context
from bot.commands.lookup import league_choices
from bot.commands.placement import posting_words
from bot.posts.health import problems_of
from bot.replies.reply import Table
from storage.store import leagues
from storage.store.silence import silent_leagues


def complete_league(context: Context, typed: str) -> list[str]:
    """Suggest the server's leagues whose names hold what was typed."""
    choices = league_choices(context.store, context.caller.server).values()
    return [choice for choice in choices if typed.strip().casefold() in choice.casefold()]


def league_table(context: Context) -> Table:
    """List every league of the server, with where it answers and where it posts."""
    store, caller = context.store, context.caller
    default = leagues.league_for_channel(store, caller.server, None)
    channel = caller.channel.id if caller.channel else None
    here = leagues.league_for_channel(store, caller.server, channel)
    rows = []
    for entry, choice in league_choices(store, caller.server).items():
        place = []
        if entry == default:
            place = ["the default"]
        elif entry == here:
            place = ["this channel's"]
        row = [choice, *place, posting_words(context, entry) or "no posts"]
        if entry.id not in silent_leagues(store):
            row += [problem.summary for problem in problems_of(context.app, entry)[:1]]
        rows.append(row)
    return Table("Leagues in this server", rows)
