"""What there is to post about now. Asking is cheap: a writer is loaded only to write."""

import pkgutil
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import cast

from analytics.season.recap import scoreboard
from bot.commands.context import Context
from bot.posts.weeks import WEEK, awaits_final_scores, sunday_of, week_lies_ahead
from bot.replies.reply import Reply
from bot.snapshot import keepers as keeper_rules
from storage.store import outbox

_TRADE_IS_NEWS = timedelta(days=2)
_KEEPER_NOTICE = timedelta(days=3)
_WEEKS_CORRECTED = 2


@dataclass(frozen=True)
class News:
    # A league has one post on each topic.
    topic: str
    # "module:function" taking (context, *arguments). It returns a Reply, or None to say nothing.
    writer: str
    arguments: tuple[object, ...] = ()
    # Until its time has come, a post that is due waits.
    is_ready: bool = True
    # Of an event: when it happened, if that is known, and when it stops being worth a post.
    at: datetime | None = None
    useful_until: datetime | None = None
    # Takes the writer's place when the post is no preview.
    final_writer: str | None = None

    def write(self, context: Context, *, preview: bool = False) -> Reply | None:
        writer = self.writer if preview else self.final_writer or self.writer
        return cast(Reply | None, pkgutil.resolve_name(writer)(context, *self.arguments))


def coming_week(context: Context) -> list[News]:
    season = context.league.current
    if season.current_week is None:
        return []
    return [
        News(
            f"week {season.current_week} of {season.year}",
            "bot.posts.weekly:weekly_post",
            is_ready=week_lies_ahead(context),
            final_writer="bot.posts.weekly:weekly_post_on_record",
        )
    ]


def final_week(context: Context) -> list[News]:
    season = context.league.current
    rules, waiting = season.rules, awaits_final_scores(context)
    week = min(max(season.last_scored_week, rules.first_week), rules.weeks.stop - 1)
    is_over = season.current_week is None and context.now >= sunday_of(context, week) + WEEK
    if is_over or (week > season.last_scored_week and not waiting):
        return []
    topic = _results(week, season.year)
    return [News(topic, "bot.posts.recap:recap_post", (season, week), is_ready=not waiting)]


def corrections(context: Context) -> list[News]:
    """Only a change of result is news: small changes of score come every week."""
    season, found = context.league.current, []
    last = min(season.last_scored_week, season.rules.weeks.stop - 1)
    for week in range(last - _WEEKS_CORRECTED + 1, last + 1):
        results = _results(week, season.year)
        told = outbox.scores_told(context.store, context.entry.id, results)
        now = scoreboard(season, week) if told else {}
        if any(team in told[-1] and told[-1][team][1] != now[team][1] for team in now):
            topic = f"{results}, correction {len(told)}"
            found.append(News(topic, "bot.posts.recap:correction", (week, told[-1])))
    return found


def waivers(context: Context) -> list[News]:
    topic = f"the waivers up to {context.now:%Y-%m-%d}"
    in_season = context.league.current.current_week is not None
    return [News(topic, "bot.posts.notices:waiver_digest")] if in_season else []


def trades(context: Context) -> list[News]:
    season = context.league.current
    return [
        News(
            f"trade {move.id}",
            "bot.commands.trade.review:review_post",
            (move,),
            is_ready=season.current_week is not None,
            at=move.time,
            useful_until=move.time + _TRADE_IS_NEWS,
        )
        for move in season.transactions
        if move.kind == "trade"
    ]


def offseason_trades(context: Context) -> list[News]:
    return [replace(news, is_ready=not news.is_ready) for news in trades(context)]


def trade_deadline(context: Context) -> list[News]:
    season = context.league.current
    week, last = season.current_week, season.rules.trade_deadline_week
    if week is None or last is None or week > last:
        return []
    is_ready = week == last and week_lies_ahead(context)
    topic = f"the trade deadline of {season.year}"
    return [News(topic, "bot.posts.notices:trade_deadline", is_ready=is_ready)]


def keeper_deadline(context: Context) -> list[News]:
    deadline = keeper_rules.keeper_deadline(context.snapshot)
    if deadline is None or deadline <= context.now:
        return []
    return [
        News(
            f"the keeper deadline of {deadline:%Y-%m-%d}",
            "bot.posts.notices:keeper_deadline",
            (deadline,),
            is_ready=deadline - context.now <= _KEEPER_NOTICE,
            at=context.now,
            useful_until=deadline,
        )
    ]


def draft_grades(context: Context) -> list[News]:
    season = context.league.current
    is_early = season.last_scored_week < season.rules.first_week
    done = [draft for draft in season.drafts if draft.status == "complete" and draft.picks]
    writer = "bot.commands.draft.grades:grades"
    return [News(f"draft {draft.id}", writer, is_ready=is_early) for draft in done[:1]]


def new_season(context: Context) -> list[News]:
    return [News(f"the {context.league.current.year} season", "bot.posts.notices:new_season")]


def _results(week: int, year: int) -> str:
    return f"the results of week {week} of {year}"
