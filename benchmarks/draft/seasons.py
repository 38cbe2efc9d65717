"""Past seasons as drafters saw them in August, and what their rosters went on to score."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

from analytics.draft.board import Board, board_of
from analytics.draft.prospects import Prospects, assess
from analytics.draft.seats import Floats, Integers
from analytics.league.draft import Draft
from analytics.league.history import Season, Team
from analytics.league.nfl import Player, weeks_in
from analytics.league.rules import Playoffs, Rules
from analytics.league.slots import SLOT_POSITIONS, STREAMED
from analytics.players.calibration import opening_levels
from analytics.players.scaling import REFERENCE_SCORING, scoring_ratios
from analytics.players.tracking import Tracker
from benchmarks.draft.market import market_view
from benchmarks.players.fits import model_without
from testbed import nfl_data
from testbed.drafts import preseason_values

OFFENCE = ("QB", "RB", "WR", "TE")
SLOTS = ("QB", "RB", "RB", "WR", "WR", "TE", "FLEX", "K", "DEF")

# Points a game projected for the first kicker or defence, and for the thirty-second.
_LADDERS = {"K": (8.5, 7.0), "DEF": (7.5, 5.5)}
# The free agents whom a manager can count on, by their place among those who play that week.
_STAND_INS = range(2, 6)


@dataclass(frozen=True)
class Format:
    name: str
    teams: int
    slots: tuple[str, ...]
    bench: int
    reception: float
    # The column of this format's own ADP. Where a season lacks it, `adp` is a proxy, if allowed.
    adp: str
    allows_proxy: bool = True

    @property
    def rules(self) -> Rules:
        scoring = {**REFERENCE_SCORING, "rec": self.reception}
        return Rules(self.teams, self.slots, self.bench, scoring, Playoffs(0, 1, ()))


REPORT = Format("report", 10, SLOTS, 7, 0, "adp_std")
STANDARD = Format("standard", 12, SLOTS, 6, 0, "adp_std")
PPR = Format("PPR", 12, SLOTS, 6, 1, "adp")
SUPERFLEX = Format("superflex", 12, (*SLOTS, "SUPER_FLEX"), 6, 1, "adp_sleeper_2qb", False)


def finished_seasons(data: Path) -> list[int]:
    played = nfl_data.seasons(data, "weekly_stats")
    return [year for year in nfl_data.seasons(data, "preseason") if year in played]


def has_own_adp(data: Path, year: int, league: Format) -> bool:
    frame = nfl_data.preseason(data, year)
    if league.adp == "adp":
        return bool((frame["adp_source"] == "fantasypros_rank").any())
    return bool(frame[league.adp].notna().any())


@dataclass(frozen=True, eq=False)
class August:
    """All that any drafter is told."""

    players: Mapping[str, Player]
    projections: Mapping[str, float]
    adp: Mapping[str, float]


@cache
def august(data: Path, year: int, league: Format) -> August:
    frame = nfl_data.preseason(data, year).dropna(subset="player_id").drop_duplicates("player_id")
    frame = frame[frame["position"].isin([*OFFENCE, *STREAMED])].set_index("player_id")
    adp = frame[league.adp if has_own_adp(data, year, league) else "adp"]
    column = "proj_ppr" if league.reception else "proj_std"
    projections = frame[column].where(frame["position"].isin(OFFENCE))
    if frame["proj_std"].isna().all():
        projections = _rescaled(data, year, frame, column)
    for position, (first, last) in _LADDERS.items():
        own = frame.assign(adp=adp, size=-frame[["fgm", "sack"]].sum(axis=1))
        own = (
            own[own["position"] == position]
            .sort_values(["adp", "size", "ecr_pos"], kind="stable")
            .index[:32]
        )
        projections[own] = (weeks_in(year) - 1) * np.linspace(first, last, 32)[: len(own)]
    players = {
        id_: Player(id_, name, (position,), team if isinstance(team, str) else None)
        for id_, name, position, team in frame[["name", "position", "team"]].itertuples()
    }
    given, priced = projections[projections > 0].to_dict(), adp.dropna().to_dict()
    # A player with only an ADP gets the projection that it implies, for every drafter alike.
    implied = {id_: x for id_, x in market_view(players, given, priced).items() if x}
    return August(players, implied | given, priced)


def _rescaled(data: Path, year: int, frame: pd.DataFrame, column: str) -> "pd.Series[float]":
    """Points under an unknown scoring, with each position's best put on other seasons' scale."""

    def best(rows: pd.DataFrame, column: str) -> "pd.Series[float]":
        offence = rows[rows["position"].isin(OFFENCE)]
        return offence.groupby("position")[column].apply(lambda x: x.nlargest(20).mean())

    others = [nfl_data.preseason(data, y) for y in finished_seasons(data) if y != year]
    usual = pd.concat([best(rows, column) for rows in others or [frame]], axis=1).mean(axis=1)
    return frame["proj_ppr"] * frame["position"].map(usual / best(frame, "proj_ppr")).fillna(1)


@cache
def scored(data: Path, year: int, reception: float) -> pd.DataFrame:
    """[player id, week], NaN where he has no stat line."""
    stats = nfl_data.weekly_stats(data, year)
    points = nfl_data.points(stats, {**REFERENCE_SCORING, "rec": reception})
    table = points.groupby([stats["player_id"], stats["week"]]).sum().unstack()
    return table.reindex(columns=range(1, weeks_in(year) + 1))


@dataclass(frozen=True, eq=False)
class PastSeason:
    """Drafters may read `prospects`, `board` and `projections`. The rest is what came after."""

    year: int
    prospects: Prospects
    board: Board
    projections: Floats
    # Season totals; and [player, week], 0 where he did not play.
    totals: Floats
    points: Floats
    # [player, week]: what the weeks before led one to expect; -inf where he did not play.
    expected: Floats

    def final_points(self, rosters: Integers) -> Floats:
        """The report's measure: the best lineup by season totals, chosen after the season."""
        totals = self.totals[rosters][:, None]
        return self._lineups(rosters[:, None], totals, totals)[:, 0]

    def weekly_points(self, rosters: Integers, drafts: Integers | None = None) -> Floats:
        """From lineups set each week. With the whole `drafts`, free agents may start too."""
        weeks = np.arange(self.points.shape[1])
        members = np.repeat(rosters[:, None], len(weeks), axis=1)
        if drafts is not None:
            members = np.concatenate([members, [self._stand_ins(d) for d in drafts]], axis=2)
        at = members, weeks[:, None]
        expected = np.where(members >= 0, self.expected[at], -np.inf)
        # A free agent is judged by his preseason projection: those who break out are claimed.
        opening = self.prospects.levels[members[:, :, rosters.shape[1] :]]
        free = expected[:, :, rosters.shape[1] :]
        free[:] = np.where(np.isfinite(free), opening, free)
        return self._lineups(members, expected, self.points[at]).sum(axis=1)

    def _stand_ins(self, draft: Integers) -> Integers:
        """[week, member], -1 for nobody."""
        ranked = np.argsort(-self.projections, kind="stable")
        ranked = ranked[~np.isin(ranked, draft)]
        found = []
        for kind in range(len(self.prospects.seats.positions)):
            own = ranked[self.prospects.kinds[ranked] == kind]
            playing = np.isfinite(self.expected[own]).cumsum(axis=0)
            found += [np.append(own, -1)[(playing <= place).sum(axis=0)] for place in _STAND_INS]
        return np.array(found).T

    def _lineups(self, members: Integers, merit: Floats, points: Floats) -> Floats:
        """Fills each slot, narrowest first, by `merit`; all are [roster, week, member]."""
        seats = self.prospects.seats
        positions = np.array(seats.positions)[self.prospects.kinds]
        merit, total = np.where(members >= 0, merit, -np.inf), np.zeros(members.shape[:2])
        for slot in seats.slots:
            fitting = np.where(np.isin(positions, SLOT_POSITIONS[slot])[members], merit, -np.inf)
            best = fitting.argmax(axis=2)[..., None]
            starts = np.isfinite(np.take_along_axis(fitting, best, 2))
            total += (starts * np.take_along_axis(points, best, 2))[..., 0]
            np.put_along_axis(
                merit, best, np.where(starts, -np.inf, np.take_along_axis(merit, best, 2)), 2
            )
        return total


