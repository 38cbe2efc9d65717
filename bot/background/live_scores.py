"""Keeping each league's live scoreboard up to date, by editing the message that was posted."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta

from bot.app import App
from bot.background.sending import Courier
from bot.background.snapshots import catch_up
from bot.posts import news
from bot.posts.channels import ClosedError
from bot.posts.kinds import LIVE
from bot.posts.weeks import WEEK, games_are_on
from bot.replies.buttons import with_buttons
from bot.snapshot.view import Snapshot
from storage.store import outbox
from storage.store.outbox import Post
from storage.store.schedules import enabled_schedules
from storage.store.silence import silent_leagues

EDIT_EVERY = timedelta(minutes=2)
# A turn fetches one league at most, in about a dozen requests. So however many leagues there are,
# this takes under a third of Sleeper's limit, and each of 200 has its turn every ten minutes.
SECONDS_A_TURN = 3
# A week that the platform has not closed by then is given up.
_EDITED_FOR = 2 * WEEK


class LiveScores:
    """Edits the live posts, one league at a time. It never sends a message."""

    def __init__(self, app: App, courier: Courier) -> None:
        self._app, self._courier = app, courier
        # By league: when it last had its turn. By post: the revision of the league that it shows.
        self._looked: dict[int, datetime] = {}
        self._shown: dict[str, object] = {}

    def next_due(self) -> list[Post]:
        """Take the live posts of the league that has waited longest, if any is due."""
        store, now = self._app.store, self._app.now()
        wanted = {each.league for each in enabled_schedules(store) if each.kind == LIVE.name}
        silent, posts = silent_leagues(store), defaultdict[int, list[Post]](list)
        for post in outbox.posts_still_edited(store):
            if now - post.written_at > _EDITED_FOR:
                self._finish(post)
            elif post.league not in silent and (post.by_hand or post.league in wanted):
                posts[post.league].append(post)
        looked = {league: self._looked.get(league, now - WEEK) for league in posts}
        league = min(looked, key=looked.__getitem__, default=None)
        if league is None or now - looked[league] < EDIT_EVERY:
            return []
        self._looked[league] = now
        return posts[league]

    def update(self, snapshot: Snapshot, posts: Sequence[Post]) -> None:
        """Edit a league's live posts if its scores may have changed, fetching it during games."""
        if games_are_on(snapshot):
            snapshot = catch_up(self._app, snapshot, EDIT_EVERY / 2) or snapshot
        for post in posts:
            standing = snapshot.entry.revision, snapshot.entry.synced_at
            if self._shown.get(post.id) != standing:
                try:
                    self._edit(snapshot, post, standing)
                except ClosedError:
                    # The channel may open again, and the next post that it refuses tells the admin.
                    continue

    def _edit(self, snapshot: Snapshot, post: Post, standing: object) -> None:
        # Loading numba with this module would stall the event loop at the start.
        from bot.posts.live import live_post

        season, entry = snapshot.league.current, snapshot.entry
        weeks = {news.live_topic(week, season.year): week for week in season.rules.weeks}
        if post.topic not in weeks:
            self._finish(post)
            return
        week = weeks[post.topic]
        is_final = week <= season.last_scored_week
        self._courier.check(entry.server, post.channel)
        if (is_final or week == season.current_week) and (reply := live_post(snapshot, week)):
            reply = with_buttons(self._app.store, entry.server, entry.id, reply, snapshot.now)
            is_there = self._courier.edit(post, reply)
            self._shown[post.id] = standing
            if is_final or not is_there:
                self._finish(post)

    def _finish(self, post: Post) -> None:
        """Stop editing a post. Its record stays, so that the week is not posted again."""
        outbox.keep_message(self._app.store, post, None)
        self._shown.pop(post.id, None)
