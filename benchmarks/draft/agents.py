"""Drafters who take one seat of a backtest, and are shown only the board so far."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from analytics.draft.agent import advise
from analytics.draft.board import Board
from analytics.draft.kernel import STRICT, Room
from analytics.draft.prospects import Prospects
from analytics.draft.room import play
from analytics.draft.seats import Floats, Integers
from analytics.league.slots import STREAMED, fill_slots
from benchmarks.draft.seasons import PastSeason

# A fortieth of what a live suggestion gets.
_EFFORT = 50_000
# A backup starts about a quarter of the weeks, through byes and injuries.
_BACKUP_SHARE = 0.25

# From the board and a team's row to the player that it takes.
Agent = Callable[[Board, int], int]


def draft_against(season: PastSeason, room: Room, row: int, seed: int, agent: Agent) -> Integers:
    """The whole draft. The seed is the room's luck, which the agent never sees."""
    board, seeds = season.board, np.array([seed])
    draft = board.picks[None].copy()
    for turn in board.turns(row):
        play(room, board.owners, draft, seeds, turn)
        draft[0, turn] = agent(replace(board, picks=draft[0].copy()), row)
    play(room, board.owners, draft, seeds)
    return draft[0]


def ours(
    prospects: Prospects,
    belief: Callable[[Board], Room],
    effort: int = _EFFORT,
    free_agents: bool = True,
) -> Agent:
    """`belief` is what it takes the other managers to be like."""

    def pick(board: Board, row: int) -> int:
        best = advise(
            prospects, board, belief(board), row, 1, effort=effort, free_agents=free_agents
        )
        return best[0].player

    return pick


def _over_best_outside(season: PastSeason, lineups: int) -> Floats:
    """Projected points over the best at his position who fits in none of so many lineups."""
    prospects, points, kinds = season.prospects, season.projections, season.prospects.kinds
    ranked = (prospects.players[row] for row in np.argsort(-points, kind="stable"))
    inside = set(fill_slots(prospects.rules.slots * lineups, ((p.id, p.positions) for p in ranked)))
    outside = points * [id_ not in inside for id_ in prospects.index]
    return points - np.array([outside[kinds == k].max() for k in range(kinds.max() + 1)])[kinds]


def by_blend(season: PastSeason, places: Floats, room_at: Callable[[Floats], Room]) -> Agent:
    """An ADP drafter whose list is half `places` and half rank by value over replacement."""
    ranks = (
        np.argsort(
            np.argsort(-_over_best_outside(season, len(season.board.teams)), kind="stable"),
            kind="stable",
        )
        + 1
    )
    streamed = np.isin(season.prospects.seats.positions, STREAMED)[season.prospects.kinds]
    room = room_at(np.where(streamed, places, (places + ranks) / 2))
    room = room._replace(styles=np.full_like(room.styles, STRICT))

    def pick(board: Board, row: int) -> int:
        draft, turn = board.picks[None].copy(), board.turns(row)[0]
        play(room, board.owners, draft, np.zeros(1, np.int64), turn + 1)
        return draft[0, turn]

    return pick


def by_replacement(season: PastSeason) -> Agent:
    """Projected points over replacement, for the slots still open."""
    prospects, points = season.prospects, season.projections
    rules, seats, kinds = prospects.rules, prospects.seats, prospects.kinds
    # The best player whom no team would start, and the best whom none would even hold.
    as_starter = np.maximum(_over_best_outside(season, rules.teams), 0)
    held = round(rules.teams * rules.roster_size / len(rules.slots))
    backed_up = ~np.isin(seats.positions, STREAMED)[kinds]
    as_backup = _BACKUP_SHARE * _over_best_outside(season, held) * backed_up

    def pick(board: Board, row: int) -> int:
        empty = seats.left_open(kinds[board.roster(row)].tolist())
        fills = (seats.masks[kinds] & empty) != 0
        pressed = fills & (len(board.turns(row)) <= empty.bit_count())
        return int(
            np.lexsort((points, fills * as_starter + as_backup, pressed, board.available))[-1]
        )

    return pick
