"""Who has drafted above the curve, and how much of that is luck."""

from collections import defaultdict
from dataclasses import dataclass, replace
from statistics import fmean

import numpy as np

from analytics.league.history import League, Team
from analytics.picks.curve import Curve
from analytics.picks.drafts import held_drafts
from analytics.picks.worth import Floats

# Nine in ten of a normal distribution lie within this many standard deviations.
Z90 = 1.645

_SHUFFLES = 2000
_SPREADS = 200


@dataclass(frozen=True, slots=True)
class JudgedPick:
    """A past pick, beside what the curve expected of it."""

    season: int
    number: int
    round: int
    team: int | None
    name: str
    # Whether its team got it in a trade.
    traded: bool
    worth: float
    # The curve at that pick, scaled so that the draft as a whole comes out even.
    expected: float
    # Of worth around that, going by the league's picks in the same round.
    variance: float


@dataclass(frozen=True)
class DrafterRecord:
    """How a present team's managers have drafted, in points a draft over the curve."""

    team: Team
    drafts: int
    raw: float
    # What is left once luck is allowed for, and its 90% range.
    estimate: float
    low: float
    high: float


@dataclass(frozen=True)
class DrafterStandings:
    """The league's drafters in order, and how likely luck is to part them so far."""

    # Best first.
    records: list[DrafterRecord]
    # How often managers with shuffled picks end up at least as far apart.
    luck_chance: float


def judge_picks(league: League, curve: Curve) -> list[JudgedPick]:
    """Compare every past pick with the curve, keepers aside."""
    history = curve.history
    numbers = range(1, int(curve.span * history.board.starters) + 2)
    depths, means = history.board.depth(np.array(numbers, float)), curve.means(numbers)
    judged = []
    for draft in held_drafts(league, history.kind):
        # An earlier fit may not know yet that a pick was a keeper.
        picks = {pick.number: pick for pick in draft.picks if not pick.keeper}
        outcomes = [o for o in history.used if o.season == draft.season and o.number in picks]
        expected = np.interp([outcome.depth for outcome in outcomes], depths, means)
        # This takes out good and bad years, and rookie classes with seasons still to play.
        expected *= sum(outcome.worth for outcome in outcomes) / (expected.sum() or 1)
        for outcome, mean in zip(outcomes, expected.tolist(), strict=True):
            pick, round_ = picks[outcome.number], draft.round_of(outcome.number)
            traded = draft.order.get(draft.column_of(pick.number), pick.team) != pick.team
            which = draft.season, pick.number, round_, pick.team, pick.name, traded
            judged.append(JudgedPick(*which, outcome.worth, mean, (outcome.worth - mean) ** 2))
    squares = defaultdict(list)
    for each in judged:
        squares[each.round].append(each.variance)
    return [replace(each, variance=fmean(squares[each.round])) for each in judged]


def manager_of(league: League, team: Team) -> Team | str:
    """Find today's team of a past team's managers, or else the account of one who has left."""
    now = league.current.successor_of(team)
    # Whoever adopts an orphan did not make its picks.
    if now and bool(now.accounts) == bool(team.accounts):
        return now
    return team.accounts[0] if team.accounts else f"orphan {team.id}"


def standings(
    league: League, picks: list[JudgedPick], rng: np.random.Generator
) -> DrafterStandings:
    """Rank the present teams by how well they have drafted, allowing for luck.

    Managers who have left count towards how much managers differ, and are not listed.
    """
    keys: dict[tuple[int, int | None], int | str] = {}
    for season in league.seasons:
        for team in season.teams:
            who = manager_of(league, team)
            keys[season.year, team.id] = who.id if isinstance(who, Team) else who
    picks = [pick for pick in picks if (pick.season, pick.team) in keys]
    managers = list(dict.fromkeys(keys[pick.season, pick.team] for pick in picks))
    if len(managers) < 2:
        return DrafterStandings([], 1.0)
    whose = np.array([managers.index(keys[pick.season, pick.team]) for pick in picks])
    over = np.array([pick.worth - pick.expected for pick in picks])
    years = np.array([pick.season for pick in picks])
    drafts = np.array([len(set(years[whose == row])) for row in range(len(managers))])
    variances = np.maximum(np.bincount(whose, [pick.variance for pick in picks]), 1e-9)
    totals = np.bincount(whose, over)

    shuffled = np.zeros((_SHUFFLES, len(managers)))
    rounds = np.array([pick.round for pick in picks])
    for round_ in np.unique(rounds):
        here = rounds == round_
        dealt = rng.permuted(np.tile(over[here], (_SHUFFLES, 1)), axis=1)
        shuffled += dealt @ np.eye(len(managers))[whose[here]]
    as_far = (shuffled**2 / variances).sum(axis=1) >= (totals**2 / variances).sum() - 1e-9

    means, spreads = shrink(totals / drafts, variances / drafts**2)
    records = [
        DrafterRecord(
            league.current.team(key), n, total / n, mean, mean - Z90 * sd, mean + Z90 * sd
        )
        for key, n, total, mean, sd in zip(
            managers,
            drafts.tolist(),
            totals.tolist(),
            means.tolist(),
            spreads.tolist(),
            strict=True,
        )
        if isinstance(key, int)
    ]
    records.sort(key=lambda record: (-record.estimate, record.team.id))
    return DrafterStandings(records, float((as_far.sum() + 1) / (_SHUFFLES + 1)))


def shrink(seen: Floats, noise: Floats) -> tuple[Floats, Floats]:
    """Posterior means and standard deviations of true values, given each one's noise variance.

    They are normal around zero, with an unknown spread that has a flat prior and is summed over.
    """
    widest = 3 * max(np.abs(seen).max(), np.sqrt(noise.max()))
    between = ((np.arange(_SPREADS) + 0.5) * widest / _SPREADS)[:, None] ** 2
    total = between + noise
    evidence = -0.5 * (np.log(total) + seen**2 / total).sum(axis=1)
    weights = np.exp(evidence - evidence.max())
    weights /= weights.sum()
    given, unsure = seen * between / total, noise * between / total
    means = weights @ given
    return means, np.sqrt(weights @ (unsure + (given - means) ** 2))
