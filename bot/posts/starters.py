"""Starters who will score nothing, and the private warning of them before kickoff."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from analytics.league.legal import Move, Situation, why_illegal
from analytics.season.warnings import LineupWarning, lineup_warnings
from analytics.season.week import week_so_far
from analytics.words import count, listing
from bot.commands.context import Context
from bot.jobs.sync import refresh_nfl
from bot.posts.private import send_privately, topics_sent
from bot.posts.weeks import kickoffs, sunday_of
from bot.posts.writing import catch_up
from bot.replies.data_age import data_age
from bot.replies.reply import Reply
from storage.store.links import Link

# Teams name their inactive players 90 minutes before kickoff.
_NOTICE = timedelta(minutes=75)
_INJURIES_LAST = timedelta(minutes=40)
_ROSTERS_LAST = timedelta(minutes=30)


def mendable_starters(context: Context) -> dict[int, list[LineupWarning]]:
    """By team with a game this week: its lineup's gaps, leaving out players who are locked."""
    season, nfl = context.league.current, context.nfl
    week = season.current_week
    if week is None or why_illegal(Situation(season, {}), Move(None, "lineup")):
        return {}
    nfl_teams, playing = nfl.teams_in(season.year, week), kickoffs(context, week)
    fetched = context.entry.synced_at
    now = fetched if context.league.world == "demo" else context.now
    so_far = week_so_far(season, week, nfl.games(season.year), nfl_teams, now, fetched)
    players, found = nfl.players_in(season.year, week, now), {}
    teams = [entry.team for pair in season.games(week) for entry in pair]
    if season.rules.guillotine:
        teams = [team.id for team in season.survivors(week)]
    for team in teams if so_far.open else ():
        gaps = lineup_warnings(
            season.rules.slots, so_far.starters[team], players, nfl_teams, playing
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
    if not _next_of(context, sunday_of(context, week), *kickoffs(context, week).values()):
        return
    refresh_nfl(context.app, _INJURIES_LAST)
    # The second look is at the very latest lineups, so nobody hears of what they have mended.
    if catch_up(context, _ROSTERS_LAST) and any(_urgent(context, managers)) and catch_up(context):
        for manager, topic, gaps, kickoff in _urgent(context, managers):
            reply = _warning(context, manager, gaps, kickoff)
            send_privately(context, manager.member, topic, reply, kickoff)


def _next_of(context: Context, *moments: datetime) -> datetime | None:
    return min((at for at in moments if at - _NOTICE <= context.now < at), default=None)


def _urgent(
    context: Context, managers: Sequence[Link]
) -> Iterator[tuple[Link, str, list[LineupWarning], datetime]]:
    """For each manager with gaps to be told of: a topic that lists them, they, and the kickoff."""
    season = context.league.current
    if (week := season.current_week) is None:
        return
    starts, sunday = kickoffs(context, week), sunday_of(context, week)
    if season.rules.lineups_lock_together:
        sunday = min(starts.values(), default=sunday)
    gaps, nfl_teams = mendable_starters(context), context.nfl.teams_in(season.year, week)
    prefix = f"lineup of week {week} of {season.year}: "
    for manager in managers:
        sent = (t for t in topics_sent(context, manager.member) if t.startswith(prefix))
        told = {key for topic in sent for key in topic.removeprefix(prefix).split()}
        urgent = []
        for gap in gaps.get(manager.team, []):
            key = gap.player.id if gap.player else gap.slot
            kickoff = _next_of(context, sunday, starts.get(nfl_teams.get(key, ""), sunday))
            if kickoff and key not in told:
                urgent.append((key, gap, kickoff))
        if urgent:
            keys, found, moments = zip(*urgent, strict=True)
            yield manager, prefix + " ".join(keys), list(found), min(moments)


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
        notes=[
            f"{data_age(context.snapshot)}"
            f" To stop these: {context.spell('team alerts', lineup='off')}"
        ],
    )
