"""What players and picks are worth before a season, on one scale: for weighing a keeper."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from analytics.draft.board import Board
from analytics.draft.kernel import Room
from analytics.draft.prospects import Prospects
from analytics.draft.room import imagine

_DRAFTS = 200


@dataclass(frozen=True)
class DraftWorth:
    """In points a season over replacement, under the league's scoring and lineup. Never below 0."""

    # By player id. Anyone who is missing is worth 0.
    players: Mapping[str, float]
    # Entry n is for pick number n + 1: the best player to be expected on the board there.
    picks: tuple[float, ...]

    def surplus(self, player: str, number: int) -> float:
        """What is gained by keeping him at the cost of that pick."""
        return self.players.get(player, 0.0) - self.picks[min(number, len(self.picks)) - 1]


def draft_worth(prospects: Prospects, board: Board, room: Room, size: int) -> DraftWorth:
    """For a draft of `size` picks. Players who are on the board or kept are nobody's to pick."""
    gone = imagine(room, board, _DRAFTS)[:, board.available]
    best = np.zeros((_DRAFTS, len(board.picks) + 1))
    np.maximum.at(best, (np.arange(_DRAFTS)[:, None], gone), prospects.worth[board.available])
    left = np.maximum.accumulate(best[:, ::-1], axis=1)[:, ::-1].mean(axis=0)
    worth = dict(zip(prospects.index, prospects.worth.tolist(), strict=True))
    return DraftWorth(worth, tuple(left[:size].tolist()))
