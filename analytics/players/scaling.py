"""From the scoring under which the model was fitted to any other."""

from collections.abc import Mapping

import numpy as np

from analytics.players.model import PositionModel

# Sleeper's defaults with a point a reception, and 2 off for an interception as elsewhere.
REFERENCE_SCORING = {
    "pass_yd": 0.04,
    "pass_td": 4,
    "pass_int": -2,
    "pass_2pt": 2,
    "fum_lost": -2,
    "st_td": 6,
    "rush_yd": 0.1,
    "rush_td": 6,
    "rush_2pt": 2,
    "rec": 1,
    "rec_yd": 0.1,
    "rec_td": 6,
    "rec_2pt": 2,
    "fgm_0_19": 3,
    "fgm_20_29": 3,
    "fgm_30_39": 3,
    "fgm_40_49": 4,
    "fgm_50p": 5,
    "xpm": 1,
    "fgmiss": -1,
    "xpmiss": -1,
    "sack": 1,
    "int": 2,
    "fum_rec": 2,
    "safe": 2,
    "def_td": 6,
    "def_st_td": 6,
    "pts_allow_0": 10,
    "pts_allow_1_6": 7,
    "pts_allow_7_13": 4,
    "pts_allow_14_20": 1,
    "pts_allow_28_34": -1,
    "pts_allow_35p": -4,
    "idp_tkl_solo": 1.5,
    "idp_tkl_ast": 0.75,
    "idp_tkl_loss": 1,
    "idp_sack": 4,
    "idp_int": 4,
    "idp_pass_def": 1.5,
    "idp_ff": 3,
    "idp_fum_rec": 2,
    "idp_def_td": 6,
    "idp_safe": 2,
}


def scoring_ratios(fit: PositionModel, scoring: Mapping[str, float]) -> tuple[float, float]:
    """A regular's mean and standard deviation under `scoring`, each over the reference's.

    Both are 1 where the scoring gives the position nothing to go by.
    """
    means, shared, remaining = np.array(list(fit.stats.values())).T
    weights = np.array([scoring.get(stat, 0.0) for stat in fit.stats])
    reference = np.array([REFERENCE_SCORING.get(stat, 0.0) for stat in fit.stats])
    if weights @ means <= 0:
        return 1.0, 1.0
    spread = reference @ shared
    alike = weights @ shared / spread
    unlike = (weights - alike * reference) ** 2 @ remaining / spread**2
    return float(weights @ means / (reference @ means)), float(np.sqrt(alike**2 + unlike))
