"""What keeps the bot from doing its job for a league."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta

from analytics.words import ago, listing
from bot.app import App
from bot.jobs.freshness import LEAGUE_LASTS, overdue_feeds
from bot.jobs.screening import FEEDS
from bot.posts.kinds import KINDS
from bot.posts.weeks import WEEK
from bot.snapshot.view import Snapshot, take_snapshot
from storage.store import health
from storage.store.feed_faults import CheckedFeed, FeedFault, feed_faults
from storage.store.health import Failure
from storage.store.leagues import LeagueEntry
from storage.store.schedules import schedules_of

# Platforms have hiccups, and nobody should be woken for one.
_HICCUP = timedelta(hours=2)
_MOST_FINDINGS = 3
_IF_IT_LASTS = (
    "If it lasts, the host can run frontoffice doctor, look for a newer release, and report what"
    " the doctor prints."
)


@dataclass(frozen=True)
class Problem:
    """Something that stops a league's syncs, feeds or posts."""

    # Completes "The league needs you: ".
    summary: str
    # The cause and the fix.
    advice: str
    # Set once it is sure enough for a direct message. It stays the same until the trouble ends.
    topic: str | None = None


def problems(snapshot: Snapshot) -> list[Problem]:
    """List what is wrong with a league's syncs, feeds and posts, worst first."""
    failures = health.failures_of(snapshot.store, snapshot.entry.id)
    found = []
    if snapshot.league.service:
        season = _season_problem(snapshot, failures.get(health.SEASON))
        found.append(_odd_season_problem(snapshot, failures) or season)
        found.append(_renewal_problem(snapshot, failures.get(health.RENEWAL)))
        # While the league's own sync is stuck, nobody may be asking for its feeds.
        if found[0] is None:
            found.append(_feed_problem(snapshot, failures.get(health.FEEDS)))
    found.append(odd_feeds_problem(snapshot))
    found.append(_sending_problem(snapshot, failures.get(health.SENDING)))
    for planned in schedules_of(snapshot.store, snapshot.entry.id):
        failure = failures.get(planned.kind)
        if failure and planned.enabled and snapshot.now - failure.latest < WEEK:
            summary = f"I could not write its {KINDS[planned.kind].title}"
            found.append(Problem(summary, failure.reason, _topic(failure, failure.since, snapshot)))
    return [problem for problem in found if problem]


def problems_of(app: App, entry: LeagueEntry) -> list[Problem]:
    """List the problems of a league other than the one that a request is about."""
    return problems(take_snapshot(app, entry))


def _season_problem(snapshot: Snapshot, failure: Failure | None) -> Problem | None:
    service, fetched = snapshot.league.service, snapshot.entry.synced_at
    age = snapshot.now - fetched
    is_lasting = failure is not None and failure.cause != "passing"
    if not is_lasting and age <= LEAGUE_LASTS:
        return None
    summary = f"I last got it from {service} {ago(age)}"
    if failure is None:
        return Problem(summary, f"Fetch it now with {snapshot.spell('admin sync')}.")
    if failure.cause == "gone":
        summary = f"it is gone from {service}, where I last saw it {ago(age)}"
    elif is_lasting:
        summary = f"I can no longer read it on {service}, and last did {ago(age)}"
    advice = f"{failure.reason} Meanwhile posts wait, and advice rests on old data."
    # A bot that was switched off has old data too, so a passing fault must show twice.
    return Problem(
        summary, advice, _topic(failure, fetched if is_lasting else failure.since, snapshot)
    )


def _odd_season_problem(snapshot: Snapshot, failures: Mapping[str, Failure]) -> Problem | None:
    odd, latest = health.odd_reply(failures), failures.get(health.SEASON)
    # A league that has since gone, or turned private, is the greater news.
    if odd is None or (latest and latest.cause != "passing"):
        return None
    return Problem(
        f"what {snapshot.league.service} sends for it looks wrong",
        f"{odd.reason} I keep the last good data, from"
        f" {ago(snapshot.now - snapshot.entry.synced_at)}. {_IF_IT_LASTS}",
        _topic(odd, odd.since, snapshot) if odd.task == health.ODD_SYNC else None,
    )


def _refused_feeds(snapshot: Snapshot) -> dict[CheckedFeed, FeedFault]:
    """Find the feeds that this league draws on and that stand refused, each with one fault."""
    if snapshot.league.world == "demo":
        return {}
    refused: dict[CheckedFeed, FeedFault] = {}
    for part, fault in feed_faults(snapshot.store, snapshot.now).items():
        if part.feed != "crosswalk" or snapshot.league.platform == "espn":
            refused.setdefault(part.feed, fault)
    return refused


def odd_feeds_problem(snapshot: Snapshot) -> Problem | None:
    """Describe the NFL's feeds whose replies are being refused, or return None if none is."""
    refused = _refused_feeds(snapshot)
    if not refused:
        return None
    findings = " ".join(fault.finding for fault in list(refused.values())[:_MOST_FINDINGS])
    since = min(fault.since for fault in refused.values())
    is_sure = snapshot.now - since >= _HICCUP
    return Problem(
        f"I cannot use the latest {listing([FEEDS[feed][1] for feed in refused], 'or')}",
        f"{findings} Answers rest on the last good data, where there is any. {_IF_IT_LASTS}",
        f"feeds refused since {since.isoformat()}" if is_sure else None,
    )


def _renewal_problem(snapshot: Snapshot, failure: Failure | None) -> Problem | None:
    if failure is None:
        return None
    if failure.cause == "passing" and failure.latest - failure.since <= LEAGUE_LASTS:
        return None
    topic = _topic(failure, failure.since, snapshot)
    return Problem("I cannot move on to its next season", failure.reason, topic)


def _feed_problem(snapshot: Snapshot, failure: Failure | None) -> Problem | None:
    overdue = overdue_feeds(snapshot.nfl, snapshot.league.current, snapshot.now)
    overdue = [each for each in overdue if each.feed not in _refused_feeds(snapshot)]
    if not overdue:
        return None
    ages = listing([f"{feed.name} {ago(feed.age)}" for feed in overdue])
    return Problem(
        f"I am getting no new {listing([feed.name for feed in overdue], 'or')}",
        f"Last fetched: {ages}. Advice gets worse until they come. Try"
        f" {snapshot.spell('admin sync')}; if that fails, the host can look for a newer release.",
        _topic(failure, snapshot.now - overdue[0].age, snapshot) if failure else None,
    )


def _sending_problem(snapshot: Snapshot, failure: Failure | None) -> Problem | None:
    if failure is None or failure.latest - failure.since < _HICCUP:
        return None
    if snapshot.now - failure.latest >= WEEK:
        return None
    topic = _topic(failure, failure.since, snapshot)
    return Problem("its posts are not getting through", failure.reason, topic)


def _topic(failure: Failure, began: datetime, snapshot: Snapshot) -> str | None:
    """Name the direct message about a failure, or return None while it may be a hiccup."""
    if snapshot.now - began < _HICCUP:
        return None
    return f"{failure.task} failing since {failure.since.isoformat()}"
