"""/admin connect and /admin sync."""

from analytics.errors import InputError
from analytics.league.history import League
from analytics.words import count, listing
from bot.commands.context import Context
from bot.commands.rules_text import describe_rules
from bot.jobs import sync as jobs
from bot.reply import Action, Reply
from storage.sources.sleeper.api import league_id_in
from storage.store import leagues
from storage.store.leagues import LeagueEntry
from storage.store.nfl import NflStore


def connect(context: Context, league: str | None, here: bool) -> Reply:
    if here and context.caller.channel is None:
        raise InputError("Only a Discord channel can be tied to a league. Leave out --here.")
    if league is None:
        return _offer(context)
    app, server = context.app, context.caller.server
    if league.casefold() == "demo":
        job = jobs.connect_demo(app, server)
    else:
        job = jobs.connect_league(app, server, league_id_in(league))
    context.entry = job.wait(context.progress)
    placement = _place(context, context.entry, here)
    return _summary(context, placement)


def connect_demo(context: Context, _argument: str) -> Reply:
    return connect(context, "demo", here=False)


def sync(context: Context) -> Reply:
    if context.league.platform == "demo":
        return Reply("The demo league is invented, so there is nothing to fetch.")
    context.entry = jobs.sync_league(context.app, context.entry).wait(context.progress)
    return Reply(f"{context.entry.name} is up to date.", notes=_gaps(context.league, context.nfl))


def _offer(context: Context) -> Reply:
    ask = (
        f"Give me your Sleeper league: {context.spell('admin connect', league='ID')}."
        " The id is under League Settings, General in Sleeper's app; its web address works too."
    )
    demo = f"No league to hand? Try {context.spell('admin connect', league='demo')}."
    if context.caller.in_terminal:
        raise InputError(f"{ask} {demo}")
    return Reply(ask, facts=[demo], actions=[Action("connect-demo", "Try the demo league")])


def _place(context: Context, entry: LeagueEntry, here: bool) -> list[str]:
    """Make it the channel's league or the server's, and say so where that is not obvious."""
    store, channel = context.store, context.caller.channel
    with store.writing():
        default = leagues.league_for_channel(store, entry.server, None)
        keeps_default = default and (here or entry.platform == "demo" != default.platform)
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
        return [f"It replaces {default.name} as the default; that league's data is kept."]
    way = "add --league demo" if channel is None else "run this with here:True in a spare channel"
    return [f"{default.name} stays the default. To use the demo, {way}."]


def _summary(context: Context, placement: list[str]) -> Reply:
    league = context.league
    first, current = league.seasons[0], league.current
    span = f"{first.year} to {current.year}" if first is not current else str(current.year)
    next_step = [] if context.caller.in_terminal else ["Next: each manager runs /team link."]
    return Reply(
        f"Connected {league.name}: {count(len(league.seasons), 'season')}, {span}.",
        facts=[*describe_rules(current), *placement, *next_step],
        notes=[*_gaps(league, context.nfl), context.data_age()],
        data={
            "league": {"id": current.id, "name": league.name},
            "seasons": [season.year for season in league.seasons],
            "teams": [{"id": team.id, "name": team.name} for team in current.teams],
        },
    )


def _gaps(league: League, nfl: NflStore) -> list[str]:
    """What did not arrive, and what that costs."""
    current = league.current
    gaps = []
    for feed in ("matchups", "transactions", "brackets"):
        years = [str(s.year) for s in league.seasons if feed in s.missing and s.last_scored_week]
        if years:
            gaps.append(f"Sleeper sent no {feed} for {listing(years)}.")
    stored = nfl.fetched("stats")
    unscored = [
        str(season.year)
        for season in league.seasons
        if any(
            (season.year, w) not in stored
            for w in season.rules.weeks
            if w <= season.last_scored_week
        )
    ]
    if unscored:
        gaps.append(f"Some weekly stats are missing for {listing(unscored)}.")
    if not any(year >= current.year for year, _ in nfl.fetched("projections")):
        gaps.append("No projections came, so advice rests on recent scoring until they do.")
    if not nfl.fetched("games"):
        gaps.append("The NFL schedule did not come, so kickoffs and later byes are unknown.")
    return gaps
