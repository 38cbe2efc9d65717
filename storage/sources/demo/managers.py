"""Invented managers: how they keep, draft, start and claim players."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from analytics.league.draft import Draft
from analytics.league.slots import fill_slots
from storage.sources.demo.football import Athlete

TEAMS, ROUNDS, KEEPERS = 12, 26, 8
SLOTS = ("QB", "RB", "RB", "WR", "WR", "WR", "TE", "FLEX", "FLEX", "K", "DEF")

# The place at each position below which the room stops caring, and how many one team holds.
_BASELINE = {"QB": 18, "RB": 60, "WR": 72, "TE": 18, "K": 1, "DEF": 3}
_MOST = {"QB": 3, "RB": 9, "WR": 11, "TE": 3, "K": 1, "DEF": 2}
_FEWEST = {"QB": 2, "RB": 5, "WR": 6, "TE": 2, "K": 1, "DEF": 1}

# Athletes are known here by their index.
AthleteRosters = dict[int, list[int]]


def average_picks(athletes: Sequence[Athlete], preseason: NDArray[np.float64]) -> NDArray[np.int64]:
    """Rank the athletes as the room does, and return each one's place from 1."""
    positions = np.array([athlete.position for athlete in athletes])
    worth = preseason.copy()
    for position, place in _BASELINE.items():
        worth[positions == position] -= np.sort(preseason[positions == position])[-place]
    return np.argsort(np.argsort(-worth, kind="stable"), kind="stable") + 1


def choose_keepers(
    rosters: AthleteRosters, drafted_in: dict[int, int], adp: NDArray[np.int64]
) -> dict[int, dict[int, int]]:
    """Choose each team's keepers, by the round they cost: one earlier than last year's."""
    kept: dict[int, dict[int, int]] = {team: {} for team in rosters}
    for team, roster in rosters.items():
        costs = {athlete: drafted_in.get(athlete, ROUNDS + 1) - 1 for athlete in roster}
        bargains = sorted((adp[a] / (cost * TEAMS), a, cost) for a, cost in costs.items() if cost)
        for _, athlete, cost in bargains:
            if len(kept[team]) < KEEPERS:
                kept[team].setdefault(cost, athlete)
    return kept


def run_draft(
    athletes: Sequence[Athlete],
    owners: dict[int, int],
    placed: dict[int, int],
    adp: NDArray[np.int64],
    rng: np.random.Generator,
) -> dict[int, int]:
    """Draft around the keepers already placed, and return the athlete of each pick number."""
    picks = dict(placed)
    ranking = np.argsort(adp * np.exp(rng.normal(0, 0.15, len(adp))), kind="stable").tolist()
    board = [athlete for athlete in ranking if athlete not in placed.values()]
    for number, team in owners.items():
        if number in picks:
            continue
        held = Counter(athletes[a].position for n, a in picks.items() if owners[n] == team)
        needs = Counter(_FEWEST) - held
        must_fill = needs.total() >= ROUNDS - held.total()
        wanted = set(needs) if must_fill else set(Counter(_MOST) - held)
        picks[number] = next(a for a in board if athletes[a].position in wanted)
        board.remove(picks[number])
    return dict(sorted(picks.items()))


def place_keepers(draft: Draft, kept: dict[int, dict[int, int]]) -> dict[int, int]:
    """Return the keeper who fills each pick number."""
    columns = {team: column for column, team in draft.order.items()}
    return {
        draft.number_of(round_, columns[team]): athlete
        for team, by_round in kept.items()
        for round_, athlete in by_round.items()
    }


def set_lineup(
    athletes: Sequence[Athlete], roster: Sequence[int], hopes: NDArray[np.float64]
) -> list[int | None]:
    """Fill the slots with the roster's athletes of the highest hopes."""
    ranked = sorted(roster, key=lambda athlete: -hopes[athlete])
    lineup = fill_slots(SLOTS, ((str(a), (athletes[a].position,)) for a in ranked))
    return [None if athlete is None else int(athlete) for athlete in lineup]


def best_claim(
    athletes: Sequence[Athlete], rosters: AthleteRosters, team: int, hopes: NDArray[np.float64]
) -> tuple[int, int]:
    """Return the free agent who most outshines a team's worst at his position, and that worst."""
    taken = {athlete for roster in rosters.values() for athlete in roster}
    by_hope = np.argsort(hopes, kind="stable").tolist()
    best_free = {athletes[a].position: a for a in by_hope if a not in taken}
    worst_held = {athletes[a].position: a for a in reversed(by_hope) if a in rosters[team]}
    swaps = [(best_free[p], drop) for p, drop in worst_held.items() if p in best_free]
    return max(swaps, key=lambda swap: hopes[swap[0]] - hopes[swap[1]])
