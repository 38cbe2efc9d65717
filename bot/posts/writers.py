"""Which function writes each kind of post. Importing this loads the simulator and the charts."""

from collections.abc import Callable

from bot.posts import kinds, notices
from bot.posts.forecasts import keep_forecast
from bot.posts.kinds import PostKind
from bot.posts.live import live_post
from bot.posts.news import News
from bot.posts.recap import correction, recap_post
from bot.posts.trades import review_post
from bot.posts.weekly import weekly_post
from bot.replies.draft_grades import draft_grades
from bot.replies.reply import Reply
from bot.snapshot.view import Snapshot
from storage.store.database import Store

# Of the posts that need nothing but the league.
WRITERS: dict[PostKind, Callable[[Snapshot], Reply | None]] = {
    kinds.WEEKLY: weekly_post,
    kinds.LIVE: live_post,
    kinds.WAIVERS: notices.waiver_digest,
    kinds.TRADE_DEADLINE: notices.trade_deadline,
    kinds.KEEPER_DEADLINE: notices.keeper_deadline,
    kinds.GRADES: draft_grades,
    kinds.NEW_SEASON: notices.new_season,
}


def write_post(
    store: Store, snapshot: Snapshot, kind: PostKind, news: News, *, preview: bool = False
) -> Reply | None:
    """Write the post on a piece of news, or return None if there proves to be nothing to say.

    A weekly post that is no preview puts its forecast on record.
    """
    if news.trade:
        return review_post(store, snapshot, news.trade)
    if news.told:
        return correction(snapshot, news.week, news.told)
    if kind is kinds.RECAP:
        return recap_post(snapshot, snapshot.league.current, news.week)
    reply = WRITERS[kind](snapshot)
    if reply and kind is kinds.WEEKLY and not preview:
        keep_forecast(store, snapshot)
    return reply
