"""From the store to the simulator's inputs, for commands and backtests alike."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime

from analytics.league.history import Season
from analytics.league.nfl import WHOLE_SEASON, weeks_in
from analytics.players.model import shipped_model
from analytics.season.state import NflKnowledge, SeasonState, build_state
from bot.snapshot.view import Snapshot
from storage.store.nfl import NflStore


def league_state(snapshot: Snapshot, season: Season | None = None) -> SeasonState:
    """The league as it stands now, or another season of it, such as a `fresh_season`."""
    season = season or snapshot.league.current
    fetched = snapshot.entry.synced_at
    # The demo league never plays on, so its clock stands still too.
    now = fetched if snapshot.league.world == "demo" else snapshot.now
    return build_state(season, read_nfl(snapshot.nfl, season, now), shipped_model(), now, fetched)


def read_nfl(
    nfl: NflStore, season: Season, now: datetime | None = None, *, rewound: bool = False
) -> NflKnowledge:
    """What is known before the season's next week. This is where projections come in.

    For a `rewound` season, today's teams and injuries lie in the future and are left out.
    Without `now`, they are taken as listed.
    """
    year, week = season.year, max(season.last_scored_week + 1, season.rules.first_week)
    nfl = nfl.as_of(week) if rewound else nfl
    projections = {
        w: lines for w in range(WHOLE_SEASON, week + 1) if (lines := nfl.projections(year, w))
    }
    players = nfl.players()
    if rewound:
        teams = {p: team for lines in projections.values() for p, team in lines.teams.items()}
        teams |= {p.id: p.team for p in players.values() if p.position == "DEF" and p.team}
        players = {i: replace(p, team=teams.get(i), injury=None) for i, p in players.items()}
    elif now:
        players = nfl.players_in(year, week, now)
    return NflKnowledge(
        players=players,
        games=nfl.games(year),
        projections=projections,
        stats={w: lines for w in range(1, week) if (lines := nfl.stats(year, w))},
        last_season=[
            lines for w in range(1, weeks_in(year - 1) + 1) if (lines := nfl.stats(year - 1, w))
        ],
        imported_in=nfl.imported_in(year),
    )


def still_wanted(snapshot: Snapshot) -> Callable[[], object]:
    """For the simulator to call between chunks: it raises once the asker has cancelled."""
    return lambda: snapshot.progress("Playing out the season")
