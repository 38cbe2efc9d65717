"""Whole stat lines from projected ones, which come with placeholders and holes."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise
from math import erf, sqrt
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from pydantic import TypeAdapter

from analytics.league.nfl import Player
from analytics.league.scoring import StatLines
from analytics.league.slots import POSITIONS

SHIPPED_RATES = Path(__file__).with_name("stat_rates.json")

StatColumn = NDArray[np.float64]
# By stat, a game's figure for each player of one position. Any other stat reads as zeros.
Columns = defaultdict[str, StatColumn]

# The projected stats that agree with real ones. Sleeper's others are fixed shares of these (first
# downs are a tenth of yards), certainties (a defence's one bracket), or filed under a wrong name.
_OFFENCE = """pass_att pass_cmp pass_yd pass_td pass_int pass_2pt pass_sack rush_att rush_yd rush_td
    rush_2pt rec_tgt rec rec_yd rec_td rec_2pt fum fum_lost kr_yd pr_yd st_td"""
_DEFENDER = """idp_tkl idp_tkl_solo idp_tkl_ast idp_tkl_loss idp_sack idp_qb_hit idp_int
    idp_pass_def idp_ff idp_fum_rec"""
_KICKER = "fga fgm fgm_0_19 fgm_20_29 fgm_30_39 fgm_40_49 fgm_50p fgmiss_50p xpm xpmiss"
_DEFENCE = "sack int fum_rec ff blk_kick safe def_td tkl_loss def_kr_yd pts_allow yds_allow"
_RELIABLE = {"K": frozenset(_KICKER.split()), "DEF": frozenset(_DEFENCE.split())}
_RELIABLE_ELSEWHERE = frozenset(f"{_OFFENCE} {_DEFENDER}".split())

SHORT_KICKS = ("fgm_0_19", "fgm_20_29", "fgm_30_39")
LONG_KICKS = ("fgm_40_49", "fgm_50p")
MISSED_KICKS = ("fgmiss_0_19", "fgmiss_20_29", "fgmiss_30_39", "fgmiss_40_49", "fgmiss_50p")

# The highest figure in each bracket.
_POINTS_ALLOWED = {"0": 0, "1_6": 6, "7_13": 13, "14_20": 20, "21_27": 27, "28_34": 34}
_YARDS_ALLOWED = {"0_100": 99, "100_199": 199, "200_299": 299}
_YARDS_ALLOWED |= {f"{low}_{low + 49}": low + 49 for low in range(300, 550, 50)}
# What a defence allows in a game: roughly its spread, its brackets, and the one above them.
_ALLOWED = {
    "pts_allow": (9.5, _POINTS_ALLOWED, "35p"),
    "yds_allow": (80.0, _YARDS_ALLOWED, "550p"),
}
# Seasons of real defences lie within this range of `pressure`.
_USUAL_PRESSURE = (2.5, 5.5)


@dataclass(frozen=True)
class StatRates:
    """How stats go together in real games. Stats joined by `+` are summed."""

    seasons: list[int]
    # By position and stat: the stats that it follows, and how much of it comes with each of them.
    ratios: dict[str, dict[str, tuple[str, float]]]
    # By bonus: the stats that earn it, and the line from the log of their mean to its logit.
    bonuses: dict[str, tuple[str, float, float]]
    # By a defence's stat: the line from its `pressure` to a game's figure.
    defence: dict[str, tuple[float, float]]
    # The share of each distance among field goals made, and among those missed.
    kick_shares: dict[str, float]
    # Field goals under 40 yards, for each longer one or extra point.
    short_kicks: float


@cache
def shipped_rates() -> StatRates:
    """Load the rates that `python -m benchmarks.feeds.refit` wrote."""
    return TypeAdapter(StatRates).validate_json(SHIPPED_RATES.read_text())


def without_placeholders(lines: StatLines, players: Mapping[str, Player]) -> StatLines:
    """Keep only ADP, and those of Sleeper's projected stats that agree with real ones."""
    reliable = [_RELIABLE.get(position, _RELIABLE_ELSEWHERE) for position in POSITIONS]
    reliable.append(frozenset[str]().union(*reliable))
    allowed = np.array([[s in own or s.startswith("adp") for s in lines.stats] for own in reliable])
    kept = allowed.astype(bool)[_positions(lines, players)[lines.rows], lines.columns]
    used, columns = np.unique(lines.columns[kept], return_inverse=True)
    return replace(
        lines,
        stats=tuple(lines.stats[column] for column in used),
        rows=lines.rows[kept],
        columns=columns.astype(np.uint16),
        values=lines.values[kept],
    )


def with_holes_filled(lines: StatLines, players: Mapping[str, Player], games: int) -> StatLines:
    """Estimate from real rates every stat that a projection for `games` games leaves out."""
    rates, positions = shipped_rates(), _positions(lines, players)
    given = np.zeros((len(lines.stats), len(lines)))
    given[lines.columns, lines.rows] = lines.values
    whole: Columns = defaultdict(lambda: np.zeros(len(lines)), zip(lines.stats, given, strict=True))
    for place, position in enumerate(POSITIONS):
        chosen = np.flatnonzero(positions == place)
        if not len(chosen):
            continue
        game: Columns = defaultdict(np.zeros(len(chosen)).copy)
        game.update(zip(lines.stats, given[:, chosen] / games, strict=True))
        _fill_position(game, position, rates)
        for stat, column in game.items():
            whole[stat][chosen] = column * games
    stats = tuple(sorted(stat for stat, column in whole.items() if column.any()))
    table = np.array([whole[stat] for stat in stats], np.float32).reshape(len(stats), len(lines))
    columns, rows = np.nonzero(table)
    return replace(
        lines,
        stats=stats,
        rows=rows.astype(np.uint16),
        columns=columns.astype(np.uint16),
        values=table[columns, rows],
    )


