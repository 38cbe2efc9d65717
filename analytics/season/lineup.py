"""The legal lineup with the best chance of winning this week."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from analytics.league.history import Team
from analytics.league.legal import Move, why_illegal
from analytics.league.slots import can_fill, fill_slots
from analytics.season.certainty import Chance
from analytics.season.moves import RosterMoves
from analytics.season.odds import Odds
from analytics.season.play import Float32Array, Replay, SimulatedRoster
from analytics.season.state import SeasonState
from analytics.value.values import Values

SIMULATIONS = 20_000

# In wins: what a point is worth for its own sake, as a tiebreak, and the trouble of a change.
_POINT = 0.0005
_TROUBLE = 0.001
# Wins are counted softly, over this share of the margin's spread, which steadies close calls.
_SOFTNESS = 0.2
# About what a point adds to an even game; it values lineups when there is no game.
_POINT_WITHOUT_GAME = 0.01
# Free agents tried for an empty slot, in case the league's limits rule out the best.
_FREE_AGENTS_TRIED = 10
_EXPECTED, _DOUBTED, _CANNOT = range(3)

Starters = tuple[str | None, ...]


@dataclass(frozen=True)
class RatedLineup:
    """A lineup, with its expected points and its chance of winning."""

    starters: Starters
    points: float
    # Against the opponent, or of surviving a guillotine; None without either.
    win: Chance | None


@dataclass(frozen=True)
class LineupAdvice:
    """A team's present lineup for the week, beside the best one that it could start."""

    present: RatedLineup
    best: RatedLineup
    opponent: Team | None
    # Each player's expected points this week, counting those already scored.
    expected: Mapping[str, float]
    # The seats of the best lineup that nobody on the roster is expected to play in.
    holes: tuple[int, ...]
    # Each player's simulated points still to come, and by how much the best lineup wins on them.
    draws: Mapping[str, Float32Array] = field(repr=False, compare=False)
    margins: Float32Array | None = field(repr=False, compare=False)

    @property
    def swaps(self) -> list[tuple[int, str | None, str | None]]:
        """The changes as (seat, who comes in, who is benched), past any who only change seats."""
        old, new = self.present.starters, self.best.starters
        found = []
        for seat, player in enumerate(new):
            if player != old[seat] and (player is None or player not in old):
                benched = old[seat]
                while benched and benched in new:
                    benched = old[new.index(benched)]
                if player or benched:
                    found.append((seat, player, benched))
        return found

    @property
    def shifts(self) -> list[tuple[int, str]]:
        """The starters who only change seats, as (new seat, player)."""
        old = self.present.starters
        return [(i, p) for i, p in enumerate(self.best.starters) if p and p in old and old[i] != p]


@dataclass(frozen=True)
class FillIn:
    """A free agent for a slot that the roster cannot fill this week."""

    player: str
    points: float
    # The league's limit on his position means that another of it must go.
    replaces_same_position: bool