def empty_board(prospects: Prospects) -> Board:
    rules = prospects.rules
    teams = tuple(Team(number, "") for number in range(rules.teams))
    order = {team.id + 1: team.id for team in teams}
    draft = Draft("", 0, "snake", "pre_draft", rules.teams, rules.roster_size, order=order)
    return board_of(prospects, Season("", 0, "", "pre_draft", rules, teams), draft)


def past_season(data: Path, year: int, league: Format, adp_weight: float) -> PastSeason:
    """Under a model of players fitted without it. Its last week is not played."""
    model, seen, rules = (
        model_without(data, year),
        august(data, year, league),
        league.rules,
    )
    games, schedule = weeks_in(year) - 1, nfl_data.schedule(data, year)
    weeks = [schedule.get(week, {}) for week in range(1, games + 1)]
    values = preseason_values(
        model, rules, year, seen.players, seen.projections, seen.adp, weeks, adp_weight
    )
    prospects = assess(values, seen.adp)
    projections = np.array([seen.projections.get(id_, 0.0) for id_ in prospects.index])
    real = scored(data, year, league.reception).reindex([*prospects.index]).to_numpy()
    points, expected = real[:, :games], np.zeros((len(real), games))
    for kind, position in enumerate(prospects.seats.positions):
        own, terms = prospects.kinds == kind, model.of(position)
        unit, _ = scoring_ratios(terms, rules.scoring)
        levels = opening_levels(terms, projections[own] / games / unit)
        tracker = Tracker(terms, levels, np.full(len(levels), terms.start.variance))
        for week in range(games):
            expected[own, week] = unit * tracker.levels
            tracker.play_week(points[own, week] / unit, np.full(len(levels), np.nan))
    return PastSeason(
        year,
        prospects,
        empty_board(prospects),
        projections,
        np.nansum(real, axis=1),
        np.nan_to_num(points),
        np.where(np.isnan(points), -np.inf, expected),
    )
