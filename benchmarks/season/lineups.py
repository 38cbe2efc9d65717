"""Suggested lineups against those that the managers really started."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from analytics.league.history import Season
from analytics.league.scoring import StatLines
from analytics.league.slots import fill_slots
from analytics.season.lineup import advise_lineups
from analytics.season.state import SeasonState
from benchmarks.figures import Figure, at_least
from benchmarks.season.past import interval

_WAYS = ("suggested", "highest projections", "suggested less highest projections")
# Today's level, in points a week: measurement shows little room above it.
_FLOOR = 1.2


@dataclass
class LineupRecord:
    """One league season. Each team changes its lineup alone, against its opponent's real score."""

    season: Season
    # Team weeks; points gained in each of the first two `_WAYS`; then wins gained.
    sums: np.ndarray = field(default_factory=lambda: np.zeros(5))
    # Of the real lineups with no empty slot or unprojected starter: how many, and the points that
    # ours gained on them.
    tended: np.ndarray = field(default_factory=lambda: np.zeros(2))

    def add(self, state: SeasonState, projections: StatLines, stats: StatLines | None) -> None:
        if state.rules.best_ball:
            return
        projected, games = (
            projections.points(state.rules.scoring),
            self.season.games(state.weeks.start),
        )
        by_stats = stats.points(state.rules.scoring) if stats else {}
        sides = [side for pair in games for side in (pair, pair[::-1])]
        advice = advise_lineups(state, [own.team for own, _ in sides])
        for own, other in sides:
            # Old recordings give only the team's points.
            scored = own.player_points if any(own.player_points.values()) else by_stats
            known = [player for player in own.player_points if player in state.players]
            ranked = sorted(known, key=lambda player: (-projected.get(player, 0), player))
            plain = fill_slots(state.rules.slots, ((p, state.players[p].positions) for p in ranked))
            real, *ways = (
                sum(scored.get(player, 0) for player in starters)
                for starters in (own.starters, advice[own.team].best.starters, plain)
            )
            gains, margin = np.array(ways) - real, own.points - other.points
            wins = (np.sign((margin + gains).round(2)) - np.sign(margin)) / 2
            self.sums += [1, *gains, *wins]
            if all(p and (projected.get(p) or _is_unlisted(state, p)) for p in own.starters):
                self.tended += [1, gains[0]]


def _is_unlisted(state: SeasonState, player: str) -> bool:
    """Tell whether a player's whole position has no projections."""
    return player in state.players and state.players[player].position in state.from_scoring


def lineup_figures(records: Sequence[LineupRecord]) -> Iterator[Figure]:
    records = [record for record in records if record.sums[0]]
    if not records:
        return
    weeks = np.mean([len(record.season.rules.regular_weeks) for record in records])
    yield Figure("lineups: team weeks scored", sum(record.sums[0] for record in records))
    for way, weights in zip(_WAYS, np.array([(1, 0), (0, 1), (1, -1)]), strict=True):
        points, wins = [0, *weights, 0, 0], [0, 0, 0, *weights]
        target = _FLOOR if way == _WAYS[0] else None
        yield from _rate(f"{way}, points gained a week", records, np.array(points), target)
        yield from _rate(f"{way}, points gained a season", records, weeks * np.array(points))
        yield from _rate(f"{way}, wins gained a season", records, weeks * np.array(wins))
    sums = [np.array([*record.tended, *record.sums[:2]]) for record in records]
    for label, statistic in (
        ("with an empty slot or unprojected starter, %", lambda s: 100 * (1 - s[0] / s[2])),
        ("share of the gain that comes from those, %", lambda s: 100 * (1 - s[1] / s[3])),
        ("suggested, points gained a week on the others", lambda s: s[1] / s[0]),
    ):
        yield Figure(f"lineups: {label}", statistic(sum(sums)))
        yield from interval(f"lineups: {label}", sums, statistic)
    groups: dict[object, list[LineupRecord]] = {}
    for record in sorted(records, key=lambda record: record.season.year):
        groups.setdefault(record.season.year, []).append(record)
    for record in records:
        dynasty = record.season.rules.kind == "dynasty"
        groups.setdefault("dynasty" if dynasty else "redraft and keeper", []).append(record)
    for label, group in groups.items():
        for way, column in zip(_WAYS, np.eye(5)[1:3], strict=False):
            yield from _rate(f"{way}, points gained a week, {label}", group, column)


def _rate(
    label: str, records: Sequence[LineupRecord], weights: np.ndarray, target: float | None = None
) -> Iterator[Figure]:
    def rate(sums: np.ndarray) -> float:
        return float(sums @ weights / sums[0])

    name, sums = f"lineups: {label}", [record.sums for record in records]
    yield (
        Figure(name, rate(sum(sums))) if target is None else at_least(name, rate(sum(sums)), target)
    )
    yield from interval(name, sums, rate)
