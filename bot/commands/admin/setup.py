"""The guided step after a league is connected: a channel, a time zone, and linking teams."""

from dataclasses import replace

from analytics.words import listing
from bot.commands import scheduling
from bot.commands.admin.pause import silence_words
from bot.commands.context import Channel, Context
from bot.posts import planning
from bot.posts.kinds import LIVE
from bot.replies import when
from bot.replies.reply import Action, Reply

_ZONES = (
    ("America/New_York", "US Eastern"),
    ("America/Chicago", "US Central"),
    ("America/Denver", "US Mountain"),
    ("America/Phoenix", "Arizona"),
    ("America/Los_Angeles", "US Pacific"),
    ("America/Anchorage", "Alaska"),
    ("Pacific/Honolulu", "Hawaii"),
    ("America/Halifax", "Atlantic Canada"),
    ("America/Mexico_City", "Mexico City"),
    ("America/Sao_Paulo", "Brazil"),
    ("Europe/London", "UK and Ireland"),
    ("Europe/Berlin", "Central Europe"),
    ("Australia/Sydney", "Eastern Australia"),
    ("Pacific/Auckland", "New Zealand"),
)


def next_steps(context: Context) -> list[Action]:
    """List the menus that guide an admin in Discord after a league is connected."""
    if context.caller.in_terminal:
        return []
    league = str(context.entry.id)
    return [
        Action("setup-channel", "1. Where should I post?", league, lists_channels=True),
        Action("setup-zone", "2. Which time zone?", league, choices=_ZONES),
        Action("setup-links", "3. Ask managers to pick their teams", league),
        Action("setup-live", "Optional: a live scoreboard", league),
    ]


def choose_channel(context: Context, league: str, channel: Channel) -> Reply:
    """Send all of a league's posts to the channel that was picked from the menu."""
    context.turn_to(league)
    scheduling.set_channel(context, channel)
    context.record(f"Sent the posts to #{channel.name}.")
    return Reply(f"I will post in #{channel.name}.", facts=_coming(context))


def choose_zone(context: Context, league: str, zone: str) -> Reply:
    """Put all of a league's posts in the time zone that was picked from the menu."""
    context.turn_to(league)
    name = when.zone_words(scheduling.set_zone(context, zone))
    context.record(f"Set the posts to {name}.")
    return Reply(f"Posts follow {name}.", facts=_coming(context))


def switch_on_live(context: Context, league: str) -> Reply:
    """Switch on a league's live scoreboard."""
    context.turn_to(league)
    planned = planning.schedules(context.snapshot)[LIVE.name]
    scheduling.save(context, replace(planned, enabled=True))
    context.record(f"Switched on the {LIVE.title}.")
    facts = [] if planned.channel else ["It begins once you have picked a channel."]
    stop = context.spell("admin schedule", post=LIVE.name, switch="off")
    return Reply(
        f"The {LIVE.title} is on: one message a week, which edits itself and pings nobody.",
        facts=[*facts, f"To stop it: {stop}"],
    )


def offer_links(context: Context, league: str) -> Reply:
    """Post a menu from which managers pick their teams."""
    context.turn_to(league)
    teams = [
        (str(team.id), f"{team.name} ({listing(team.managers)})" if team.managers else team.name)
        for team in context.league.current.teams
    ]
    return Reply(
        f"Front Office now knows {context.entry.name}. Which team is yours?",
        facts=["Pick it below, then try /help."],
        actions=[Action("link-menu", "My team is…", league, choices=teams)],
    )


def _coming(context: Context) -> list[str]:
    if silent := silence_words(context):
        return [silent]
    coming = [str(post) for post in planning.next_posts(context.snapshot)]
    first = [f"Next up: {listing(coming)}."] if coming else []
    return [*first, "Change days and times, or switch posts off, with /admin schedule."]
