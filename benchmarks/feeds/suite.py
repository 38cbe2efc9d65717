"""Points a game of regular starters: as projected in Sleeper's real 2026 reply, and in 2025.

A starter leads his NFL team's position in the projections made before his season, so that no
result chooses him. `--only` takes some of a league's name.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from analytics.league.nfl import WHOLE_SEASON, Player, games_in, weeks_in
from analytics.league.scoring import StatLines
from analytics.league.slots import started_positions
from analytics.players.scaling import REFERENCE_SCORING
from analytics.players.tables import Weeks, scored_points
from benchmarks.figures import Figure, at_most
from benchmarks.season.past import fetch_past_projections
from testbed.leagues import RecordedLeague, recorded_leagues
from testbed.replay import Recordings

PROJECTED, PLAYED = 2026, 2025
TOLERANCE = 0.15

# Of each NFL team. The real reply projects no defensive players.
_STARTERS = {"QB": 1, "RB": 1, "WR": 2, "TE": 1, "K": 1, "DEF": 1}
_NOT_SCORED = ("adp", "gp", "cmp_pct", "pts_ppr", "pts_half_ppr", "pts_std")

# By position.
Starters = dict[str, list[str]]


@dataclass(frozen=True)
class Comparison:
    league: str
    position: str
    projected: float
    # A game that he played, and a game of his team's, with those that he missed as 0.
    real: float
    real_with_absences: float

    @property
    def gap(self) -> float:
        return self.projected / self.real - 1


def run(data: Path, only: str | None) -> Iterable[Figure]:
    with recorded_leagues(data) as sleeper, recorded_leagues(data, platform="espn") as espn:
        chosen = [each for each in (*sleeper, *espn) if not only or only in each.name]
        rows = compare(sleeper[0], chosen)
        stats = compare_stats(data, sleeper[0])
    print("A game of each stat in the reply: as sent / as read / real")
    for (position, stat), figures in stats.items():
        print(f"{position:>4} {stat:<16}", " / ".join(f"{figure:.3f}" for figure in figures))
    print(table(rows))
    for position in _STARTERS:
        if gaps := [abs(row.gap) for row in rows if row.position == position]:
            yield at_most(f"{position}: widest gap from projected to real", max(gaps), TOLERANCE)


def compare(source: RecordedLeague, leagues: Sequence[RecordedLeague]) -> list[Comparison]:
    """Score the NFL data in the store of `source` by each league's rules, for what it starts."""
    coming, starters, weeks, past_starters = _seasons(source)
    rows = []
    for league in leagues:
        rules = league.league.current.rules
        points = coming.points(rules.scoring)
        for position in started_positions(rules.slots):
            if position in _STARTERS:
                season = np.mean([points[player] for player in starters[position]])
                scored = scored_points(weeks, rules.scoring, past_starters[position])
                projected = season / games_in(PROJECTED, WHOLE_SEASON)
                with_absences = np.nansum(scored, axis=0).mean() / games_in(PLAYED, WHOLE_SEASON)
                figures = map(float, (projected, np.nanmean(scored), with_absences))
                rows.append(Comparison(league.name, position, *figures))
    return rows


def compare_stats(data: Path, source: RecordedLeague) -> dict[tuple[str, str], list[float]]:
    """Give a starter's game of every stat in the real reply: as sent, as read, and real."""
    coming, starters, weeks, past_starters = _seasons(source)
    reply = json.loads(Recordings(data).recorded(f"projections/nfl/{PROJECTED}"))
    sent, read = {row["player_id"]: row["stats"] for row in reply}, coming.by_player()
    games, found = games_in(PROJECTED, WHOLE_SEASON), {}
    for position, players in starters.items():
        for stat in sorted({stat for player in players for stat in sent[player]}):
            if not stat.startswith(_NOT_SCORED):
                means = [np.mean([each[p].get(stat, 0) for p in players]) for each in (sent, read)]
                real = np.nanmean(scored_points(weeks, {stat: 1}, past_starters[position]))
                found[position, stat] = [*(float(mean / games) for mean in means), float(real)]
    return found


def table(rows: Sequence[Comparison]) -> str:
    """Lay the comparisons out in Markdown, a league to a line."""
    cells = {
        (
            r.league,
            r.position,
        ): f"{r.projected:.1f} / {r.real:.1f} ({r.gap:+.1%}) / {r.real_with_absences:.1f}"
        for r in rows
    }
    lines = [
        [
            f"{PROJECTED} projected / {PLAYED} a game played (gap) / with missed games as 0",
            *_STARTERS,
        ],
        ["---"] * (1 + len(_STARTERS)),
    ]
    for league in dict.fromkeys(row.league for row in rows):
        lines.append([league, *(cells.get((league, position), "") for position in _STARTERS)])
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _seasons(source: RecordedLeague) -> tuple[StatLines, Starters, Weeks, Starters]:
    """The coming season's projections and starters, and the played one's stats and starters."""
    fetch_past_projections(source, PLAYED, last_week=WHOLE_SEASON)
    nfl = source.nfl
    coming, earlier = nfl.projections(PROJECTED), nfl.projections(PLAYED)
    assert coming and earlier
    weeks = [nfl.stats(PLAYED, week) for week in range(1, weeks_in(PLAYED) + 1)]
    return coming, _starters(coming, nfl.players()), weeks, _starters(earlier, nfl.players())


def _starters(lines: StatLines, players: Mapping[str, Player]) -> Starters:
    points = lines.points(REFERENCE_SCORING)
    depth: dict[tuple[str, str], list[str]] = {}
    for player in sorted(points, key=lambda player: (-points[player], player)):
        if points[player] > 0 and player in players and player in lines.teams:
            depth.setdefault((players[player].position, lines.teams[player]), []).append(player)
    return {
        position: [p for (own, _), chart in depth.items() if own == position for p in chart[:count]]
        for position, count in _STARTERS.items()
    }
