"""The running bot's eye on every draft: it follows the feed, and tells managers of their turn."""

import logging
from concurrent.futures import wait
from dataclasses import dataclass, replace
from datetime import timedelta

from analytics.draft.merging import keeper_to_enter, on_the_clock
from analytics.errors import InputError
from analytics.league.draft import Draft
from analytics.picks.drafts import next_draft
from bot.app import App
from bot.background.private import send_privately, topics_sent
from bot.commands.catalog import COMMANDS
from bot.commands.context import Caller, Context
from bot.commands.dispatch import explain, run_command
from bot.jobs.live_draft import DraftFeed, poll_every
from bot.replies.reply import Reply
from bot.runtime.runner import StoppedError
from bot.snapshot.draft import season_and_draft
from bot.snapshot.keepers import draft_record
from bot.snapshot.view import Snapshot, take_snapshot
from storage.store import leagues
from storage.store.alerts import opted_in
from storage.store.draft_records import recorded_years
from storage.store.leagues import LeagueEntry
from storage.store.silence import active_leagues

# One league's slow feed must not keep another league's manager waiting.
_POLL_SECONDS = 1.5
_ALERT_LASTS = timedelta(minutes=10)

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Seen:
    revision: int
    draft: Draft
    season_awaits_it: bool


@dataclass(frozen=True)
class _Turn:
    team: int
    # Each member is told of a topic once.
    topic: str
    label: str
    # The declared keeper whom the team has to enter on the platform with this pick.
    keeper: str = ""


class DraftWatch:
    """Follows every league's draft, and tells managers when they are on the clock.

    It remembers only what saves work, so a restart loses nothing and repeats nothing.
    """

    def __init__(self, app: App) -> None:
        self._app = app
        self._feed = DraftFeed(app)
        self._seen: dict[int, _Seen] = {}

    def turn(self) -> None:
        """Poll the drafts that are due, and send the alerts that they call for."""
        app, polls = self._app, []
        for entry in active_leagues(app.store):
            seen = self._look(entry)
            every = poll_every(seen.draft, app.now(), season_awaits_it=seen.season_awaits_it)
            followed = entry.platform == "sleeper" and seen.draft.id
            if followed and every and app.jobs.is_due(("draft", entry.id), app.now(), every):
                polls.append(self._feed.poll(entry).future)
        wait(polls, _POLL_SECONDS)

        recorded = recorded_years(app.store)
        for entry in active_leagues(app.store):
            draft = self._look(entry).draft
            if draft.status == "drafting" or (entry.id, draft.season) in recorded:
                try:
                    self._tell(entry)
                except (InputError, StoppedError):
                    pass
                except Exception:
                    log.exception("League %s's draft alert failed", entry.id)

    def _look(self, entry: LeagueEntry) -> _Seen:
        """Return a league's next draft, reading it again only if the league has changed."""
        seen = self._seen.get(entry.id)
        if seen is None or seen.revision != entry.revision:
            league = leagues.load_league(self._app.store, entry)
            seen = _Seen(entry.revision, next_draft(league), league.current.status == "pre_draft")
            self._seen[entry.id] = seen
        return seen

    def _tell(self, entry: LeagueEntry) -> None:
        """Send advice to the members of the team on the clock who have asked for it."""
        links = opted_in(self._app.store, "draft", entry.id)
        # A draft under way has no secrets, so every member sees the same turn.
        turn = _turn(take_snapshot(self._app, entry)) if links else None
        for link in links:
            if turn is None or link.team != turn.team or self._app.jobs.stopping.is_set():
                continue
            context = Context(self._app, Caller(entry.server, link.member, link.member_name))
            context.entry = entry
            if turn.topic in topics_sent(context.store, entry.id, link.member):
                continue
            kept = Reply(f"Take your keeper, {turn.keeper}.")
            advice = kept if turn.keeper else _advice(context)
            # The pick may have been made while the advice was worked out.
            if _turn(take_snapshot(self._app, context.entry)) == turn:
                news = f"You are on the clock in {entry.name}, at {turn.label}."
                alert = replace(advice, headline=f"{news} {advice.headline}", actions=())
                send_privately(
                    self._app, entry.id, link.member, turn.topic, alert, context.now + _ALERT_LASTS
                )


def _turn(snapshot: Snapshot) -> _Turn | None:
    """Find the pick that a running draft is waiting for."""
    season, draft = season_and_draft(snapshot)
    if draft.status != "drafting" or not (waiting := on_the_clock(season, draft)):
        return None
    number, team, keeper = waiting[0], waiting[1].id, ""
    record, listed = draft_record(snapshot), next_draft(snapshot.league)
    on_platform = listed.status == "drafting" and not (record and record.ahead_of(listed))
    if on_platform and (due := keeper_to_enter(listed, draft, number)):
        number, team, keeper = due.number, due.team or 0, due.name
    sitting = record.started if record and record.started else draft.id
    topic = f"{draft.season} draft {sitting}, pick {number}"
    return _Turn(team, topic, draft.label(number), keeper)


def _advice(context: Context) -> Reply:
    """Run /draft suggest for a member, or say why it failed."""
    try:
        return run_command(context, COMMANDS["draft suggest"], {})
    except StoppedError:
        raise
    except Exception as error:
        # The turn is worth hearing of even without advice.
        return Reply(explain(error))