def advise_lineups(
    state: SeasonState, teams: Sequence[int], simulations: int = SIMULATIONS
) -> dict[int, LineupAdvice]:
    """Find the best lineup for each of these team ids, if opponents start their best too."""
    standings, everyone = state.standings, state.season.teams
    rivals = {a: b for pair in standings.games() for a, b in (pair, pair[::-1])}
    asked = [state.index[team] for team in teams]
    median = state.rules.median_game and bool(len(standings.opponents))
    if state.rules.guillotine:
        rows = standings.survivors
    elif median:
        rows = sorted({*asked, *rivals})
    else:
        rows = sorted({*asked, *(rivals[row] for row in asked if row in rivals)})
    rosters = [SimulatedRoster(everyone[row].id, everyone[row].players) for row in rows]
    replay = Replay(state, rosters, standings.round_weeks.stop - state.weeks.start)
    own = {p for row in asked for p in (*everyone[row].players, *_present(state, everyone[row]))}
    players = [player for player in replay.column if player in own]
    columns = [replay.column[player] for player in players]
    chunks = [(chunk.scores, chunk.points[0, columns]) for chunk in replay.chunks(simulations)]
    scores = dict(zip(rows, np.concatenate([c[0] for c in chunks], axis=2), strict=True))
    points = np.concatenate([c[1] for c in chunks], axis=1)
    # With the sample's means put right, luck in the draws cannot rank one player above another.
    left = np.array([state.so_far.left.get(player, 1.0) for player in players])
    means = replay.forecast.means[0, columns] * left
    points += (means - points.mean(axis=1))[:, None]
    draws = dict(zip(players, points, strict=True))
    hopes = dict(zip(players, means.tolist(), strict=True))

    advice = {}
    for row in asked:
        bars = []
        if (rival := rivals.get(row)) is not None:
            lead = standings.carried[row] - standings.carried[rival]
            bars.append(scores[rival].sum(axis=0) - scores[row][1:].sum(axis=0) - np.float32(lead))
            if median:
                others = np.sort([scores[other][0] for other in rivals if other != row], axis=0)
                bars.append(others[len(rivals) // 2 - 1])
        if state.rules.guillotine:
            others = np.sort([scores[other][0] for other in rows if other != row], axis=0)
            bars.append(others[standings.chops[0] - 1])
        opponent = None if rival is None else everyone[rival]
        advice[everyone[row].id] = _advise(state, everyone[row], opponent, draws, hopes, bars)
    return advice


def in_line_with(advice: LineupAdvice, state: SeasonState, odds: Odds, team: int) -> LineupAdvice:
    """Give the best lineup the figures of the league's odds, in which free agents fill its holes.

    The lineup as set keeps its own figures where there are holes, and else its gap to the best.
    """
    present, best, own, game = advice.present, advice.best, odds.of(team), odds.game_of(team)
    win = game.sides[0].win if game else None
    if state.rules.guillotine:
        win = own.playoffs
    # The odds' points are a whole round's, and a lineup is for one week of it.
    points = own.expected_points if len(state.standings.round_weeks) == 1 else best.points
    has_holes = bool(advice.holes) and team in state.can_fill_holes
    if not has_holes:
        present = replace(present, points=present.points + points - best.points)
    if win and present.win and best.win:
        chance = present.win.value
        if not has_holes:
            chance += win.value - best.win.value
        is_best = not (has_holes or advice.swaps) or chance >= win.value
        present = replace(present, win=win if is_best else Chance.of(max(chance, 0)))
    return replace(advice, present=present, best=replace(best, points=points, win=win))


def fill_ins(
    state: SeasonState, team: Team, slots: Sequence[str], values: Values | None = None
) -> list[FillIn]:
    """Find the best free agent for each slot this week, such that the team may add them all."""
    free = [player for player in state.healthy_free_agents if player not in state.so_far.left]
    hopes = dict(zip(free, state.forecast(free, 1).means[0].tolist(), strict=True))
    moves, move, found = RosterMoves(state, values), Move(team.id, "add"), []
    for slot in slots:
        fitting = [p for p in hopes if hopes[p] > 0 and can_fill(slot, state.players[p].positions)]
        for best in sorted(fitting, key=lambda player: -hopes[player])[:_FREE_AGENTS_TRIED]:
            bare = replace(move, gets=(*move.gets, best))
            if not why_illegal(state.situation, moves.with_room(bare)):
                limited = {obstacle.position for obstacle in why_illegal(state.situation, bare)}
                found.append(FillIn(best, hopes.pop(best), state.players[best].position in limited))
                move = bare
                break
    return found


def _present(state: SeasonState, team: Team) -> Starters:
    seats = len(state.rules.slots)
    return (*state.so_far.starters[team.id], *[None] * seats)[:seats]


def _advise(
    state: SeasonState,
    team: Team,
    opponent: Team | None,
    draws: Mapping[str, Float32Array],
    hopes: Mapping[str, float],
    bars: Sequence[Float32Array],
) -> LineupAdvice:
    """Find a team's best lineup by swapping one player at a time.

    `bars` are the scores to beat: the opponent's, then the median's; or the chopping line.
    """
    so_far, present = state.so_far, _present(state, team)
    seats = [seat for seat, player in enumerate(present) if player not in so_far.left]
    slots = [state.rules.slots[seat] for seat in seats]
    locked = [player for player in present if player and player in so_far.left]
    banked = so_far.points.get(team.id, 0.0)
    away = {*team.reserve, *team.taxi, *so_far.left}
    tiers = {
        p: _tier(state, p, hopes) for p in team.players if p not in away and p in state.players
    }

    def seated(players: Sequence[str], among: Sequence[str] = slots) -> list[str | None]:
        return fill_slots(among, ((p, state.players[p].positions) for p in players))

    def total(players: Collection[str | None]) -> Float32Array:
        scored = np.full(len(bars[0]) if bars else 1, banked, np.float32)
        for player in players if bars else ():
            scored += draws.get(player or "", 0)
        return scored

    ranked = sorted(tiers, key=lambda p: (tiers[p], -hopes.get(p, 0), p not in present, p))
    # Someone who cannot play stays where he is if nobody can take his place, but is never put in.
    chosen = [p for p in seated([p for p in ranked if tiers[p] < _CANNOT or p in present]) if p]
    scored = total([*chosen, *locked])
    scales = [np.float32(max(_SOFTNESS * float(np.std(scored - bar)), 0.01)) for bar in bars]
    point = _POINT if bars else _POINT_WITHOUT_GAME

    def wins(scored: Float32Array) -> float:
        pairs = zip(bars, scales, strict=True)
        return sum(float(np.tanh((scored - bar) / scale).mean()) / 2 for bar, scale in pairs)

    def extra(player: str) -> float:
        return point * hopes[player] + _TROUBLE * (player in present)

    options = [player for player in ranked if tiers[player] == _EXPECTED]
    for _ in options:
        now, gains = wins(scored), []
        for out in (player for player in options if player in chosen):
            without = scored - draws[out] if bars else scored
            for new in options:
                # Less than a third of the points never makes up for it in spread.
                if new not in chosen and 3 * hopes[new] > hopes[out]:
                    more = wins(without + draws[new]) - now if bars else 0.0
                    gains.append((more + extra(new) - extra(out), out, new))
        trials = (
            [new if player == out else player for player in chosen]
            for gain, out, new in sorted(gains, reverse=True)
            if gain > 0
        )
        better = next((t for t in trials if sum(map(bool, seated(t))) == len(chosen)), None)
        if better is None:
            break
        chosen, scored = better, total([*better, *locked])

    arranged = _arrange(slots, [present[seat] for seat in seats], chosen, seated)
    placed = dict(zip(seats, arranged, strict=True))
    best = tuple(placed.get(seat, player) for seat, player in enumerate(present))

    def rating(lineup: Starters) -> RatedLineup:
        points = banked + sum(hopes.get(player or "", 0.0) for player in lineup)
        win = Chance.of(float((total(lineup) > bars[0]).mean())) if bars else None
        return RatedLineup(lineup, points, win)

    expected = {p: hopes.get(p, 0) + so_far.scored.get(p, 0) for p in (*team.players, *locked)}
    holes = tuple(seat for seat, player in placed.items() if tiers.get(player or "") != _EXPECTED)
    margins = total(best) - bars[0] if bars else None
    return LineupAdvice(rating(present), rating(best), opponent, expected, holes, draws, margins)


def _tier(state: SeasonState, player: str, hopes: Mapping[str, float]) -> int:
    """Class a player as expected to play this week, in doubt, or unable to."""
    absence = state.absence(player)
    if absence in (None, "not expected to play"):
        return _DOUBTED if absence or hopes.get(player, 0) <= 0 else _EXPECTED
    return _CANNOT


def _arrange(
    slots: Sequence[str],
    present: Sequence[str | None],
    chosen: Sequence[str],
    seated: Callable[[Sequence[str], Sequence[str]], list[str | None]],
) -> list[str | None]:
    """Seat the chosen, leaving as many as possible where they are."""
    staying: dict[int, str] = {}

    def around(fixed: dict[int, str]) -> list[str | None]:
        free = [slot for seat, slot in enumerate(slots) if seat not in fixed]
        rest = iter(seated([player for player in chosen if player not in fixed.values()], free))
        return [fixed.get(seat) or next(rest) for seat in range(len(slots))]

    for seat, player in enumerate(present):
        if player and player in chosen and seated([player], [slots[seat]]) == [player]:
            trial = staying | {seat: player}
            if sum(map(bool, around(trial))) == len(chosen):
                staying = trial
    return around(staying)
