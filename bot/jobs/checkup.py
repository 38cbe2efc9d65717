"""Fetching each feed once and checking its content, for `frontoffice doctor`.

What it says holds no id, name or text from a reply.
"""

from collections.abc import Awaitable, Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import TypeVar

from analytics.errors import InputError
from analytics.league.history import League
from analytics.league.nfl import WHOLE_SEASON, Calendar, Player, weeks_in
from analytics.words import count, listing
from bot.app import App
from bot.jobs.league_screening import season_check
from bot.jobs.opinion_sync import LIST_FEEDS
from bot.jobs.platforms import service_of
from bot.jobs.saving import connected_league
from bot.jobs.screening import FEEDS, NO_LINES, ids_in_stats, lines_check, refusal
from storage.errors import GoneError, LastingError, OddReplyError, UnavailableError
from storage.sources import dynastyprocess, nflverse
from storage.sources.checks import nfl as checks
from storage.sources.checks.differences import Check, in_words
from storage.sources.checks.stat_lines import ball_carriers
from storage.sources.dynastyprocess import PublishedList
from storage.sources.http import Http
from storage.sources.sleeper import nfl
from storage.sources.sleeper.api import Sleeper
from storage.store import health
from storage.store.feed_faults import FeedPart
from storage.store.leagues import LeagueEntry, all_leagues
from storage.store.nfl import Feed, NflStore, Period
from storage.store.opinions import OpinionStore

T = TypeVar("T")

# Each takes some 40 calls, and the running bot shares Sleeper's limit of 1,000 a minute.
_MOST_LEAGUES_READ = 12
# A sync covers these gaps with what it has stored, but a season in play cannot do without them.
_NEEDED_IN_SEASON = ("rosters", "managers", "matchups")


class NotCheckedError(Exception):
    """A check that depends on another, which has failed."""


