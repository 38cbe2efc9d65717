"""Our best free agent against the one whom a manager really added."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import UTC, datetime, time, timedelta
from pathlib import Path

import numpy as np
import pandas as pd

from analytics.league.history import Season, Transaction
from analytics.league.market import Opinions
from analytics.league.rank_lists import week_begins
from analytics.season.state import build_state
from analytics.season.waivers import free_agents
from analytics.trades.rewind import rewind
from analytics.value.coefficients import ValueModel, shipped_value_model
from analytics.value.rest_of_season import with_opinions
from analytics.value.values import values_of
from benchmarks.figures import Figure, at_least
from benchmarks.players.fits import model_without
from benchmarks.season.past import fetch_past_projections, interval
from benchmarks.value.data import OFFENCE, market_file, projected_seasons, rank_list
from benchmarks.value.rest_of_season import fit_experts
from bot.snapshot.past import rewound
from bot.snapshot.season import read_nfl
from bot.snapshot.view import Snapshot, take_snapshot
from testbed.leagues import recorded_leagues

# From the Tuesday on which a week begins: after Monday night's game, and before Thursday's.
_CLAIMS_FROM, _CLAIMS_UNTIL = timedelta(hours=6), timedelta(days=2, hours=17)
_TARGET = 0.6
_GAINS = {
    "our best free agent over the real add": ("ours", "real"),
    "the best by our forecast alone over the real add": ("plain", "real"),
    "our best over the best by our forecast alone": ("ours", "plain"),
}


def run(data: Path, season: int | None) -> Iterable[Figure]:
    found = []
    with recorded_leagues(data) as leagues:
        for year in (y for y in projected_seasons(data, "ESPN") if season in (None, y)):
            played = [(each, s) for each in leagues for s in each.league.seasons if s.year == year]
            played = [(each, s) for each, s in played if s.status == "complete" and s.transactions]
            if not played:
                continue
            fetch_past_projections(played[0][0], year)
            fit = replace(shipped_value_model(), experts=fit_experts(data, year))
            for league, past in played:
                today = take_snapshot(league.app, league.entry)
                for week in past.rules.regular_weeks[1:]:
                    for with_news in (False, True):
                        found += compare_adds(data, today, past, week, fit, with_news)
    if not found:
        return
    for with_news, rows in pd.DataFrame(found).groupby("with_news"):
        known = "on the week's last-minute projections" if with_news else "on Tuesday"
        # A dynasty manager often adds for later seasons, which would flatter us.
        for_now = rows[~rows["dynasty"]]
        yield from _figures(f"{known}, redraft and keeper", for_now, None if with_news else _TARGET)
        yield from _figures(f"{known}, dynasty", rows[rows["dynasty"]])
        for year, own in for_now.groupby("season"):
            yield from _figures(f"{known}, redraft and keeper, {year}", own)


def compare_adds(
    data: Path, today: Snapshot, season: Season, week: int, fit: ValueModel, with_news: bool
) -> Iterator[dict[str, object]]:
    """Give the points a week, from then on, of each midweek add and of ours at his position.

    We know only last week's projections and ranks, and not who was hurt on Sunday. `with_news` adds
    this week's projections, which know more than the manager did. We pass over whoever was on a
    roster last week or had been claimed by another team, and never take a player twice in a week.
    """
    tuesday = datetime.combine(week_begins(season.year, week), time(), UTC)
    moves = [m for m in season.transactions if tuesday - timedelta(days=3) < m.time]
    claims = [
        move
        for move in sorted(moves, key=lambda move: move.time)
        if move.kind in ("waiver", "free_agent")
        and _CLAIMS_FROM < move.time - tuesday < _CLAIMS_UNTIL
    ]
    held = {e.team: tuple(e.player_points) for e in season.team_weeks if e.week == week - 1}
    if not claims or not all(held.get(team.id) for team in season.teams):
        return
    then = rewind(season, week)
    then = replace(then, teams=tuple(replace(team, players=held[team.id]) for team in then.teams))
    nfl = read_nfl(rewound(today, then, unseen=() if with_news else (week,)).nfl, then)
    # Betting lines close just before kickoff.
    nfl = replace(nfl, games=[replace(game, spread=None, total=None) for game in nfl.games])
    plain = build_state(then, nfl, model_without(data, season.year))
    ranks = market_file(data, "ros_ranks")
    ranks = ranks[(ranks["season"] == season.year) & (ranks["week"] == week - 1)]
    opinions = Opinions(rest_of_season=rank_list(ranks, "ecr", "sleeper_id"))
    state = with_opinions(plain, opinions, today=tuesday.date(), fit=fit)
    values = values_of(state, opinions, today=tuesday.date(), fit=fit)

    free = plain.healthy_free_agents
    totals = dict(zip(free, plain.forecast(free).means.sum(axis=0), strict=True))
    orders = {
        "ours": sorted(
            (p for position in OFFENCE for p in free_agents(values, position)),
            key=lambda player: -values.of(player).season,
        ),
        "plain": sorted(free, key=lambda player: -totals[player]),
    }
    weeks = [today.nfl.stats(season.year, each) for each in state.weeks]
    scored = [lines.points(season.rules.scoring) for lines in weeks if lines]
    for claim in claims:
        gone = _added_by_others(moves, claim)
        for added in (p for p in claim.adds if p in state.players):
            position, picks = state.players[added].position, {}
            for way, order in orders.items():
                alike = (p for p in order if state.players[p].position == position)
                picks[way] = next((p for p in alike if p not in gone), None)
            if position in OFFENCE and scored and all(picks.values()):
                for way, pick in picks.items():
                    orders[way].remove(pick)
                yield {
                    "with_news": with_news,
                    "league": season.id,
                    "season": season.year,
                    "dynasty": season.rules.kind == "dynasty",
                    **{
                        way: np.mean([points.get(player, 0.0) for points in scored])
                        for way, player in {"real": added, **picks}.items()
                    },
                }


def _added_by_others(moves: Iterable[Transaction], claim: Transaction) -> set[str]:
    """Find who had been added before a claim, or in the same run of waivers."""
    until = claim.time + timedelta(minutes=5)
    return {p for move in moves if move is not claim and move.time <= until for p in move.adds}


def _figures(label: str, rows: pd.DataFrame, target: float | None = None) -> Iterator[Figure]:
    if rows.empty:
        return
    yield Figure(f"waivers, {label}: adds scored", len(rows))
    for words, (first, second) in _GAINS.items():
        name, gains = f"waivers, {label}: {words}, points a game", rows[first] - rows[second]
        if target and (first, second) == ("ours", "real"):
            yield at_least(name, gains.mean(), target)
        else:
            yield Figure(name, gains.mean())
        sums = gains.groupby(rows["league"]).agg(["sum", "size"]).to_numpy()
        yield from interval(name, list(sums), lambda total: total[0] / total[1])
