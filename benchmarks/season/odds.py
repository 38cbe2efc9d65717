"""Odds against what really happened."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from analytics.league.history import Season
from analytics.season.odds import season_odds
from analytics.season.state import SeasonState
from analytics.seeds import generator_for
from benchmarks.figures import Figure, at_least
from benchmarks.season.past import at_the_playoffs, interval, qualifiers, replayed

SCORED_WEEKS = (3, 6, 9)
_SIMULATIONS, _FOR_GAMES_ALONE = 5_000, 1_500
# Today's level, in %: measurement shows little room above it.
_FLOOR = 3.8
_BINS = np.linspace(0, 1, 11)


@dataclass
class OddsRecord:
    """One league season's forecasts, each beside its outcome."""

    season: Season
    # (chance, won)
    games: list[tuple[float, float]] = field(default_factory=list)
    # (week, chance, chance by coin flips, made it)
    playoffs: list[tuple[int, float, float, float]] = field(default_factory=list)

    def add(self, state: SeasonState) -> None:
        week = state.weeks.start
        scored = week in SCORED_WEEKS and state.standings.places
        odds = season_odds(state, _SIMULATIONS if scored else _FOR_GAMES_ALONE)
        for first, second in self.season.games(week):
            won = (1 + np.sign(first.points - second.points)) / 2
            self.games.append((odds.game_of(first.team).sides[0].win.value, won))
        if scored:
            rows = zip(self.season.teams, _coin_flips(state), qualifiers(self.season), strict=True)
            self.playoffs += [(week, odds.of(t.id).playoffs.value, *rest) for t, *rest in rows]


def _coin_flips(state: SeasonState) -> np.ndarray:
    """The same standings, schedule and tiebreaks, with every team alike from here on."""
    past = [entry.points for entry in state.season.team_weeks if entry.points] or [75, 125]
    shape = (len(state.season.teams), len(state.weeks), _SIMULATIONS)
    scores = generator_for(state.season.id, state.weeks).normal(np.mean(past), np.std(past), shape)
    seeds = state.standings.settle(scores.astype(np.float32)).seed[0]
    return (seeds < state.standings.places).mean(axis=1)


def odds_figures(records: Sequence[OddsRecord]) -> Iterator[Figure]:
    scored = [record for record in records if record.playoffs]
    dynasty = [record for record in scored if record.season.rules.kind == "dynasty"]
    yield Figure("odds: league seasons scored", len(scored))
    yield from _skill("pooled", scored, target=_FLOOR)
    yield from _skill("dynasty", dynasty)
    yield from _skill("redraft and keeper", [r for r in scored if r.season.rules.kind != "dynasty"])
    for week in SCORED_WEEKS:
        yield from _skill(f"week {week}", scored, weeks=(week,))
    for year in sorted({record.season.year for record in scored}):
        yield from _skill(year, [record for record in scored if record.season.year == year])
    if scored:
        _, chance, coin, made = np.concatenate([record.playoffs for record in scored]).T
        yield Figure("odds: playoff Brier score", np.mean((chance - made) ** 2))
        yield Figure("odds: playoff Brier score of coin flips", np.mean((coin - made) ** 2))
        yield Figure("odds: playoff calibration error, points", _calibration_error(chance, made))

    sums = [
        np.array([sum((chance - won) ** 2 for chance, won in record.games), len(record.games)])
        for record in records
    ]
    chance, won = np.concatenate([record.games for record in records]).T
    name = "odds: matchup Brier score (a coin has 0.25)"
    yield Figure("odds: matchups scored", len(won))
    yield Figure(name, np.mean((chance - won) ** 2))
    yield from interval(name, sums, lambda total: total[0] / total[1])
    yield Figure("odds: favourites expected to win, %", 100 * np.maximum(chance, 1 - chance).mean())
    yield Figure("odds: favourites that won, %", 100 * np.where(chance > 0.5, won, 1 - won).mean())


def _skill(
    label: object,
    records: Sequence[OddsRecord],
    weeks: Sequence[int] = SCORED_WEEKS,
    target: float | None = None,
) -> Iterator[Figure]:
    def gain(errors: np.ndarray) -> float:
        return 100 * (1 - errors[0] / errors[1])

    tables = [np.array([row for row in r.playoffs if row[0] in weeks]) for r in records]
    sums = [((rows[:, 1:3] - rows[:, 3:]) ** 2).sum(axis=0) for rows in tables if len(rows)]
    if sums:
        name, value = f"odds: playoff Brier below coin flips, {label}, %", gain(sum(sums))
        yield Figure(name, value) if target is None else at_least(name, value, target)
        yield from interval(name, sums, gain)


def reliability(chance: np.ndarray, happened: np.ndarray) -> np.ndarray:
    """A row for each tenth that has forecasts: their mean, the share that came true, the count."""
    bins = np.digitize(chance, _BINS[1:-1])
    counts = np.bincount(bins)
    sums = [np.bincount(bins, values)[counts > 0] for values in (chance, happened)]
    return np.column_stack([*(sums / counts[counts > 0]), counts[counts > 0]])


def _calibration_error(chance: np.ndarray, happened: np.ndarray) -> float:
    said, seen, counts = reliability(chance, happened).T
    return 100 * np.average(np.abs(said - seen), weights=counts)


def bracket_figures(seasons: Sequence[Season]) -> Iterator[Figure]:
    """Our seeding of the platform's final records, and our bracket on the real playoff scores."""
    champions, fields = [], []
    for season in seasons:
        champion = next((game.winner for game in season.bracket if game.place == 1), None)
        if champion and any(
            e.points for e in season.team_weeks if e.week == season.rules.weeks[-1]
        ):
            found = replayed(at_the_playoffs(season))
            champions.append(season.teams[found.champion[0, :, 0].argmax()].id == champion)
            made = found.seed[0, :, 0] < season.rules.playoffs.teams
            fields.append((made == qualifiers(season)).all())
    if champions:
        yield Figure("brackets: seasons with scores and a champion", len(champions))
        yield at_least("brackets: real champions reproduced", sum(champions), len(champions))
        yield Figure("brackets: real playoff fields reproduced", sum(fields))
