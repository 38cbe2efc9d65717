"""Verdicts on the recorded leagues' trades, by what was known then, against what followed."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path

import numpy as np

from analytics.league.history import League
from analytics.league.nfl import NflData
from analytics.picks.assets import PickAsset
from analytics.picks.worth import Worth, season_worth
from analytics.trades.completed import completed_trades
from analytics.trades.fairness import DEGREES, Asset, Fairness
from analytics.trades.hindsight import TradeResults
from analytics.trades.pricing import TradePricing
from analytics.value.later import LATER_SEASONS
from benchmarks.figures import Figure, at_least, at_most, between
from benchmarks.value.data import market_file, rank_list
from bot.snapshot.past_trade import TradeCase, case_of
from bot.snapshot.view import take_snapshot
from storage.sources.sleeper.nfl import _read_projections
from storage.store.nfl import save_nfl
from storage.store.opinions import OpinionStore
from testbed.leagues import RecordedLeague, recorded_leagues
from testbed.replay import _projections

_DISCOUNTS = np.arange(50, 111) / 100
_RESAMPLES = 500
_BANDS = (0, 0.6, 0.75, 1.01)


@dataclass(frozen=True)
class JudgedTrade:
    league: str
    kind: str
    year: int
    # For its first team.
    fairness: Fairness
    # By item, its undiscounted points in each season from the one ahead.
    seasons: dict[object, np.ndarray]
    # Of a trade of players alone: the first team's chance, ties aside, and what it really gained.
    win: float | None
    real: float | None
    # The same, counting only what the players scored as their new teams' starters.
    as_starters: float | None


def run(data: Path, season: int | None) -> Iterable[Figure]:
    with recorded_leagues(data) as leagues:
        trades = [t for t in judged_trades(data, leagues) if season in (None, t.year)]
        yield from _persistence([each.league for each in leagues])
    yield from figures_of(trades)


def figures_of(trades: list[JudgedTrade]) -> Iterable[Figure]:
    scored = [t for t in trades if t.real and t.fairness.gap]
    yield from _accuracy("", scored, target=67)
    started = [replace(t, real=t.as_starters) for t in trades if t.as_starters and t.fairness.gap]
    yield from _accuracy(", as their new teams' starters", started)
    yield from _accuracy(", not even", [t for t in scored if t.fairness.degree != "even"])
    for kind in sorted({t.kind for t in scored}):
        yield from _accuracy(f", {kind}", [t for t in scored if t.kind == kind])
    for year in sorted({t.year for t in scored}):
        yield from _accuracy(f", {year}", [t for t in scored if t.year == year])
    for low, high in pairwise(_BANDS):
        band = [t for t in scored if low <= _chance(t) < high]
        yield from _accuracy(f", chance from {low:.0%}", band)
    for kind in ("all", *sorted({t.kind for t in trades})):
        degrees = [t.fairness.degree for t in trades if kind in ("all", t.kind)]
        for degree in DEGREES if degrees else ():
            name = f"verdicts, {kind}, {len(degrees)} trades: {degree}, %"
            share = 100 * degrees.count(degree) / len(degrees)
            yield at_most(name, share, 16.7) if degree == "lopsided" else Figure(name, share)
    dynasty = [t for t in trades if t.kind == "dynasty"]
    for league in ("all", *sorted({t.league for t in dynasty})) if dynasty else ():
        own = [t for t in dynasty if league in ("all", t.league)]
        best, error = fit_discount(own)
        yield Figure(f"discount that best evens {len(own)} dynasty trades, {league}", best)
        yield Figure(f"discount, {league}, standard error", error)


def judged_trades(data: Path, leagues: list[RecordedLeague]) -> Iterator[JudgedTrade]:
    """Judge each trade between two teams as a review does, had the bot been running then."""
    for each in leagues[:1]:
        _store_ranks(data, each)
        _store_projections(data, each)
    for each in leagues:
        snapshot = take_snapshot(each.app, each.entry)
        results = TradeResults(each.league, each.nfl.players())
        worths: dict[tuple[int, int], Worth | None] = {}
        for trade in completed_trades(each.league):
            case = case_of(snapshot, trade, may_be_live=False)
            side, pricing, move = case.sides[0], case.pricing, trade.move
            if case.obstacle or len(case.sides) != 2:
                continue
            fairness, win, real = pricing.fairness(side), None, None
            started = None
            if side.gives.players and side.gets.players and not move.picks and pricing.plays:
                outcome = pricing.outcome(fairness)
                win = outcome.win / max(outcome.win + outcome.loss, 1e-9)
                real = _real_gain(each, case, worths)
                started = results.since(trade, case.week, pricing.state.stand_ins)[0][side.team]
            seasons = {a.item: _seasons(pricing, a) for a in (*fairness.gives, *fairness.gets)}
            kind = trade.season.rules.kind
            yield JudgedTrade(
                each.name, kind, trade.season.year, fairness, seasons, win, real, started
            )


def _real_gain(
    league: RecordedLeague, case: TradeCase, known: dict[tuple[int, int], Worth | None]
) -> float:
    """Add up what the first team's players proved to be worth, less those that it gave.

    That is from the trade's week on, and in a dynasty also in the later seasons that are over.
    """
    state, side, gain = case.pricing.state, case.sides[0], 0.0
    for ahead in range(1 + LATER_SEASONS if state.rules.kind == "dynasty" else 1):
        year = state.season.year + ahead
        first = state.rules.first_week if ahead else state.weeks.start
        if (year, first) not in known:
            rules, stats = replace(state.rules, first_week=first), league.nfl.stats_of([year])
            positions = {id_: player.positions for id_, player in league.nfl.players().items()}
            known[year, first] = season_worth("value", rules, year, stats, positions)
        if worth := known[year, first]:
            got, given = (
                sum(worth.players.get(p, 0.0) for p in way.players)
                for way in (side.gets, side.gives)
            )
            gain += case.pricing.values.discount**ahead * (got - given)
    return gain


def fit_discount(trades: list[JudgedTrade]) -> tuple[float, float]:
    """Find the discount at which accepted trades look most even, and its standard error."""
    gaps = np.array([[_relative_gap(t, discount) for discount in _DISCOUNTS] for t in trades])
    rng = np.random.default_rng(0)
    resampled = rng.multinomial(len(gaps), np.full(len(gaps), 1 / len(gaps)), _RESAMPLES) @ gaps
    best = _DISCOUNTS[gaps.sum(axis=0).argmin()]
    return float(best), float(_DISCOUNTS[resampled.argmin(axis=1)].std())


def _relative_gap(trade: JudgedTrade, discount: float) -> float:
    """Find a trade's gap as a share of all that is in it, so that shrinking it gains nothing."""

    def again(asset: Asset) -> Asset:
        points = trade.seasons[asset.item]
        value = float(points @ discount ** np.arange(len(points)))
        return replace(asset, value=value, spot=asset.spot * value / (asset.value or 1))

    old = trade.fairness
    new = Fairness(tuple(map(again, old.gives)), tuple(map(again, old.gets)), old.scale)
    return abs(new.gap) / max(new.got + new.given, 1e-9)


