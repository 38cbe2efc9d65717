"""Refit the rates that complete projections: `python -m benchmarks.feeds.refit [--data DIR]`."""

import json
from collections.abc import Sequence
from pathlib import Path

import click
import numpy as np
import pandas as pd
from scipy.optimize import minimize

from analytics.league.projected_stats import (
    LONG_KICKS,
    MISSED_KICKS,
    SHIPPED_RATES,
    SHORT_KICKS,
    StatRates,
    pressure,
)
from benchmarks.coefficients import to_json
from benchmarks.options import data_option
from testbed.replay import Recordings

# The benchmark compares projections with 2025, so the rates never see it.
SEASONS = (2022, 2023, 2024)

_TOUCHES = "pass_yd+rush_yd+rec_yd"
# What each group of stats follows, in the order in which they are filled. Yards, catches, TDs and
# lost fumbles are never estimated: where a source leaves them out, it expects none.
_PASSING = {
    "pass_yd": "pass_att pass_cmp pass_inc pass_fd pass_cmp_40p",
    "pass_att": "pass_sack pass_sack_yds",
    "pass_td": "pass_td_40p pass_td_50p",
    "pass_int": "pass_int_td",
}
_RUSHING = {"rush_yd": "rush_att rush_fd rush_40p", "rush_td": "rush_td_40p rush_td_50p"}
_RECEIVING = {
    "rec": "rec_tgt rec_0_4 rec_5_9 rec_10_19",
    "rec_yd": "rec_fd rec_20_29 rec_30_39 rec_40p rec_yar",
    "rec_td": "rec_td_40p rec_td_50p",
}
_DEFENDING = {
    "idp_tkl": "idp_tkl_solo idp_tkl_ast idp_pass_def idp_ff idp_fum_rec idp_safe idp_blk_kick",
    "idp_tkl+idp_sack": "idp_tkl_loss",
    "idp_sack": "idp_qb_hit idp_sack_yd",
    "idp_int": "idp_int_ret_yd bonus_def_int_td_50p",
    "idp_fum_rec": "idp_fum_ret_yd bonus_def_fum_td_50p",
    "idp_int+idp_fum_rec": "idp_def_td",
}
_KICKING = {
    "fgm": "fgmiss fgm_yds fgm_yds_over_30",
    "fgm_50p": "fgm_50_59 fgm_60p",
    "fgmiss_50p": "fgmiss_50_59 fgmiss_60p",
}
_FOLLOWS = {
    "QB": _PASSING | _RUSHING | {"pass_fd+rush_fd": "bonus_fd_qb", _TOUCHES: "fum"},
    **{
        position: _RUSHING
        | _RECEIVING
        | {"rush_fd+rec_fd": f"bonus_fd_{position.lower()}", _TOUCHES: "fum kr_yd pr_yd"}
        for position in ("RB", "WR", "TE")
    },
    "K": _KICKING,
    **dict.fromkeys(("DL", "LB", "DB"), _DEFENDING),
}
_BONUSES = {
    "pass_yd": "bonus_pass_yd_300 bonus_pass_yd_400",
    "pass_cmp": "bonus_pass_cmp_25",
    "rush_att": "bonus_rush_att_20",
    "rush_yd": "bonus_rush_yd_100 bonus_rush_yd_200",
    "rec_yd": "bonus_rec_yd_100 bonus_rec_yd_200",
    "rush_yd+rec_yd": "bonus_rush_rec_yd_100 bonus_rush_rec_yd_200",
    "idp_tkl": "bonus_tkl_10p",
    "idp_sack": "bonus_sack_2p",
    "idp_pass_def": "idp_pass_def_3p",
}
_DEFENCE = """pts_allow yds_allow fum_rec ff blk_kick safe def_td def_st_td def_st_ff def_st_fum_rec
    def_st_tkl_solo def_2pt def_3_and_out def_4_and_stop def_forced_punts def_pass_def def_kr_yd
    def_pr_yd tkl tkl_solo tkl_ast tkl_loss qb_hit sack_yd int_ret_yd fum_ret_yd fg_ret_yd
    blk_kick_ret_yd"""
