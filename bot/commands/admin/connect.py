"""/admin connect and /admin sync."""

from analytics.errors import InputError
from analytics.league.history import Platform
from analytics.words import count
from bot.commands.admin.setup import next_steps
from bot.commands.context import Context
from bot.commands.demo_slate import remember_demo_slate
from bot.commands.placement import check_here, place_league
from bot.jobs import connect as jobs
from bot.jobs.imports import catch_up, fetch_nfl_for
from bot.jobs.sync import sync_league
from bot.posts.health import odd_feeds_problem
from bot.replies.data_age import data_age
from bot.replies.league_rules import describe_rules
from bot.replies.reply import Action, Reply
from bot.replies.sync_gaps import describe_gaps
from bot.runtime.runner import Job
from storage.errors import OddReplyError, UnavailableError
from storage.sources.espn import address as espn
from storage.sources.sleeper import api as sleeper
from storage.store.leagues import LeagueEntry
from storage.store.silence import set_paused

# Sleeper's ids have 18 digits or more.
_LONGEST_ESPN_ID = 10


def connect(
    context: Context, league: str | None, here: bool, platform: Platform | None = None
) -> Reply:
    """Answer /admin connect: fetch a league, store it and sum it up."""
    check_here(context, here)
    if league is None:
        return _offer(context)
    try:
        context.entry = _start(context, league, platform).wait(context.progress)
    except InputError as error:
        if platform or not league.isdecimal() or len(league) > _LONGEST_ESPN_ID:
            raise
        on_espn = context.spell("admin connect", league=league, platform="espn")
        raise InputError(f"{error} If it is on ESPN, use {on_espn}.") from error
    context.record(f"Connected {context.entry.name}.")
    set_paused(context.store, context.entry.id, False)
    if context.entry.platform == "demo":
        remember_demo_slate(context)
    placement = place_league(context, context.entry, here)
    return _summary(context, placement)


def connect_demo(context: Context, _argument: str) -> Reply:
    """Connect the demo league, for the button that offers it."""
    return connect(context, "demo", here=False)


def sync(context: Context) -> Reply:
    """Answer /admin sync: fetch the league's data now, or only the NFL's for one from files."""
    if context.entry.platform == "files":
        current = context.league.current
        fetch_nfl_for(context.app, (current,), context.progress)
        context.entry = catch_up(context.app, context.entry, current, context.progress)
        return Reply(
            f"{context.entry.name} comes from files, so I fetched only the NFL's data.",
            facts=[
                *_refused_feeds(context),
                f"New rosters and drafts come in with {context.spell('admin import')}.",
            ],
        )
    if context.entry.platform == "demo":
        return Reply(f"{context.entry.name} is on no platform, so there is nothing to fetch.")
    try:
        context.entry = sync_league(context.app, context.entry, whole=True).wait(context.progress)
    except OddReplyError as error:
        raise UnavailableError(f"{error} Meanwhile I answer from the last good data.") from error
    gaps = describe_gaps(context.league, context.nfl)
    if odd := odd_feeds_problem(context.snapshot):
        headline = f"{context.entry.name} is up to date, but {odd.summary}."
        return Reply(headline, facts=[odd.advice], notes=gaps, tone="caution")
    return Reply(f"{context.entry.name} is up to date.", notes=gaps)


def _refused_feeds(context: Context) -> list[str]:
    odd = odd_feeds_problem(context.snapshot)
    return [f"{odd.summary}. {odd.advice}"] if odd else []


def _offer(context: Context) -> Reply:
    ask = (
        f"Give me your Sleeper or ESPN league: {context.spell('admin connect', league='ADDRESS')}."
        " Copy the address of its web page. On Sleeper its id works too: see League Settings,"
        " General in the app."
    )
    demo = f"No league to hand? Try {context.spell('admin connect', league='demo')}."
    if context.caller.in_terminal:
        raise InputError(f"{ask} {demo}")
    return Reply(ask, facts=[demo], actions=[Action("connect-demo", "Try the demo league")])


def _summary(context: Context, placement: list[str]) -> Reply:
    league = context.league
    first, current = league.seasons[0], league.current
    span = f"{first.year} to {current.year}" if first is not current else str(current.year)
    steps = next_steps(context)
    next_step = ["Three quick steps below, and the league is set up."] if steps else []
    return Reply(
        f"Connected {league.name}: {count(len(league.seasons), 'season')}, {span}.",
        facts=[*describe_rules(current), *placement, *_refused_feeds(context), *next_step],
        notes=[*describe_gaps(league, context.nfl), data_age(context.snapshot)],
        title="The league's rules",
        tone="good",
        actions=steps,
        data={
            "league": {"id": current.id, "name": league.name},
            "seasons": [season.year for season in league.seasons],
            "teams": [{"id": team.id, "name": team.name} for team in current.teams],
        },
    )


def _start(context: Context, text: str, platform: Platform | None) -> Job[LeagueEntry]:
    """Start the job that connects the league which the text names.

    An address says where its league is. A mistyped id must not fetch a stranger's from ESPN.
    """
    app, server = context.app, context.caller.server
    if text.casefold() == "demo":
        return jobs.connect_demo(app, server)
    if espn.is_espn_address(text) or (platform == "espn" and "sleeper." not in text):
        return jobs.connect_league(app, server, espn.league_id_in(text), "espn")
    if "/" in text and "sleeper." not in text:
        raise InputError(
            "That is not the address of a league on Sleeper or ESPN. For one on Yahoo or any other"
            f" site, bring its drafts or rosters as a file, with {context.spell('admin import')}."
        )
    return jobs.connect_league(app, server, sleeper.league_id_in(text))