def _seasons(pricing: TradePricing, asset: Asset) -> np.ndarray:
    item = pricing.rookies.get(asset.item, asset.item)
    if isinstance(item, PickAsset):
        seasons = pricing.picks.seasons(item.draft)
        each = asset.value / sum(pricing.picks.discount**ahead for ahead in seasons)
        return np.array([each * (ahead in seasons) for ahead in range(seasons.stop)])
    if isinstance(item, int):
        return np.array([asset.value])
    value = pricing.values.of(item)
    return np.array([value.season, *value.seasons_ahead])


def _chance(trade: JudgedTrade) -> float:
    """Find the chance that was given to the side with more value."""
    return trade.win if trade.fairness.gap > 0 else 1 - trade.win


def _accuracy(which: str, trades: list[JudgedTrade], target: float = 0) -> Iterable[Figure]:
    if not trades:
        return
    name = f"{len(trades)} trades of players{which}"
    held = float(np.mean([t.fairness.gap * t.real > 0 for t in trades]))
    chances = np.array([*map(_chance, trades)])
    error = 100 * np.sqrt((chances * (1 - chances)).sum()) / len(trades)
    label = f"{name}: the side with more value got more, % (standard error {error:.0f})"
    yield at_least(label, 100 * held, target) if target else Figure(label, 100 * held)
    low, high = round(100 * held - 2 * error, 1), round(100 * held + 2 * error, 1)
    yield between(f"{name}: the chance that it was given, %", 100 * chances.mean(), low, high)


def _persistence(leagues: list[League]) -> Iterable[Figure]:
    """Measure how much of a dynasty team's place carries into the next season."""
    pairs = []
    for league in leagues:
        played = [s for s in league.seasons if s.status == "complete" and s.rules.kind == "dynasty"]
        places = [
            {
                team.id: place / (len(season.teams) - 1)
                for place, team in enumerate(
                    sorted(season.teams, key=lambda t: (t.wins, t.points_for))
                )
            }
            for season in played
        ]
        pairs += [
            (old[t], new[t]) for old, new in pairwise(places) for t in old.keys() & new.keys()
        ]
    if pairs:
        name = f"correlation of a dynasty team's place with the next year's, {len(pairs)} pairs"
        yield Figure(name, float(np.corrcoef(np.transpose(pairs))[0, 1]))


def _store_ranks(data: Path, league: RecordedLeague) -> None:
    """Store every dated list, of which a rewound snapshot sees only those already published."""
    store, now = OpinionStore(league.app.store), league.app.now()
    for _, rows in market_file(data, "dynasty_values").groupby(["season", "week"]):
        for kind, column in (("dynasty 1qb", "value_1qb"), ("dynasty 2qb", "value_2qb")):
            if ranks := rank_list(rows, column, "sleeper_id"):
                store.save_ranks(kind, ranks, now)
    for _, rows in market_file(data, "ros_ranks").groupby(["season", "week"]):
        if ranks := rank_list(rows, "ecr", "sleeper_id"):
            store.save_ranks(
                "draft" if "draft" in {*rows["page"]} else "rest of season", ranks, now
            )


def _store_projections(data: Path, league: RecordedLeague) -> None:
    """Store past seasons' projections, of which a review reads only earlier weeks'."""
    held = league.nfl.fetched("projections")
    for year in sorted({year for year, _ in league.nfl.fetched("stats")}):
        bodies = _projections(data, year).items()
        read = {
            (year, w): _read_projections(body, w) for w, body in bodies if (year, w) not in held
        }
        found = {period: lines for period, lines in read.items() if lines}
        save_nfl(league.app.store, NflData(projections=found), league.app.now())
