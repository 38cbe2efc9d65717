"""What there is to post about now. Asking is cheap, since nothing is simulated or drawn here."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from analytics.league.history import Transaction
from analytics.season.recap import scoreboard
from bot.posts.weeks import WEEK, awaits_final_scores, games_are_on, sunday_of, week_lies_ahead
from bot.snapshot import keepers as keeper_rules
from bot.snapshot.view import Snapshot
from storage.store import outbox
from storage.store.outbox import Scores

_TRADE_IS_NEWS = timedelta(days=2)
_KEEPER_NOTICE = timedelta(days=3)
_WEEKS_CORRECTED = 2


@dataclass(frozen=True)
class News:
    """Something that a post could be written about."""

    # A league has one post on each topic.
    topic: str
    # Until its time has come, a post that is due waits.
    is_ready: bool = True
    # Of an event: when it happened, if that is known, and when it stops being worth a post.
    at: datetime | None = None
    useful_until: datetime | None = None
    # The week of a recap or of its correction, and the scores that a correction puts right.
    week: int = 0
    told: Scores | None = None
    trade: Transaction | None = None


def coming_week(snapshot: Snapshot) -> list[News]:
    """List the week to be played, if the league is in season."""
    season = snapshot.league.current
    if season.current_week is None:
        return []
    return [News(f"week {season.current_week} of {season.year}", week_lies_ahead(snapshot))]


def live_week(snapshot: Snapshot) -> list[News]:
    """List the week being played, which is ready to post while a game is on."""
    season, now = snapshot.league.current, snapshot.now
    if season.current_week is None:
        return []
    topic = live_topic(season.current_week, season.year)
    return [News(topic, games_are_on(snapshot), at=now, useful_until=now + WEEK)]


def live_topic(week: int, year: int) -> str:
    """Name the topic of a week's live scoreboard."""
    return f"the live scores of week {week} of {year}"


def final_week(snapshot: Snapshot) -> list[News]:
    """List the week that has just ended. It is not ready until its scores are final."""
    season = snapshot.league.current
    rules, waiting = season.rules, awaits_final_scores(snapshot)
    week = min(max(season.last_scored_week, rules.first_week), rules.weeks.stop - 1)
    is_over = season.current_week is None and snapshot.now >= sunday_of(snapshot, week) + WEEK
    if is_over or (week > season.last_scored_week and not waiting):
        return []
    return [News(_results(week, season.year), is_ready=not waiting, week=week)]


def corrections(snapshot: Snapshot) -> list[News]:
    """List the recent recaps in which a result has changed. A change of score is no news."""
    season, found = snapshot.league.current, []
    last = min(season.last_scored_week, season.rules.weeks.stop - 1)
    for week in range(last - _WEEKS_CORRECTED + 1, last + 1):
        results = _results(week, season.year)
        told = outbox.scores_told(snapshot.store, snapshot.entry.id, results)
        now = scoreboard(season, week) if told else {}
        if any(team in told[-1] and told[-1][team][1] != now[team][1] for team in now):
            topic = f"{results}, correction {len(told)}"
            found.append(News(topic, week=week, told=told[-1]))
    return found


def waivers(snapshot: Snapshot) -> list[News]:
    """List the waivers up to today, if the league is in season."""
    topic = f"the waivers up to {snapshot.now:%Y-%m-%d}"
    in_season = snapshot.league.current.current_week is not None
    return [News(topic)] if in_season else []


def trades(snapshot: Snapshot) -> list[News]:
    """List this season's trades, which are ready to post while the league is in season."""
    season = snapshot.league.current
    return [
        News(
            f"trade {move.id}",
            trade=move,
            is_ready=season.current_week is not None,
            at=move.time,
            useful_until=move.time + _TRADE_IS_NEWS,
        )
        for move in season.transactions
        if move.kind == "trade"
    ]


def offseason_trades(snapshot: Snapshot) -> list[News]:
    """List this season's trades, which are ready to post while the league is out of season."""
    return [replace(news, is_ready=not news.is_ready) for news in trades(snapshot)]


def trade_deadline(snapshot: Snapshot) -> list[News]:
    """List the trade deadline if it lies ahead. It is ready to post in its own week."""
    season = snapshot.league.current
    week, last = season.current_week, season.rules.trade_deadline_week
    if week is None or last is None or week > last:
        return []
    is_ready = week == last and week_lies_ahead(snapshot)
    topic = f"the trade deadline of {season.year}"
    return [News(topic, is_ready=is_ready)]


def keeper_deadline(snapshot: Snapshot) -> list[News]:
    """List the keeper deadline if it lies ahead. It is ready to post three days before."""
    deadline = keeper_rules.keeper_deadline(snapshot)
    if deadline is None or deadline <= snapshot.now:
        return []
    return [
        News(
            f"the keeper deadline of {deadline:%Y-%m-%d}",
            is_ready=deadline - snapshot.now <= _KEEPER_NOTICE,
            at=snapshot.now,
            useful_until=deadline,
        )
    ]


def draft_grades(snapshot: Snapshot) -> list[News]:
    """List this season's finished draft, which is ready to post until a week is final."""
    season = snapshot.league.current
    is_early = season.last_scored_week < season.rules.first_week
    done = [draft for draft in season.drafts if draft.status == "complete" and draft.picks]
    return [News(f"draft {draft.id}", is_ready=is_early) for draft in done[:1]]


def new_season(snapshot: Snapshot) -> list[News]:
    """List the league's current season."""
    return [News(f"the {snapshot.league.current.year} season")]


def _results(week: int, year: int) -> str:
    return f"the results of week {week} of {year}"