# Sleeper has recorded these only since 2024.
_SPLIT_LATELY = ("fgm_50_59", "fgm_60p", "fgmiss_50_59", "fgmiss_60p")
_ENOUGH_GAMES = 8


def real_games(data: Path, seasons: Sequence[int]) -> pd.DataFrame:
    """Read Sleeper's stats: a row for each game that a known player played, by position."""
    recordings = Recordings(data)
    players = json.loads(recordings.recorded("v1/players/nfl"))
    rows = {}
    for season in seasons:
        for week in range(1, 19):
            reply = json.loads(recordings.recorded(f"v1/stats/nfl/regular/{season}/{week}"))
            for player, line in reply.items():
                if line.get("gp") and (
                    positions := players.get(player, {}).get("fantasy_positions")
                ):
                    rows[positions[0], season, player, week] = line
    index = pd.MultiIndex.from_tuples(rows, names=["position", "season", "player", "week"])
    return pd.DataFrame(list(rows.values()), index).fillna(0).sort_index()


def fit_rates(data: Path, seasons: Sequence[int] = SEASONS) -> StatRates:
    """Fit every rate on the players who played at least half of a season."""
    games = real_games(data, seasons)
    games = games[games.groupby(["season", "player"])["gp"].transform("size") >= _ENOUGH_GAMES]
    means = games.groupby(["position", "season", "player"]).mean()
    defences = means.loc["DEF"]
    measured = pressure(defences["sack"].to_numpy(), defences["int"].to_numpy())
    kicks = (
        games.loc["K"].sum().reindex([*SHORT_KICKS, *LONG_KICKS, *MISSED_KICKS, "xpm"]).fillna(0)
    )
    return StatRates(
        seasons=list(seasons),
        ratios={
            position: {
                stat: (follows, _ratio(means.loc[position], stat, follows))
                for follows, stats in groups.items()
                for stat in stats.split()
            }
            for position, groups in _FOLLOWS.items()
        },
        bonuses={
            bonus: (follows, *_bonus_line(games, bonus, follows))
            for follows, bonuses in _BONUSES.items()
            for bonus in bonuses.split()
        },
        defence={
            stat: tuple(np.polyfit(measured, defences[stat], 1)[::-1]) for stat in _DEFENCE.split()
        },
        kick_shares={
            stat: kicks[stat] / kicks[list(distances)].sum()
            for distances in ((*SHORT_KICKS, *LONG_KICKS), MISSED_KICKS)
            for stat in distances
        },
        short_kicks=kicks[list(SHORT_KICKS)].sum() / kicks[[*LONG_KICKS, "xpm"]].sum(),
    )


def _ratio(means: pd.DataFrame, stat: str, follows: str) -> float:
    """Busy players count for more, since they are the ones whom managers start."""
    if stat in _SPLIT_LATELY:
        means = means.query("season >= 2024")
    work = means[["pass_att", "rush_att", "rec_tgt", "idp_tkl", "fga"]].sum(axis=1)
    return float(work @ means[stat] / (work @ means[follows.split("+")].sum(axis=1)))


def _bonus_line(games: pd.DataFrame, bonus: str, follows: str) -> tuple[float, float]:
    """A logistic regression on the mean of his other games, which stands in for a projection."""
    own = games[follows.split("+")].sum(axis=1)
    season = own.groupby(["season", "player"])
    others = (season.transform("sum") - own) / (season.transform("size") - 1)
    logs, earned = np.log(others[others > 0]).to_numpy(), games[bonus][others > 0].to_numpy()

    def loss(line: np.ndarray) -> float:
        logits = line[0] + line[1] * logs
        return float(np.sum(np.logaddexp(0, logits) - earned * logits))

    base, slope = minimize(loss, [-3.0, 0.0]).x
    return base, slope


@click.command()
@data_option
def main(data: Path) -> None:
    """Fit how stats go together in real games, and replace the shipped rates."""
    SHIPPED_RATES.write_text(to_json(fit_rates(data)))
    click.echo(f"Wrote {SHIPPED_RATES}")


if __name__ == "__main__":
    main()
