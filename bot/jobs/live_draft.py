"""Following Sleeper's drafts as they run, with no more calls than its cache makes worthwhile."""

from dataclasses import replace
from datetime import datetime, timedelta

from analytics.league.draft import Draft, TradedPick
from analytics.picks.drafts import next_draft
from bot.app import App
from bot.jobs.sync import sync_league
from bot.runtime.runner import Job
from storage.sources.sleeper import convert, shapes
from storage.sources.sleeper.api import Sleeper
from storage.store import leagues
from storage.store.draft_records import find_record, save_record
from storage.store.leagues import LeagueEntry

# Sleeper's cache holds a running draft's picks for 15 seconds, and the draft itself for 30.
_PICKS_EVERY = timedelta(seconds=15)
_ABOUT_TO_START_EVERY = timedelta(seconds=30)
_REST_EVERY = timedelta(minutes=1)
# A commissioner can start a draft at any moment, whatever time it shows.
_WAITING_EVERY = timedelta(minutes=5)
_EARLY, _LATE = timedelta(minutes=15), timedelta(hours=3)


def poll_every(draft: Draft, now: datetime, *, season_awaits_it: bool) -> timedelta | None:
    """Say how often to ask Sleeper about a draft, or None where the hourly sync will do."""
    if draft.status == "drafting":
        return _PICKS_EVERY
    if draft.starts and draft.starts - _EARLY <= now <= draft.starts + _LATE:
        return _ABOUT_TO_START_EVERY
    return _WAITING_EVERY if draft.order and season_awaits_it else None


class DraftFeed:
    """Fetches the picks of Sleeper's running drafts into the store."""

    def __init__(self, app: App) -> None:
        self._app = app
        # By league: the draft's own description, and when it came.
        self._described: dict[int, tuple[shapes.SleeperDraft, datetime]] = {}

    def poll(self, entry: LeagueEntry) -> Job[None]:
        """Bring in the latest of the league's next draft."""
        return self._app.jobs.start("refresh", ("draft", entry.id), lambda _: self._poll(entry))

    def _poll(self, entry: LeagueEntry) -> None:
        app, league = self._app, leagues.load_league(self._app.store, entry)
        before = next_draft(league)
        found, picks, traded = app.network.run(
            lambda http: self._fetch(
                Sleeper(http, app.settings.sleeper_url, hurry=True), entry, before
            )
        )
        if found is None or picks is None:
            return
        draft = convert.draft(found, picks, league.current.rules)
        # It is not over until the rosters are in too, which is a sync's work.
        self._save(entry, replace(draft, status="drafting"), [*map(convert.traded_pick, traded)])
        if draft.status != before.status:
            sync_league(app, entry, hurry=True)

    async def _fetch(
        self, sleeper: Sleeper, entry: LeagueEntry, before: Draft
    ) -> tuple[
        shapes.SleeperDraft | None, list[shapes.SleeperPick] | None, list[shapes.SleeperTradedPick]
    ]:
        """Fetch a draft's picks once it has begun, and now and then its settings and trades."""
        address, now = f"v1/draft/{before.id}", self._app.now()
        found, fetched_at = self._described.get(entry.id, (None, now))
        traded = None
        if (
            not found
            or found.draft_id != before.id
            or now - fetched_at >= _REST_EVERY
            or before.status != "drafting"
        ):
            self._described.pop(entry.id, None)
            found = await sleeper.get(address, shapes.SleeperDraft)
            if found is None or found.status == "pre_draft":
                return found, None, []
            self._described[entry.id] = found, now
            traded = await sleeper.get_optional(
                f"{address}/traded_picks", list[shapes.SleeperTradedPick]
            )
        return found, await sleeper.get(f"{address}/picks", list[shapes.SleeperPick]), traded or []

    def _save(self, entry: LeagueEntry, draft: Draft, traded: list[TradedPick]) -> None:
        """Store a draft and its traded picks, unless the league has moved on to another."""
        store = self._app.store
        with store.writing():
            latest = leagues.league_by_id(store, entry.id)
            league = latest and leagues.load_league(store, latest)
            if not league or next_draft(league).id != draft.id:
                return
            season = league.current
            trades = {
                (t.season, t.round, t.original_team): t for t in (*season.traded_picks, *traded)
            }
            drafts = tuple(draft if each.id == draft.id else each for each in season.drafts)
            season = replace(season, drafts=drafts, traded_picks=tuple(trades.values()))
            leagues.save_league(
                store, entry.server, replace(league, seasons=(season,)), self._app.now()
            )
            # Or a pick that is undone on Sleeper would bring back the one that stood in for it.
            if record := find_record(store, entry.id, draft):
                save_record(store, entry.id, draft, record)