def pressure(sacks: StatColumn, interceptions: StatColumn) -> StatColumn:
    """Measure a defence by the two stats that every source projects."""
    return sacks + 2 * interceptions


def _positions(lines: StatLines, players: Mapping[str, Player]) -> NDArray[np.int64]:
    """Each row's place in POSITIONS, or -1 for a player who is not known."""
    places = {position: place for place, position in enumerate(POSITIONS)}
    known = map(players.get, lines.players)
    return np.array([places.get(each.position, -1) if each else -1 for each in known], np.int64)


def _fill(game: Columns, stat: str, estimate: StatColumn) -> None:
    """Put an estimate wherever a stat is missing."""
    game[stat] = np.where(game[stat] == 0, estimate, game[stat])


def _total(game: Columns, *stats: str) -> StatColumn:
    total: StatColumn = np.add.reduce([game[stat] for stat in stats])
    return total


def _fill_position(game: Columns, position: str, rates: StatRates) -> None:
    if position == "DEF":
        _fill_defences(game, rates)
        return
    if position == "K":
        _fill_kicks(game, rates)
    if position in ("RB", "WR", "TE"):
        _fill(game, f"bonus_rec_{position.lower()}", game["rec"])
    if position == "QB":
        _fill(game, "bonus_rush_td_qb", game["rush_td"])
    _fill(game, "idp_tkl", game["idp_tkl_solo"] + game["idp_tkl_ast"])
    _fill(game, "pass_inc", (game["pass_att"] - game["pass_cmp"]) * (game["pass_cmp"] > 0))
    for stat, (follows, ratio) in rates.ratios[position].items():
        _fill(game, stat, ratio * np.maximum(_total(game, *follows.split("+")), 0))
    for bonus, (follows, base, slope) in rates.bonuses.items():
        odds = np.exp(base) * np.maximum(_total(game, *follows.split("+")), 0) ** slope
        _fill(game, bonus, odds / (1 + odds))


def _fill_kicks(game: Columns, rates: StatRates) -> None:
    """Complete kickers' lines: a season's lacks short kicks and a total, and a week's has gaps."""
    short, long = _total(game, *SHORT_KICKS), _total(game, *LONG_KICKS)
    unlisted = (game["fgm"] == 0) & (short == 0) & (long > 0)
    for stat in SHORT_KICKS:
        share = rates.kick_shares[stat] / sum(rates.kick_shares[each] for each in SHORT_KICKS)
        game[stat] = game[stat] + unlisted * share * rates.short_kicks * (long + game["xpm"])
    _share_out(game, "fgm", (*SHORT_KICKS, *LONG_KICKS), rates)

    attempted = np.maximum(game["fga"] - game["fgm"], 0)
    usual = rates.ratios["K"]["fgmiss"][1] * game["fgm"]
    _fill(game, "fgmiss", np.where(game["fga"] > 0, attempted, usual))
    _share_out(game, "fgmiss", MISSED_KICKS, rates)
    _fill(game, "fga", game["fgm"] + game["fgmiss"])


def _share_out(game: Columns, total: str, distances: tuple[str, ...], rates: StatRates) -> None:
    """Make the distances add up to the total. Where they fall short, gaps get their real share."""
    listed = _total(game, *distances)
    _fill(game, total, listed)
    # Figures come rounded to the hundredth.
    has_gaps = listed < 0.97 * game[total]
    for stat in distances:
        _fill(game, stat, has_gaps * rates.kick_shares[stat] * game[total])
    scale = game[total] / np.maximum(_total(game, *distances), 1e-9)
    for stat in distances:
        game[stat] = np.where(has_gaps, scale * game[stat], game[stat])


def _fill_defences(game: Columns, rates: StatRates) -> None:
    measured = pressure(game["sack"], game["int"])
    for stat, (base, slope) in rates.defence.items():
        estimate = np.maximum(base + slope * np.clip(measured, *_USUAL_PRESSURE), 0)
        _fill(game, stat, estimate * (measured > 0))
    for stat, (spread, tops, rest) in _ALLOWED.items():
        brackets = [f"{stat}_{bracket}" for bracket in (*tops, rest)]
        lacking = (game[stat] > 0) & (_total(game, *brackets) == 0)
        scores = [(top + 0.5 - game[stat]) / spread / sqrt(2) for top in tops.values()]
        below = [np.array([(1 + erf(score)) / 2 for score in each]) for each in scores]
        edges = [np.zeros(len(lacking)), *below, np.ones(len(lacking))]
        for bracket, (low, high) in zip(brackets, pairwise(edges), strict=True):
            _fill(game, bracket, lacking * (high - low))
