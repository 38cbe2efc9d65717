"""The private warning, before kickoff, of starters who will score nothing."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from analytics.season.warnings import LineupWarning
from analytics.words import count
from bot.app import App
from bot.background.private import send_privately, topics_sent
from bot.background.snapshots import catch_up
from bot.jobs.refresh import refresh_nfl
from bot.posts.starters import gap_words, mendable_starters
from bot.posts.weeks import kickoffs, sunday_of
from bot.replies.data_age import data_age
from bot.replies.reply import Field, Reply
from bot.snapshot.view import Snapshot
from storage.store.links import Link

# Teams name their inactive players 90 minutes before kickoff.
_NOTICE = timedelta(minutes=75)
_INJURIES_LAST = timedelta(minutes=40)
_ROSTERS_LAST = timedelta(minutes=30)


def warn_before_kickoff(app: App, snapshot: Snapshot, managers: Sequence[Link]) -> None:
    """Warn managers of each gap once: before the player's game, or Sunday's if those are first."""
    week = snapshot.league.current.current_week
    if week is None or snapshot.league.world == "demo":
        return
    if not _next_of(snapshot, sunday_of(snapshot, week), *kickoffs(snapshot, week).values()):
        return
    refresh_nfl(app, _INJURIES_LAST)
    recent = catch_up(app, snapshot, _ROSTERS_LAST)
    # The second look is at the very latest lineups, so nobody hears of what they have mended.
    if recent and any(_urgent(recent, managers)) and (latest := catch_up(app, recent)):
        for manager, topic, gaps, kickoff in _urgent(latest, managers):
            reply = _warning(latest, manager, gaps, kickoff)
            send_privately(app, manager.league, manager.member, topic, reply, kickoff)


def _next_of(snapshot: Snapshot, *moments: datetime) -> datetime | None:
    """Find the first of these moments that is near enough for a warning."""
    return min((at for at in moments if at - _NOTICE <= snapshot.now < at), default=None)


def _urgent(
    snapshot: Snapshot, managers: Sequence[Link]
) -> Iterator[tuple[Link, str, list[LineupWarning], datetime]]:
    """Yield each manager who is owed a warning, with its topic, the gaps and their kickoff.

    The topic is a key that ends with the gaps' player ids or slots, so that none is told twice.
    """
    season = snapshot.league.current
    if (week := season.current_week) is None:
        return
    starts, sunday = kickoffs(snapshot, week), sunday_of(snapshot, week)
    if season.rules.lineups_lock_together:
        sunday = min(starts.values(), default=sunday)
    gaps, nfl_teams = mendable_starters(snapshot), snapshot.nfl.teams_in(season.year, week)
    prefix = f"lineup of week {week} of {season.year}: "
    for manager in managers:
        topics = topics_sent(snapshot.store, manager.league, manager.member)
        sent = (topic for topic in topics if topic.startswith(prefix))
        told = {key for topic in sent for key in topic.removeprefix(prefix).split()}
        urgent = []
        for gap in gaps.get(manager.team, []):
            key = gap.player.id if gap.player else gap.slot
            kickoff = _next_of(snapshot, sunday, starts.get(nfl_teams.get(key, ""), sunday))
            if kickoff and key not in told:
                urgent.append((key, gap, kickoff))
        if urgent:
            keys, found, moments = zip(*urgent, strict=True)
            yield manager, prefix + " ".join(keys), list(found), min(moments)


def _warning(
    snapshot: Snapshot, manager: Link, gaps: list[LineupWarning], kickoff: datetime
) -> Reply:
    """Write the direct message that warns a manager of the gaps in their lineup."""
    team = snapshot.league.current.team(manager.team)
    minutes = count(max(int((kickoff - snapshot.now).total_seconds() // 60), 1), "minute")
    return Reply(
        f"Check your lineup: {gap_words(gaps)}.",
        title=team.name,
        tone="caution",
        avatar=team.avatar,
        fields=[Field("Kickoff", at=kickoff, countdown=True)],
        facts=[
            f"That is in {snapshot.entry.name}. Games kick off in {minutes}.",
            f"For whom to start, type {snapshot.spell('week lineup')} in the league's server.",
        ],
        notes=[
            f"{data_age(snapshot)} To stop these: {snapshot.spell('team alerts', lineup='off')}"
        ],
    )
