"""The placeholders and holes of Sleeper's real projections, for the replies that we build."""

from collections.abc import Mapping

_TENTHS_OF_YARDS = {"pass_fd": "pass_yd", "rush_fd": "rush_yd", "rec_fd": "rec_yd"}
_SHARES_OF_CATCHES = {"0_4": 0.2, "5_9": 0.2, "10_19": 0.3, "20_29": 0.2, "30_39": 0.1, "40p": 0.1}
# Of field goals made: the share of each distance, and the yards that Sleeper counts for it.
_KICKS = {"20_29": (0.24, 29), "30_39": (0.3, 39), "40_49": (0.27, 49), "50p": (0.19, 50)}
_POINTS_ALLOWED = {35: "35p", 28: "28_34", 21: "21_27", 14: "14_20", 7: "7_13", 0: "1_6"}
_NO_ADP = 999.0


def as_sleeper_projects(
    line: Mapping[str, float], position: str, *, whole_season: bool
) -> dict[str, float]:
    """Turn an honest stat line into the row that Sleeper would send for it."""
    row = dict(line)
    row |= {stat: line[yards] / 10 for stat, yards in _TENTHS_OF_YARDS.items() if yards in line}
    if catches := line.get("rec"):
        row |= {f"rec_{span}": share * catches for span, share in _SHARES_OF_CATCHES.items()}
        row[f"bonus_rec_{position.lower()}"] = catches
    if made := line.get("fgm"):
        spans = ("40_49", "50p") if whole_season else ("20_29", "30_39", "40_49")
        row |= {f"fgm_{span}": made * _KICKS[span][0] for span in spans}
        row["fgm_yds"] = sum(row[f"fgm_{span}"] * _KICKS[span][1] for span in spans)
    if whole_season:
        row = {"adp_dynasty": _NO_ADP, "adp_rookie": _NO_ADP, "gp": 18.0} | row
        for hole in ("fgm", "pts_allow", "def_td", "rec_tgt"):
            row.pop(hole, None)
        if line.get("sack"):
            row |= {"gp": 1.0, "pts_allow_0": 1.0, "yds_allow_0_100": 1.0}
        return row
    if allowed := line.get("pts_allow"):
        bracket = next(name for low, name in _POINTS_ALLOWED.items() if allowed >= low)
        row[f"pts_allow_{bracket}"] = 1.0
    if line.get("sack"):
        row |= {"def_pr_yd": 125.0, "pr_yd": 18.0, "pass_int_td": 0.1}
    return row | {"gp": 1.0}
