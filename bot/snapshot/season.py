"""From the store to the simulator's inputs, for commands and backtests alike."""

from collections.abc import Callable
from datetime import datetime

from analytics.league.history import Season
from analytics.league.nfl import WHOLE_SEASON, weeks_in
from analytics.players.model import PlayerModel, shipped_model
from analytics.season.state import NflKnowledge, SeasonState, build_state
from analytics.trades.rewind import next_week
from analytics.value.rest_of_season import with_opinions
from bot.snapshot.opinions import opinion_day, opinions_of, out_until
from bot.snapshot.shared import once_per_revision
from bot.snapshot.view import Snapshot
from storage.store.nfl import NflStore


def league_state(
    snapshot: Snapshot, season: Season | None = None, model: PlayerModel | None = None
) -> SeasonState:
    """Gather what the simulator needs for a snapshot's current season, or for another `season`."""
    if model is None and (season is None or season is snapshot.league.current):
        return _current_state(snapshot)
    return _state(snapshot, season or snapshot.league.current, model or shipped_model())


@once_per_revision
def _current_state(snapshot: Snapshot) -> SeasonState:
    return _state(snapshot, snapshot.league.current, shipped_model())


def _state(snapshot: Snapshot, season: Season, model: PlayerModel) -> SeasonState:
    now = fetched = None
    if not snapshot.is_rewound:
        fetched = snapshot.entry.synced_at
        # The demo league never plays on, so its clock stands still too.
        now = fetched if snapshot.league.world == "demo" else snapshot.now
    nfl = read_nfl(snapshot.nfl, season, now)
    state = build_state(season, nfl, model, now, fetched)
    # Opinions speak of the weeks that lie ahead of the snapshot, and of no others.
    if (season.year, next_week(season)) != snapshot.league.current.week_ahead:
        return state
    return with_opinions(
        state,
        opinions_of(snapshot),
        out_until(snapshot),
        own_projections=nfl.imported_in.keys(),
        today=opinion_day(snapshot),
    )


def read_nfl(nfl: NflStore, season: Season, now: datetime | None = None) -> NflKnowledge:
    """Read the players, games, projections and stats that bear on a season's next week.

    Without `now`, players' teams and injuries are taken as listed, however old the news.
    """
    year, week = season.year, next_week(season)
    projections = {
        w: lines for w in range(WHOLE_SEASON, week + 1) if (lines := nfl.projections(year, w))
    }
    return NflKnowledge(
        players=nfl.players_in(year, week, now) if now else nfl.players(),
        games=nfl.games(year),
        projections=projections,
        stats={w: lines for w in range(1, week) if (lines := nfl.stats(year, w))},
        last_season=[
            lines for w in range(1, weeks_in(year - 1) + 1) if (lines := nfl.stats(year - 1, w))
        ],
        imported_in=nfl.imported_in(year),
    )


def still_wanted(snapshot: Snapshot) -> Callable[[], object]:
    """Make the simulator's check between chunks, which raises once the asker has cancelled."""
    return lambda: snapshot.progress("Playing out the season")
