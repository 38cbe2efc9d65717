"""Whom to start of a few players: their weeks side by side, and what each does for a lineup."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from analytics.league.history import Team
from analytics.league.slots import fill_slots
from analytics.season.certainty import Chance
from analytics.season.lineup import SIMULATIONS, LineupAdvice
from analytics.season.play import Float32Array
from analytics.season.player_week import PlayerWeek
from analytics.season.state import SeasonState
from analytics.seeds import generator_for


@dataclass(frozen=True)
class StartChoice:
    """A team's best lineup with one player in it."""

    # The starter of the best lineup who would make way, or None if he is in it himself.
    benched: str | None
    # The points that he adds to the best lineup, which is below 0 for most.
    gain: float
    # Against the opponent, or of surviving a guillotine; None without either.
    win: Chance | None


def draw_weeks(state: SeasonState, weeks: Mapping[str, PlayerWeek]) -> dict[str, Float32Array]:
    """Draw these players' points this week together, since teammates and opponents are tied."""
    drawn = {p: np.full(SIMULATIONS, week.points, np.float32) for p, week in weeks.items()}
    known = sorted(weeks.keys() & state.outlooks.keys())
    if known:
        rng = generator_for("side by side", state.weeks.start, *known)
        points = state.forecast(known, 1).draw(SIMULATIONS, rng)[0][:, 0].T
        for player, own in zip(known, points, strict=True):
            drawn[player] += np.sqrt(weeks[player].left) * (own - own.mean())
    return drawn


def outscores(first: Float32Array, second: Float32Array) -> float:
    """Find how often the first of two players' draws is the higher. Ties count half."""
    return float(np.sign(first - second).mean(dtype=float) + 1) / 2


def start_choices(
    state: SeasonState, team: Team, advice: LineupAdvice, draws: Mapping[str, Float32Array]
) -> dict[str, StartChoice]:
    """Rate a team's best lineup with each drawn player in it, leaving out those who cannot start.

    One who is not in that lineup takes the place of another of them if he can, or else of the
    weakest starter whose place he can take. One who is not on the team counts as added to it.
    """
    locked, best = state.so_far.left, advice.best.starters
    seats = [seat for seat, player in enumerate(best) if player not in locked]
    slots, movable = [state.rules.slots[seat] for seat in seats], [best[seat] for seat in seats]

    def fits(player: str, benched: str | None) -> bool:
        lineup = [p for p in (*movable, player) if p and p != benched and p in state.players]
        return len(lineup) == _seated(state, slots, lineup)

    choices = {}
    for player in draws:
        if player in locked or state.absence(player) or player in (*team.reserve, *team.taxi):
            continue
        if player in best:
            choices[player] = StartChoice(None, 0.0, advice.best.win)
            continue
        places = [benched for benched in movable if fits(player, benched)]
        if not places:
            continue
        benched = min(
            places,
            key=lambda p: (p is not None, p not in draws, advice.expected.get(p or "", 0), p or ""),
        )
        own, lost = advice.draws.get(player, draws[player]), advice.draws.get(benched or "", 0)
        gain = float(np.mean(own - lost))
        if benched is None or state.absence(benched):
            # The best lineup's chance already counts on some free agent in an empty slot.
            lost = np.full_like(own, state.stand_ins.get(state.players[player].position, 0))
        win = _win_with(advice, own - lost)
        if win and advice.best.win and player in team.players:
            # Luck in the draws must not put a lineup above the best one.
            win = min(win, advice.best.win, key=lambda chance: chance.value)
        choices[player] = StartChoice(benched, gain, win)
    return choices


def _win_with(advice: LineupAdvice, swing: Float32Array) -> Chance | None:
    """Move the best lineup's own chance by a change in its points, on the same draws."""
    win = advice.best.win
    if win is None or advice.margins is None:
        return None
    needed = np.quantile(advice.margins, 1 - win.value)
    return Chance.of(float((advice.margins + swing > needed).mean()))


def _seated(state: SeasonState, slots: Sequence[str], players: Sequence[str]) -> int:
    return sum(map(bool, fill_slots(slots, ((p, state.players[p].positions) for p in players))))
