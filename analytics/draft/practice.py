"""A mock draft in which one team picks by hand. Each step makes a new board."""

from dataclasses import replace

import numpy as np

from analytics.draft.agent import advise, mock_drafts
from analytics.draft.board import Board
from analytics.draft.kernel import Room
from analytics.draft.prospects import Prospects
from analytics.draft.room import play

# A quarter of the search behind a real pick, since there is a step for every round.
_EFFORT = 500_000
_ADVISED, _EACH_POSITION = 3, 2


def until_turn(board: Board, room: Room, row: int, seed: int) -> Board:
    """Let the other teams pick until it is this one's turn, or to the end if it has none left."""
    drafts, turns = board.picks[None].copy(), board.turns(row)
    play(room, board.owners, drafts, np.array([seed]), int(turns[0]) if len(turns) else None)
    return replace(board, picks=drafts[0])


def with_pick(board: Board, row: int, player: int) -> Board:
    """Spend a team's next turn on a player."""
    picks = board.picks.copy()
    picks[board.turns(row)[0]] = player
    return replace(board, picks=picks)


def finished(prospects: Prospects, board: Board, room: Room, row: int) -> Board:
    """Make all the picks that are left, the team's own as our drafter would."""
    return replace(board, picks=mock_drafts(prospects, board, room, row, 1)[0][0])


def shortlist(prospects: Prospects, board: Board, room: Room, row: int, count: int) -> list[int]:
    """List players to choose from: the advised, then by value, with a few at every position."""
    choices = advise(prospects, board, room, row, _ADVISED, effort=_EFFORT)
    advised = [choice.player for choice in choices[:_ADVISED]]
    ranked = prospects.by_worth[board.open_to(row, prospects.kinds)[prospects.by_worth]]
    leaders = [
        player
        for kind in range(len(prospects.seats.positions))
        for player in ranked[prospects.kinds[ranked] == kind][:_EACH_POSITION].tolist()
    ]
    listed = list(dict.fromkeys([*advised, *leaders, *ranked[:count].tolist()]))[:count]
    return advised + [p for p in ranked.tolist() if p in listed and p not in advised]
