"""Starters who will score nothing, and the private warning of them before kickoff."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from analytics.season.warnings import LineupWarning, lineup_warnings
from analytics.season.week import week_so_far
from analytics.words import count, listing
from bot.commands.context import Context
from bot.jobs.sync import refresh_nfl
from bot.posts.private import send_privately, topics_sent
from bot.posts.weeks import kickoffs, sunday_of
from bot.posts.writing import catch_up
from bot.reply import Reply
from storage.store.links import Link

# Teams name their inactive players 90 minutes before kickoff.
NOTICE = timedelta(minutes=75)
_INJURIES_LAST = timedelta(minutes=40)
_ROSTERS_LAST = timedelta(minutes=10)


def mendable_starters(context: Context) -> dict[int, list[LineupWarning]]:
    """By team with a game this week: its lineup's gaps, leaving out players who are locked."""
    season, nfl = context.league.current, context.nfl
    week = season.current_week
    if week is None or season.rules.best_ball:
        return {}
    nfl_teams, playing = nfl.teams_in(season.year, week), kickoffs(context, week)
    fetched = context.entry.synced_at
    now = fetched if context.league.world == "demo" else context.now
    so_far = week_so_far(season, week, nfl.games(season.year), nfl_teams, now, fetched)
    found = {}
    for team in (entry.team for pair in season.games(week) for entry in pair if so_far.open):
        gaps = lineup_warnings(
            season.rules.slots, so_far.starters[team], nfl.players(), nfl_teams, playing
        )
        found[team] = [gap for gap in gaps if not (gap.player and gap.player.id in so_far.left)]
    return found


def gap_words(gaps: Sequence[LineupWarning]) -> str:
    resting = [gap.player.name for gap in gaps if gap.player and gap.kind == "bye"]
    if len(resting) < 2:
        return "; ".join(map(str, gaps))
    others = (str(gap) for gap in gaps if gap.kind != "bye")
    return "; ".join([*others, f"{listing(resting)} are on bye"])


def warn_before_kickoff(context: Context, managers: Sequence[Link]) -> None:
    """Of each gap once: before the player's own game, or before Sunday's if those come first."""
    week = context.league.current.current_week
    if week is None or context.league.world == "demo":
        return
    starts, sunday = kickoffs(context, week), sunday_of(context, week)

    def is_near(moment: datetime) -> bool:
        return moment - NOTICE <= context.now < moment

    if not any(map(is_near, (sunday, *starts.values()))):
        return
    refresh_nfl(context.app, _INJURIES_LAST)
    if not catch_up(context, _ROSTERS_LAST) or context.league.current.current_week != week:
        return
    year = context.league.current.year
    gaps, nfl_teams = mendable_starters(context), context.nfl.teams_in(year, week)
    prefix = f"lineup of week {week} of {year}: "
    for manager in managers:
        sent = (t for t in topics_sent(context, manager.member) if t.startswith(prefix))
        told = {key for topic in sent for key in topic.removeprefix(prefix).split()}
        urgent = {}
        for gap in gaps.get(manager.team, []):
            key = gap.player.id if gap.player else gap.slot
            near = list(filter(is_near, (sunday, starts.get(nfl_teams.get(key, ""), sunday))))
            if near and key not in told:
                urgent[key] = (gap, min(near))
        if urgent:
            kickoff = min(moment for _, moment in urgent.values())
            reply = _warning(context, manager, [gap for gap, _ in urgent.values()], kickoff)
            send_privately(context, manager.member, prefix + " ".join(urgent), reply, kickoff)


def _warning(
    context: Context, manager: Link, gaps: list[LineupWarning], kickoff: datetime
) -> Reply:
    team = context.league.current.team(manager.team)
    minutes = count(max(int((kickoff - context.now).total_seconds() // 60), 1), "minute")
    return Reply(
        f"Check your lineup: {gap_words(gaps)}.",
        facts=[
            f"That is {team.name}, in {context.entry.name}. Games kick off in {minutes}.",
            f"For whom to start, type {context.spell('week lineup')} in the league's server.",
        ],
        notes=[f"{context.data_age()} To stop these: {context.spell('team alerts', lineup='off')}"],
    )