class Checkup:
    """One look at every live feed, beside what is stored. It stores nothing."""

    def __init__(self, app: App) -> None:
        self._app, self._stored = app, NflStore(app.store)
        # The stored ones stand in until the live ones have passed.
        self._known_calendar = self._stored.calendar()
        self._known_players = self._stored.players()
        self._lists: list[PublishedList] = []

    def checks(self) -> Iterator[tuple[str, Callable[[], str]]]:
        """Yield each check with its name, to be run in order. It describes the feed, or raises."""
        yield "Sleeper", self._check_calendar
        yield "Players", self._check_players
        yield "Stats", self._check_stats
        yield "Projections", self._check_projections
        yield "NFL schedule", self._check_schedule
        yield "Market values", partial(self._check_list, FeedPart("values"))
        yield "Experts' ranks", partial(self._check_list, FeedPart("ranks"))
        yield "Ranks' ids", self._check_ids
        leagues = [
            each for each in all_leagues(self._app.store) if League(each.platform, ()).service
        ]
        if any(entry.platform == "espn" for entry in leagues):
            yield "ESPN's ids", self._check_crosswalk
        ailing = health.failing_leagues(self._app.store)
        read = sorted(leagues, key=lambda entry: entry.id not in ailing)[:_MOST_LEAGUES_READ]
        for number, entry in enumerate(leagues, 1):
            if entry in read:
                yield f"League {number}", partial(self._check_league, entry)
        if others := [entry for entry in leagues if entry not in read]:
            yield "Other leagues", partial(self._check_last_syncs, others)

    @property
    def _calendar(self) -> Calendar:
        if self._known_calendar is None:
            raise NotCheckedError("It needs Sleeper's calendar.")
        return self._known_calendar

    @property
    def _players(self) -> Mapping[str, Player]:
        if not self._known_players:
            raise NotCheckedError("It needs the list of players.")
        return self._known_players

    def _check_calendar(self) -> str:
        found = self._ask_sleeper(nfl.fetch_calendar)
        check = partial(checks.calendar_differences, today=self._app.now().date())
        _require(FeedPart("calendar"), check, found, self._known_calendar)
        self._known_calendar = found
        week = f", week {found.week}" if found.phase == "regular" else ""
        return f"It answers; the season is {found.season}{week}."

    def _check_players(self) -> str:
        calendar = self._calendar
        found = self._ask_sleeper(lambda sleeper: nfl.fetch_players(sleeper, calendar.season))
        in_stats = ids_in_stats(self._stored, calendar)
        check = partial(checks.players_differences, calendar=calendar, in_stats=in_stats)
        _require(FeedPart("players"), check, found, self._known_players or None)
        self._known_players = found
        signed = sum(bool(player.team) for player in found.values())
        return f"{count(len(found), 'player')}, {signed:,} on a team."

    def _check_stats(self) -> str:
        season, week = self._calendar.season, self._calendar.week
        periods = [(season, week - 1) if week > 1 else (season - 1, weeks_in(season - 1))]
        if week:
            periods.append((season, week))
        return self._check_lines("stats", periods)

    def _check_projections(self) -> str:
        season, week = self._calendar.season, self._calendar.week
        weeks = [WHOLE_SEASON]
        if self._calendar.phase in ("pre", "regular"):
            weeks += [each for each in (week, week + 1) if 1 <= each <= weeks_in(season)]
        return self._check_lines("projections", [(season, each) for each in weeks])

    def _check_lines(self, feed: Feed, periods: list[Period]) -> str:
        fetch = nfl.fetch_stats if feed == "stats" else nfl.fetch_projections
        calendar, seen = self._calendar, []
        for season, week in periods:
            lines = self._ask_sleeper(partial(fetch, season=season, week=week)) or NO_LINES
            part = FeedPart(feed, season, week)
            check = lines_check(part, calendar, self._known_players)
            _require(part, check, lines, self._stored.as_sent(feed, season, week))
            when = f"week {week}" if week else f"all of {season}"
            seen.append(f"{len(ball_carriers(lines)) or 'none yet'} in {when}")
        return f"Players with yards: {', '.join(seen)}."

    def _check_schedule(self) -> str:
        part, base = FeedPart("games"), self._app.settings.nflverse_url
        games = self._download(part, lambda http: nflverse.fetch_games(http, base, 1))
        calendar, players = self._calendar, self._known_players
        check = partial(checks.games_differences, calendar=calendar, players=players)
        _require(part, check, games, self._stored.games(calendar.season) or None)
        return f"Known through {max(game.season for game in games)}."

    def _check_list(self, part: FeedPart) -> str:
        base, opinions = self._app.settings.nflverse_url, OpinionStore(self._app.store)
        lists = self._download(part, lambda http: LIST_FEEDS[part](http, base, 1))
        # By name alone, so that a fault here is the list's own.
        matched = dynastyprocess.match_players(lists, {}, self._players)
        for each in lists:
            today = self._app.now().date()
            check = partial(checks.ranks_differences, rows=len(each.rows), today=today)
            _require(part, check, matched[each.kind], opinions.ranks(each.kind))
        self._lists += lists
        return f"{count(len(lists[0].rows), 'player')}, published {lists[0].published}."

    def _check_ids(self) -> str:
        part, base = FeedPart("ids"), self._app.settings.nflverse_url
        ids = self._download(part, lambda http: dynastyprocess.fetch_ids(http, base, 1))
        if not self._lists:
            raise NotCheckedError("It needs the market values or the experts' ranks.")
        check = partial(checks.ids_differences, lists=self._lists, players=self._players)
        _require(part, check, ids, None)
        return f"{count(len(ids), 'id')}; they lead to Sleeper's players."

    def _check_crosswalk(self) -> str:
        part, base = FeedPart("crosswalk"), self._app.settings.nflverse_url
        ids = self._download(part, lambda http: nflverse.fetch_crosswalk(http, base, 1))
        check = partial(checks.crosswalk_differences, players=self._players)
        _require(part, check, ids, self._stored.crosswalk() or None)
        return f"{count(len(ids), 'id')}; they lead to Sleeper's players."

    def _check_league(self, entry: LeagueEntry) -> str:
        league = connected_league(self._app, entry)
        service, stored = league.service or "", league.current
        # With nothing to fall back on, a quick refresh reads every part, once.
        blank = replace(stored, team_weeks=(), drafts=(), transactions=(), last_scored_week=0)
        self._take_unreadable()
        # These errors name the league, or quote its settings.
        try:
            found = service_of(league.platform).refetch(self._app, entry.server, blank, True)
        except GoneError:
            raise UnavailableError(f"{service} no longer finds it. See /admin status.") from None
        except LastingError:
            raise UnavailableError(f"{service} wants a sign-in. See docs/espn.md.") from None
        except InputError:
            raise OddReplyError(service, "a format or lineup slot that I don't know") from None
        if unreadable := self._take_unreadable():
            raise unreadable
        check = season_check(found, self._known_players, self._app.now())
        if differences := list(check(found, stored)):
            raise OddReplyError(service, in_words(f"a {found.year} season", differences))
        absent = [part for part in found.missing if part in _NEEDED_IN_SEASON]
        if absent and found.status == "in_season":
            raise OddReplyError(service, f"a {found.year} season that lacks {listing(absent)}")
        held = sum(len(team.players) for team in found.teams)
        gaps = f" It left out {listing(found.missing)}." if found.missing else ""
        return (
            f"{service}, {found.year}: {count(len(found.teams), 'team')}, {count(held, 'player')},"
            f" {count(found.last_scored_week, 'week')} scored.{gaps}"
        )

    def _check_last_syncs(self, entries: list[LeagueEntry]) -> str:
        failures = (health.failures_of(self._app.store, entry.id) for entry in entries)
        if odd := [*filter(None, map(health.odd_reply, failures))]:
            raise UnavailableError(f"{len(odd)} of {len(entries)} stand refused. {odd[0].reason}")
        return f"{len(entries)} more, not read now. Their last syncs met no odd reply."

    def _ask_sleeper(self, call: Callable[[Sleeper], Awaitable[T]]) -> T:
        base = self._app.settings.sleeper_url
        return self._app.network.run(lambda http: call(Sleeper(http, base, hurry=True)))

    def _download(self, part: FeedPart, call: Callable[[Http], Awaitable[T | None]]) -> T:
        found = self._app.network.run(call)
        if found is None or found == []:
            raise OddReplyError(FEEDS[part.feed][0], "nothing: the file is not at its address")
        return found

    def _take_unreadable(self) -> OddReplyError | None:
        """Return and forget the last reply that could not be read, which a sync may do without."""

        async def take(http: Http) -> OddReplyError | None:
            error, http.last_unreadable = http.last_unreadable, None
            return error

        return self._app.network.run(take)


def _require(part: FeedPart, check: Check[T], new: T, stored: T | None) -> None:
    """Raise for any difference, also one that a sync would let pass."""
    if differences := list(check(new, stored)):
        raise refusal(part, differences)
