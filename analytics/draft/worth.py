"""What players and picks are worth before a season, on one scale: for weighing a keeper."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from analytics.draft.board import Board
from analytics.draft.kernel import Room
from analytics.draft.prospects import Prospects
from analytics.draft.room import simulate_drafts
from analytics.draft.seats import Floats, Integers

_DRAFTS = 200


@dataclass(frozen=True)
class DraftWorth:
    """What players and picks are worth, in season points over the best undrafted player."""

    # By player id. Anyone who is missing is worth 0.
    players: Mapping[str, float]
    # Entry n is for pick number n + 1: what it adds to the picks that its team has later.
    picks: tuple[float, ...]

    def surplus(self, player: str, number: int) -> float:
        """Work out what is gained by keeping a player at the cost of that pick."""
        return self.players.get(player, 0.0) - self.picks[min(number, len(self.picks)) - 1]


def draft_worth(prospects: Prospects, board: Board, room: Room, size: int) -> DraftWorth:
    """Value every player, and each of a draft's `size` picks, by simulating the draft."""
    gone = simulate_drafts(room, board, _DRAFTS)
    gone[:, ~board.available] = -1
    # Or late picks would be priced by the spare defences and quarterbacks that anyone can have.
    worth = prospects.worth.copy()
    for kind in np.unique(prospects.kinds):
        own = prospects.kinds == kind
        free = (worth[own] * (gone[:, own] == len(board.picks))).max(axis=1).mean()
        worth[own] = np.maximum(worth[own] - free, 0)
    picks = pick_worths(worth, gone, size, len(board.teams))
    return DraftWorth(dict(zip(prospects.index, worth.tolist(), strict=True)), tuple(picks))


def pick_worths(worth: Floats, gone: Integers, size: int, teams: int) -> list[float]:
    """Work out what each pick adds to the later picks of its team.

    A player who falls is a bargain only once: he counts at the last turn that he reaches.

    `gone` is from `simulate_drafts`, and a team is taken to pick once in every `teams` picks.
    """
    means, drafts = np.zeros(size), np.arange(len(gone))
    for last in range(max(size - teams, 0), size):
        left = np.tile(worth, (len(gone), 1))
        for entry in range(last, -1, -teams):
            there = left * (gone >= entry)
            best = there.argmax(axis=1)
            means[entry] = there[drafts, best].mean()
            left[drafts, best] -= there[drafts, best]
    # Without the later pick, the earlier one would take its player.
    picks: list[float] = np.minimum.accumulate(means).tolist()
    return picks
