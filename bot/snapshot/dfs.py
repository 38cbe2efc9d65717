"""What the store knows of a daily-fantasy slate: its week, its players and their news."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime

from analytics.dfs.live_points import live_points
from analytics.dfs.market import Market
from analytics.dfs.points import checked_projections, site_points
from analytics.dfs.pool import PlayerPool, injury_news, match_players, started_players
from analytics.dfs.slate import Entry, Projection, Slate
from analytics.dfs.timing import Timing, placings, rosters_agree, season_of, timing_of, week_of
from analytics.league.nfl import Player
from analytics.players.outlook import betting_lines
from analytics.players.scaling import REFERENCE_SCORING
from bot.app import App
from storage.sources.files.salaries import SalaryFile
from storage.store.database import Store
from storage.store.nfl import NflStore
from storage.store.slates import SlateEntry


@dataclass(frozen=True)
class ChosenSlate:
    """The slate that a question is about, with any entries that came with it."""

    slate: Slate
    timing: Timing
    # None where it is not remembered.
    stored: SlateEntry | None = None
    entries: tuple[Entry, ...] = ()
    # What was read, where the file came with the question.
    read: SalaryFile | None = None


def place_slate(store: Store, read: SalaryFile, now: datetime) -> tuple[Slate, Timing, datetime]:
    """Give a salary file its week and kickoffs, as far as its date and the schedule tell.

    Also tell whether any game is still to begin, and when the last one does.
    """
    nfl, kickoffs = NflStore(store), read.slate.kickoffs
    day = kickoffs[0].date() if kickoffs else read.named_day
    slate = _in_its_week(nfl, read.slate, day)
    return slate, *timing_of(slate, day, now, nfl.games(season_of(now.date())))


def load_pool(
    app: App, now: datetime, chosen: ChosenSlate, own: Sequence[Projection], locked: Collection[int]
) -> PlayerPool:
    """Gather a slate's projections, injuries and live points, beside the asker's `own` rows."""
    slate, is_current = chosen.slate, chosen.timing == "current"
    nfl, upload = NflStore(app.store, slate.world), checked_projections(slate, own)
    known = _known_players(nfl, slate) if slate.week or is_current else {}
    started = started_players(slate, chosen.timing, now, bool(chosen.entries))
    bonuses = slate.format.site != "FanDuel" or app.settings.fanduel_bonuses
    ids = {index: player.id for index, player in known.items()}
    stored, news, live = {}, {}, {}
    if slate.week and (lines := nfl.projections(*slate.week)):
        points = site_points(lines, slate.format.site, bonuses=bonuses)
        stored = {index: points[each] for index, each in ids.items() if points.get(each)}
    if is_current:
        players, former_teams = nfl.players(), {}
        if slate.week:
            players = nfl.players_in(*slate.week, now)
            former_teams = nfl.projected_teams(slate.week[0], range(slate.week[1]))
        news = injury_news(slate, {i: players[each] for i, each in ids.items()}, former_teams)
    if is_current and started and slate.week and (stats := nfl.stats(*slate.week)):
        games = [game for game in nfl.games(slate.week[0]) if game.week == slate.week[1]]
        fetched = nfl.fetched("stats")[slate.week]
        live = live_points(slate, ids, stats, games, fetched, bonuses=bonuses)
    return PlayerPool(slate, upload, stored, known, news, started, live, chosen.entries, locked)


def load_market(store: Store, pool: PlayerPool) -> Market:
    """Add to a pool what else a contest's entrants go by: betting lines and last week's points."""
    if not pool.slate.week:
        return pool.market({}, {})
    nfl, (season, week) = NflStore(store, pool.slate.world), pool.slate.week
    stats = nfl.stats(season, week - 1)
    last_week = stats.points(REFERENCE_SCORING) if stats else {}
    return pool.market(betting_lines(nfl.games(season), week), last_week)


def _known_players(nfl: NflStore, slate: Slate) -> dict[int, Player]:
    teams = nfl.teams_in(*slate.week) if slate.week else {}
    return match_players(slate, nfl.players().values(), teams)


def _in_its_week(nfl: NflStore, slate: Slate, day: date | None) -> Slate:
    seasons = [season_of(day)] if day else [season for season, _ in nfl.fetched("games")]
    schedule = (game for season in seasons for game in nfl.games(season))
    # Several games together occur in one week only, but one or two may recur in other years.
    certain = day is not None or len(slate.games) > 2
    for placed in placings(slate, schedule, day):
        if certain or rosters_agree(placed, _known_players(nfl, placed)):
            return placed
    return replace(slate, week=week_of(day) if day else None)
