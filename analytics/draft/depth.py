"""How many players at each position a good manager would hold."""

import numpy as np

from analytics.draft.board import Board
from analytics.draft.prospects import Prospects
from analytics.draft.seats import Flags, Integers, Seats
from analytics.league.slots import STREAMED

# A position of which a team starts fewer than this needs one backup, as quarterbacks always do.
_FEW_STARTERS = 1.5
# It gets another for each so many bench spots.
_DEEP_BENCH = 12
# Any other position may hold this many more than its share of the rest of the bench.
_LEEWAY = 1.5


def sensible_limits(prospects: Prospects, board: Board, row: int, picks: int) -> Integers:
    """Work out the most that a team with so many `picks` left should hold at each position.

    Late picks add so little to a lineup that, without these, a spare defence or a fifth quarterback
    wins by a rounding error. They give way only as far as it takes to fill the roster.
    """
    seats, legal = prospects.seats, board.limits[row]
    held = np.bincount(prospects.kinds[board.roster(row)], minlength=len(legal))
    left = np.bincount(prospects.kinds[board.available], minlength=len(legal))
    streamed, few = np.isin(seats.positions, STREAMED), _needs_few(seats)
    bench = max(held.sum() + picks - len(seats.slots), 0)
    backups = 1 + bench // _DEEP_BENCH
    rest = max(bench - backups * np.count_nonzero(few & ~streamed), 0)
    spare = _LEEWAY + rest * seats.shares / max(seats.shares[~few].sum(), 1)
    spare[few], spare[streamed] = backups, 0
    limits = np.ceil(seats.shares + spare).astype(np.int64)
    if board.rookies:
        # A better prospect pushes out a veteran, so only this draft's picks count.
        veterans = prospects.kinds[board.picks[board.kept & (board.owners == row)]]
        newcomers = np.where(few, 1 + bench // _DEEP_BENCH, len(board.picks))
        limits = np.where(streamed, limits, np.bincount(veterans, minlength=len(legal)) + newcomers)
    possible = np.minimum(legal, held + left)
    limits = np.clip(limits, held, np.maximum(possible, held))
    # The other teams draw on the same players, so a thin position cannot be counted on.
    likely = np.minimum(legal, held + np.ceil(left / len(board.teams)))
    for widened in (~few & ~streamed, ~streamed, streamed):
        while (np.minimum(limits, likely) - held).clip(0).sum() < picks:
            if not (more := widened & (limits < likely)).any():
                break
            limits += more
    return limits


def too_early_for(prospects: Prospects, board: Board, row: int) -> Flags:
    """Mark the positions whose backups must wait until a team has its starters at the others."""
    seats, few = prospects.seats, _needs_few(prospects.seats)
    held = np.bincount(prospects.kinds[board.roster(row)], minlength=len(few))
    short = (held < np.floor(seats.shares))[~few].any() and not board.rookies
    waiting: Flags = few & (held >= seats.shares) & short
    return waiting


def _needs_few(seats: Seats) -> Flags:
    few: Flags = (seats.shares < _FEW_STARTERS) | np.isin(seats.positions, "QB")
    return few
