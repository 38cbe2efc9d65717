"""Reading a league's schedule of posts, and saying what it will bring."""

from dataclasses import dataclass
from datetime import datetime, time

from bot.posts.kinds import KINDS, PostKind, WeeklyTime
from bot.posts.weeks import NFL_ZONE
from bot.replies import when
from bot.snapshot.view import Snapshot
from storage.store import outbox
from storage.store.schedules import Schedule, schedules_of
from storage.store.silence import silent_leagues


@dataclass(frozen=True)
class ComingPost:
    """A weekly post's next turn."""

    kind: PostKind
    at: datetime
    zone: str

    def __str__(self) -> str:
        return f"the {self.kind.title} on {when.moment_words(self.at, self.zone)}"


@dataclass(frozen=True)
class HeldUpPost:
    """A post that is written, but cannot be sent."""

    kind: PostKind
    # The cause and the fix.
    reason: str

    def __str__(self) -> str:
        return f"The {self.kind.title} is held up. {self.reason}"


def schedules(snapshot: Snapshot) -> dict[str, Schedule]:
    """Map each kind of post's name to its schedule: the default, with no channel, if never set."""
    stored = {each.kind: each for each in schedules_of(snapshot.store, snapshot.entry.id)}
    return {name: stored.get(name) or _default(snapshot, kind) for name, kind in KINDS.items()}


def next_posts(snapshot: Snapshot) -> list[ComingPost]:
    """List the next turn of each post that has a weekly time, soonest first."""
    if snapshot.entry.id in silent_leagues(snapshot.store):
        return []
    coming = []
    for planned in schedules(snapshot).values():
        kind = KINDS[planned.kind]
        start = kind.timing.not_before(snapshot) if isinstance(kind.timing, WeeklyTime) else None
        if start and planned.enabled and planned.channel:
            _, at = when.last_and_next(planned.day, planned.time, planned.zone, start)
            coming.append(ComingPost(kind, at, planned.zone))
    return sorted(coming, key=lambda each: each.at)


def owed_since(schedule: Schedule, now: datetime) -> datetime | None:
    """Find when a weekly post fell due, or None unless it is unsent and still worth sending."""
    timing = KINDS[schedule.kind].timing
    if not isinstance(timing, WeeklyTime):
        return None
    due, _ = when.last_and_next(schedule.day, schedule.time, schedule.zone, now)
    return due if schedule.settled_until < due and now < timing.useful_until(due) else None


def held_up(snapshot: Snapshot) -> list[HeldUpPost]:
    """List the league's public posts that cannot be sent, with the reasons."""
    stuck = (
        HeldUpPost(KINDS[post.kind], post.problem)
        for post in outbox.unsent_posts(snapshot.store)
        if post.league == snapshot.entry.id and post.problem and post.member is None
    )
    return list(dict.fromkeys(stuck))


def _default(snapshot: Snapshot, kind: PostKind) -> Schedule:
    timing = kind.timing
    day, at = (timing.day, timing.time) if isinstance(timing, WeeklyTime) else (0, time())
    return Schedule(
        snapshot.entry.id, kind.name, kind.by_default, day, at, NFL_ZONE, None, None, snapshot.now
    )
