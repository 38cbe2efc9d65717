"""Which of a server's leagues answers and posts where: shared by connecting and importing."""

from analytics.errors import InputError
from bot.commands.context import Context
from bot.commands.lookup import league_choices
from bot.posts.channels import channel_words
from storage.store import leagues
from storage.store.leagues import LeagueEntry
from storage.store.schedules import schedules_of
from storage.store.silence import Silence, silent_leagues

_SILENCES = {
    Silence.REMOVED: "stopped: I am not in its server",
    Silence.PAUSED: "paused",
    Silence.DEMO: "silent demo",
}


def check_here(context: Context, here: bool | None) -> None:
    """Refuse the option `here` where there is no channel to tie a league to."""
    if here and context.caller.channel is None:
        raise InputError("Only a Discord channel can be tied to a league. Leave out --here.")


def place_league(context: Context, entry: LeagueEntry, here: bool) -> list[str]:
    """Make a league the channel's or the server's, and say so where that is not obvious."""
    store, channel = context.store, context.caller.channel
    with store.writing():
        default = leagues.league_for_channel(store, entry.server, None)
        keeps_default = default and (
            here or (entry.platform == "demo" and default.platform != "demo")
        )
        if not keeps_default:
            leagues.tie_channel(store, entry, None)
        if channel and here:
            leagues.tie_channel(store, entry, channel.id)
        elif channel and not keeps_default:
            # Or the next command in this channel would still answer for another league.
            leagues.untie_channel(store, entry.server, channel.id)
    if default is None or default.id == entry.id:
        return []
    if here:
        return [f"It is this channel's league. Elsewhere it is still {default.name}."]
    if not keeps_default:
        replaced = f"It replaces {default.name} as the default; that league's data is kept."
        return [replaced, *_still_running(context, default)]
    way = "add --league demo" if channel is None else "run this with here:True in a spare channel"
    return [f"{default.name} stays the default. To use the demo, {way}."]


def _still_running(context: Context, former: LeagueEntry) -> list[str]:
    if former.id in silent_leagues(context.store):
        return []
    posting = posting_words(context, former)
    if posting is None:
        return []
    name = league_choices(context.store, former.server)[former]
    return [f"{name} still {posting}. To stop that: {context.spell('admin pause', league=name)}"]


def posting_words(context: Context, entry: LeagueEntry) -> str | None:
    """Say where a league posts or why it is silent, or return None if it has no posts."""
    if reason := silent_leagues(context.store).get(entry.id):
        return _SILENCES[reason]
    channels = {
        channel_words(planned.channel, planned.channel_name)
        for planned in schedules_of(context.store, entry.id)
        if planned.enabled and planned.channel
    }
    return f"posts in {', '.join(sorted(channels))}" if channels else None
