"""Every season from every slot, each by agents that were fitted without it."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from analytics.draft import kernel
from analytics.draft.habits import DraftHabits
from analytics.draft.room import market_places, opening_room, play, updated
from analytics.draft.seats import Integers
from analytics.seeds import generator_for
from benchmarks.draft import report
from benchmarks.draft.agents import by_blend, by_replacement, draft_against, ours
from benchmarks.draft.fits import Fits
from benchmarks.draft.seasons import (
    REPORT,
    Format,
    PastSeason,
    finished_seasons,
    has_own_adp,
    past_season,
)

# The report trained on the first of these, and was scored on the second.
TRAINED, TESTED = range(2008, 2014), (2014, 2015)
# Drafts from each slot of a season: for an agent, and for the ADP drafters, who cost nothing.
_DRAFTS, _ADP_DRAFTS = 2, 16

# One agent, told how the league is scored.
OURS, OURS_ALONE = "ours", "ours, told of no free agents"

Row = dict[str, object]


def _scores(season: PastSeason, agent: str, row: int, drafts: Integers) -> Row:
    """Means over `drafts`, [draft, entry]."""
    rosters = drafts[:, season.board.owners == row]
    return {
        "season": season.year,
        "slot": row + 1,
        "agent": agent,
        "final": season.final_points(rosters).mean(),
        "weekly": season.weekly_points(rosters, drafts).mean(),
        "roster only": season.weekly_points(rosters).mean(),
    }


def report_league(data: Path, fits: Fits, years: Sequence[int]) -> pd.DataFrame:
    """A row for each agent in each slot against nine baselines, by `split`: "held out" for every
    season, and "report" for the report's own."""
    everything = finished_seasons(data)
    tables = {
        year: report.Table(past_season(data, year, REPORT, fits.adp_weight([year])))
        for year in everything
    }
    rosters = {
        table: report.random_rosters(table, generator_for("rosters", year))
        for year, table in tables.items()
    }

    def learned(training: Sequence[int]) -> dict[str, tuple[report.Evaluation, ...]]:
        rng, chosen = generator_for("learning", training), [tables[year] for year in training]
        found = {"expectimax, projections": (report.by_projection,) * 2}
        if chosen:
            utility = report.learn_utility({table: rosters[table] for table in chosen}, rng)
            found["expectimax, utility"] = utility, utility
            found["expectimax, TD"] = report.learn_by_play(chosen, rng), utility
        return found

    rows = []
    for year in years:
        evaluations = learned([other for other in everything if other != year])
        rows += [row | {"split": "held out"} for row in _seats(tables[year], evaluations)]
    if (tested := [year for year in years if year in TESTED]) and set(TRAINED) <= set(everything):
        evaluations = learned([*TRAINED])
        weight = fits.adp_weight([year for year in everything if year not in TRAINED])
        for year in tested:
            table = report.Table(past_season(data, year, REPORT, weight))
            rows += [row | {"split": "report"} for row in _seats(table, evaluations)]
    return pd.DataFrame(rows)


def _seats(
    table: report.Table, evaluations: dict[str, tuple[report.Evaluation, ...]]
) -> Iterator[Row]:
    """Like the report's expectimax, ours is told that the others are baselines."""
    season, room = table.season, table.room
    # Where nothing is left to chance, the least effort finds the same picks.
    agents = {
        "replacement": by_replacement(season),
        OURS: ours(season.prospects, lambda _: room, effort=0),
    }
    for row in range(REPORT.teams):
        drafts = {
            "baseline": table.played(table.blank(1))[0],
            "oracle": report.oracle(table, row),
            **{name: report.expectimax(table, row, *pair) for name, pair in evaluations.items()},
            **{name: draft_against(season, room, row, 0, agent) for name, agent in agents.items()},
        }
        yield from (_scores(season, name, row, draft[None]) for name, draft in drafts.items())


def adp_league(
    data: Path, fits: Fits, league: Format, years: Sequence[int], *, loose: bool = False
) -> pd.DataFrame:
    """A row for each agent in each slot against managers who pick near ADP and by need.

    They stray from ADP as far as mock drafts do from the ADP of their own day. `loose` ones stray
    twice as far, as the recorded leagues did from the recorded ADP, and play only the seasons with
    the format's own. Ours always expects the loose kind, as it does live.
    """
    rows = []
    for year in years:
        own = has_own_adp(data, year, league)
        if not own and (loose or not league.allows_proxy):
            continue
        fit = fits.without([year])
        season = past_season(data, year, league, fits.adp_weight([year]))
        prospects, board = season.prospects, season.board
        places = market_places(prospects, board, DraftHabits())
        room_at = partial(opening_room, prospects, board, DraftHabits(), fit=fit)
        expected = room_at(places)
        room = expected if loose else expected._replace(noise=np.ones(kernel.NOISE_DRAWS))
        belief = partial(updated, expected, fit=fit)
        agents = {OURS: ours(prospects, belief)}
        if not loose:
            agents["replacement"] = by_replacement(season)
            agents["blend"] = by_blend(season, places, room_at)
            agents[OURS_ALONE] = ours(prospects, belief, free_agents=False)
        for row in range(league.teams):
            seeds = generator_for("rooms", year, row).integers(2**62, size=_ADP_DRAFTS)
            drafts = {}
            for name, style in (("ADP", kernel.STRICT), ("near ADP", kernel.NEAR)):
                styles = np.where(np.arange(league.teams) == row, style, room.styles)
                drafts[name] = np.tile(board.picks, (len(seeds), 1))
                play(room._replace(styles=styles), board.owners, drafts[name], seeds)
            for name, agent in agents.items():
                played = [draft_against(season, room, row, s, agent) for s in seeds[:_DRAFTS]]
                drafts[name] = np.array(played)
            rows += [_scores(season, name, row, d) | {"own": own} for name, d in drafts.items()]
    return pd.DataFrame(rows)


def gains(rows: pd.DataFrame, measure: str, over: str) -> pd.DataFrame:
    """[season, agent]: per cent more points than the agent `over`, all slots together."""
    points = rows.pivot_table(measure, "season", "agent", sort=False)
    return 100 * (points.drop(columns=over).div(points[over], axis=0) - 1)
