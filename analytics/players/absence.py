"""Who will miss which weeks."""

import numpy as np
from numpy.typing import ArrayLike

from analytics.players.calibration import Floats
from analytics.players.model import PlayerModel
from analytics.players.outlook import Opponents, Outlook

# Without a game for this many weeks, a player is as far from returning as one on injured reserve.
LONG_GONE = 2

_FITTED_STATUS = {
    **{status: status for status in ("Questionable", "Doubtful", "Out")},
    **dict.fromkeys(("Sus", "COV"), "Out"),
    **dict.fromkeys(("IR", "PUP", "NA", "DNR"), "IR"),
}


def on_bye(team: str | None, opponents: Opponents) -> bool:
    """Tell whether a team has no game in a week. In an unknown schedule, every team has one."""
    return bool(team and opponents and team not in opponents)


def standing(relative_levels: ArrayLike) -> Floats:
    """Held within the range of the regulars on whom absences were fitted."""
    held: Floats = np.clip(np.asarray(relative_levels, float), 0.6, 1.3)
    return np.log(held)


def weekly_rates(terms: Floats, relative_levels: Floats) -> Floats:
    """[player, the first four fields of `Absence`] as chances, from [player, all its fields]."""
    logits = terms[:, :4].copy()
    logits[:, [0, 3]] += terms[:, 4:] * standing(relative_levels)[:, None]
    rates: Floats = 1 / (1 + np.exp(-logits))
    return rates


def present_state(
    model: PlayerModel, outlook: Outlook, opponents: Opponents, rates: Floats
) -> tuple[float, float]:
    """The chances that he spends the first week in a brief absence and in a long one."""
    status = _FITTED_STATUS.get(outlook.status or "")
    resting = on_bye(outlook.team, opponents)
    if outlook.position == "DEF":
        return 0.0, 0.0
    if status in ("Out", "IR"):
        return _certainly_out(model, "IR" if outlook.missed >= LONG_GONE else status)
    if outlook.this_week == 0 and not (resting and not outlook.missed):
        return _certainly_out(model, "IR" if outlook.missed >= LONG_GONE else "Out")
    if status:
        return model.statuses[status]
    if outlook.this_week is None and outlook.missed >= LONG_GONE:
        brief, lasting = next_week(np.array([_certainly_out(model, "IR")]), rates[None])[0]
        return float(brief), float(lasting)
    return 0.0, 0.0


def _certainly_out(model: PlayerModel, status: str) -> tuple[float, float]:
    brief, lasting = model.statuses[status]
    share = lasting / (brief + lasting)
    return 1 - share, share


def with_recovery(
    states: Floats, rates: Floats, recovery: Floats, weeks_out: ArrayLike
) -> tuple[Floats, Floats]:
    """Shift `present_state`s and `weekly_rates` by what is known of each player's return."""
    states, rates, odds = states.copy(), rates.copy(), np.exp(recovery)
    told = (recovery != 0) & states.any(axis=1)
    brief, lasting = states[told].T
    total = brief + lasting
    lasting = total * (lasting / (brief * odds[told] + lasting))
    states[told] = np.column_stack([total - lasting, lasting])
    rates[:, 3] *= np.minimum(odds, 1)
    # A brief absence is over by the week in which he is due back.
    states[np.asarray(weeks_out) > 0, 0] = 0
    return states, rates


def next_week(states: Floats, rates: Floats) -> Floats:
    """`states` is [player, (brief, long)], and `rates` the `weekly_rates`."""
    onset, long_share = rates[:, 0], rates[:, 1]
    hurt = onset * (1 - states.sum(axis=1))
    begun = np.column_stack([hurt * (1 - long_share), hurt * long_share])
    later: Floats = states * (1 - rates[:, 2:]) + begun
    return later


def fitness(states: Floats, rates: Floats, weeks: int) -> Floats:
    """The chance of being fit, [week, player]. Injuries heal during a bye too."""
    fit = np.zeros((weeks, len(states)))
    for week in range(weeks):
        # Rounded, so that one who is certainly out has no chance at all.
        fit[week] = (1 - states.sum(axis=1)).round(12)
        states = next_week(states, rates)
    return fit
