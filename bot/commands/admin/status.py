"""/admin status."""

from datetime import datetime

from analytics.words import ago, listing
from bot.commands.admin.league_list import league_table
from bot.commands.admin.pause import silence_words
from bot.commands.context import ClosedChannel, Context
from bot.commands.lookup import league_choices
from bot.posts import health, planning
from bot.replies.reply import Action, Reply, Table, Tone
from bot.replies.sync_gaps import describe_gaps
from bot.snapshot.opinions import opinions_of
from storage.store import fits, links
from storage.store.nfl import Feed
from storage.store.opinions import OpinionStore
from storage.store.silence import active_leagues

_FEEDS: dict[Feed, str] = {
    "players": "Injuries",
    "stats": "Stats",
    "projections": "Projections",
    "games": "NFL schedule",
}


def status(context: Context) -> Reply:
    """Say whether a league's syncs, feeds, fits and posts are working, and what to mend."""
    entry = context.entry
    linked = {link.team for link in links.links_of(context.store, entry.id)}
    from_files = entry.platform == "files"
    free = [t for t in context.league.current.teams if t.id not in linked and not t.eliminated]
    ownerless = [team for team in free if context.league.service and not team.accounts]
    unlinked = [team.name for team in free if team not in ownerless]
    faults, coming = health.problems(context.snapshot), planning.next_posts(context.snapshot)
    undelivered = [] if from_files else _post_problems(context)
    problems = [*(fault.advice for fault in faults), *undelivered]
    ailing = [
        other.name
        for other in active_leagues(context.store)
        if other.server == entry.server and other.id != entry.id
        if health.problems_of(context.app, other)
    ]
    if silent := silence_words(context):
        headline, problems = silent, []
    elif faults:
        headline = f"{entry.name} needs you: {'; '.join(fault.summary for fault in faults)}."
    elif undelivered:
        headline = f"{entry.name} needs you: its posts cannot go out."
    elif ailing:
        headline = f"Something is wrong with {listing(ailing)}, though not with {entry.name}."
    else:
        headline = f"{entry.name} is running well."
    facts = list(problems)
    quiet = "A league from files has no posts." if from_files else "No post is coming up."
    facts.append(f"Next up: {listing([*map(str, coming)])}." if coming else quiet)
    actions = []
    if unlinked:
        facts.append(f"Nobody is linked to {listing(unlinked, 'or', most=8)}.")
        actions.append(Action("setup-links", "Ask managers to pick their teams", str(entry.id)))
    if ownerless:
        names = listing([team.name for team in ownerless], most=8)
        facts.append(f"No manager on {context.league.service}: {names}.")
    fetched = {"League": entry.synced_at} | {
        name: context.nfl.last_fetched(feed) for feed, name in _FEEDS.items()
    }
    fetched |= _opinions_fetched(context)
    ages = [
        (name, ago(context.now - at) if at else "never")
        for name, at in fetched.items()
        if at or not from_files
    ]
    tables = [Table("Data", ages, ["", "Last fetched"])]
    notes = describe_gaps(context.league, context.nfl)
    if context.nfl.calendar():
        notes += _opinion_gaps(context)
    connected = league_choices(context.store, entry.server)
    if len(connected) > 1:
        tables.insert(0, league_table(context))
        other = next(name for each, name in connected.items() if each.id != entry.id)
        facts.append(f"Admin commands reach any: {context.spell('admin status', league=other)}")
    return Reply(
        headline,
        facts=facts,
        tables=tables,
        title="Status",
        tone=_tone(is_silent=bool(silent), is_ailing=bool(problems or ailing)),
        notes=[_fits(context), *notes],
        actions=actions,
        data={"problems": problems, "unlinked": unlinked, "leagues": [*connected.values()]},
    )


def _tone(*, is_silent: bool, is_ailing: bool) -> Tone:
    if is_silent:
        return "even"
    return "bad" if is_ailing else "good"


def _post_problems(context: Context) -> list[str]:
    """List what keeps the league's posts from reaching their channels."""
    planned = [each for each in planning.schedules(context.snapshot).values() if each.enabled]
    channels = {each.channel: each.channel_name for each in planned if each.channel}
    find = context.caller.find_channel
    if find is None:
        return [str(post) for post in planning.held_up(context.snapshot)]
    schedule = context.spell("admin schedule")
    if planned and not channels:
        return [f"Posts have no channel yet. Choose one with {schedule}."]
    problems = []
    for channel_id, name in channels.items():
        channel = find(channel_id)
        if channel is None:
            problems.append(f"#{name} is gone. Choose another channel with {schedule}.")
        elif isinstance(channel, ClosedChannel):
            problems.append(channel.obstacle)
    return problems or [str(post) for post in planning.held_up(context.snapshot)]


def _opinions_fetched(context: Context) -> dict[str, datetime | None]:
    """Say when the market's values, the experts' ranks and later weeks' projections last came."""
    stored = OpinionStore(context.store, context.league.world)
    later = stored.weeks_fetched(context.league.current.week_ahead[0])
    fetched = {
        "Market values": stored.ranks_fetched("dynasty 1qb"),
        "Experts' ranks": stored.ranks_fetched("draft", "rest of season"),
    }
    # Out of season there are none to fetch.
    if later or context.league.current.current_week:
        fetched["Later weeks"] = max(later.values(), default=None)
    return fetched


def _opinion_gaps(context: Context) -> list[str]:
    """Say which lists that this league's values draw on are missing or out of date."""
    season, opinions, gaps = context.league.current, opinions_of(context.snapshot), []
    if season.rules.kind != "redraft" and not opinions.dynasty:
        basis = "Sleeper's dynasty ADP" if opinions.dynasty_adp else "projections and ages"
        gaps.append(f"DynastyProcess has sent no recent values, so later seasons rest on {basis}.")
    if season.current_week and not opinions.rest_of_season:
        gaps.append("No recent experts' ranks have come, so this season rests on projections.")
    return gaps


def _fits(context: Context) -> str:
    """Say when pick values were last fitted to the league, and whether that failed."""
    good, failed = (
        fits.fit_times(context.store, context.entry.id, passed=passed) for passed in (True, False)
    )
    # A stored prior stands in for a fit, and is none.
    fitted = [at for name, at in good.items() if not name.endswith("prior")]
    if any(name not in good or good[name] < at for name, at in failed.items()):
        fallback = "the last good one" if fitted else "typical leagues"
        return f"The latest fit of pick values failed its checks, so they rest on {fallback}."
    if fitted:
        return f"Pick values were fitted to this league {ago(context.now - max(fitted))}."
    return "Pick values have not been fitted to this league."
