"""From the store to the simulator's inputs, for commands and backtests alike."""

from collections.abc import Callable
from datetime import datetime

from analytics.league.history import Season
from analytics.league.nfl import WHOLE_SEASON, weeks_in
from analytics.players.model import PlayerModel, shipped_model
from analytics.season.state import NflKnowledge, SeasonState, build_state
from analytics.trades.rewind import next_week
from bot.snapshot.view import Snapshot
from storage.store.nfl import NflStore


def league_state(
    snapshot: Snapshot, season: Season | None = None, model: PlayerModel | None = None
) -> SeasonState:
    """Gather what the simulator needs for a snapshot's current season, or for another `season`."""
    season, model = season or snapshot.league.current, model or shipped_model()
    if snapshot.is_rewound:
        return build_state(season, read_nfl(snapshot.nfl, season), model)
    fetched = snapshot.entry.synced_at
    # The demo league never plays on, so its clock stands still too.
    now = fetched if snapshot.league.world == "demo" else snapshot.now
    return build_state(season, read_nfl(snapshot.nfl, season, now), model, now, fetched)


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
