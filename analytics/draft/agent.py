"""Our drafter: it tries each likely pick, plays out the rest many times, and values the roster."""

from dataclasses import dataclass, replace

import numpy as np

from analytics.draft import kernel
from analytics.draft.board import Board
from analytics.draft.depth import sensible_limits, too_early_for
from analytics.draft.kernel import Drafter, Room
from analytics.draft.prospects import Prospects
from analytics.draft.room import play, queue_by, seeds_for, simulate_drafts
from analytics.draft.seats import Flags, Floats, Integers, Singles

# Picks simulated for one suggestion, which sets its time.
EFFORT = 2_000_000

_GLANCES = 48
# Within the drafts that it plays out, it takes whoever adds most, less this share of what it
# could get at his position by waiting so many turns.
_PATIENCE, _WAIT = 0.8, 3
# Before my turn, a player who is less likely than this to reach me is not worth planning on.
_IN_REACH = 0.2
_MOST_PLAYS = 600


@dataclass(frozen=True)
class Choice:
    """A player whom a team could pick, and the roster that he leads to."""

    # A row of the prospects.
    player: int
    # The finished roster's points in a season if he is the pick, plus its picks' later seasons.
    points: float
    # The standard error of its gap to the next choice.
    error: float = 0.0


@dataclass(frozen=True, eq=False)
class Advice:
    """A team's best choices for its next turn, and who may last until it picks after a rival."""

    choices: list[Choice]
    # That entry of the board, and each prospect's chance to last to it. None without such a turn.
    turn: int | None
    chances: Floats | None
    # Whether a rival picks before the team's next turn.
    waiting: bool


def drafter_for(
    prospects: Prospects, board: Board, gone: Integers, row: int, free_agents: bool = True
) -> Drafter:
    """Set up the team in `row` to pick for its lineup, given `simulate_drafts`' result."""
    usual = np.median(gone, axis=0)
    queue = queue_by(prospects.points + prospects.later, prospects.kinds, board.eligible)
    turns = board.turns(row)
    fallbacks = np.full((len(board.picks), len(prospects.seats.positions)), -1)
    later = turns[np.minimum(np.arange(1, len(turns)) + _WAIT - 1, len(turns) - 1)]
    for kind in range(fallbacks.shape[1]):
        own = queue[prospects.kinds[queue] == kind]
        first = np.searchsorted(np.maximum.accumulate(usual[own]), later)
        fallbacks[turns[:-1], kind] = np.append(own, -1)[first]
    floors, future = prospects.floors * np.float32(free_agents), prospects.later / prospects.weeks
    return Drafter(row, prospects.scenarios, floors, future, queue, fallbacks, _PATIENCE)


def with_sensible_limits(
    prospects: Prospects, board: Board, room: Room, row: int
) -> tuple[Board, Room]:
    """Hold one team to the numbers at each position that a good manager would keep."""
    limits = board.limits.copy()
    limits[row] = sensible_limits(prospects, board, row, max(len(board.turns(row)), 1))
    return replace(board, limits=limits), room._replace(limits=limits)


def roster_gains(prospects: Prospects, floors: Singles, roster: Integers) -> tuple[float, Floats]:
    """Work out a roster's points in a season, and what each player would add to them."""
    masks = prospects.seats.masks
    points, added = kernel.gains(prospects.scenarios, floors, prospects.kinds, masks, roster)
    return prospects.weeks * points, prospects.weeks * added


def chances_to_last(
    room: Room, board: Board, row: int, drafts: int = 1000
) -> tuple[int, Floats] | None:
    """Find the team's next turn after a rival's pick, and each player's chance to last to it."""
    waiting = (board.picks == kernel.OPEN) & (board.owners >= 0)
    others_first = np.cumsum(waiting & (board.owners != row)) > 0
    turn = next((int(turn) for turn in board.turns(row) if others_first[turn]), None)
    if turn is None:
        return None
    return turn, (simulate_drafts(room, board, drafts, turn, passing=row) > turn).mean(axis=0)


def advice_for(prospects: Prospects, board: Board, room: Room, row: int, count: int) -> Advice:
    """Rank a team's choices for its next turn, among the players who are likely to reach it."""
    turns = board.turns(row)
    turn, chances = chances_to_last(room, board, row) or (None, None)
    waiting = bool(len(turns) > 0 and turn == turns[0])
    choices = advise(prospects, board, room, row, count, reach=chances if waiting else None)
    return Advice(choices, turn, chances, waiting)


def advise(
    prospects: Prospects,
    board: Board,
    room: Room,
    row: int,
    count: int = 5,
    *,
    effort: int = EFFORT,
    free_agents: bool = True,
    reach: Floats | None = None,
) -> list[Choice]:
    """Rank at least `count` choices for the team's next turn, if there are so many, best first.

    With no turn left, they are simply the players who would add most. `reach` is everyone's
    chance to last to that turn, where it is known better than a glance can tell.
    """
    if free_agents:
        board, room = with_sensible_limits(prospects, board, room, row)
    gone = simulate_drafts(room, board, _GLANCES)
    me, turns = drafter_for(prospects, board, gone, row, free_agents), board.turns(row)
    now, added = roster_gains(prospects, me.floors, board.roster(row))
    added = added + prospects.later
    ranked = np.lexsort((-prospects.points, -added))
    ranked = ranked[board.open_to(row, prospects.kinds)[ranked]]
    if not len(turns) or not len(ranked):
        return [Choice(player, now + added[player]) for player in ranked[: count + 1].tolist()]

    reach = (gone >= turns[0]).mean(axis=0) if reach is None else reach
    candidates = _candidates(prospects, board, row, ranked, gone, reach[ranked] >= _IN_REACH, count)
    cost = np.count_nonzero(board.picks[: turns[-1] + 1] == kernel.OPEN) + 20 * len(turns)
    finalists = min(max(count + 1, len(candidates) // 3), len(candidates))
    # Half of the effort weeds out the poor choices, and half ranks the rest.
    plays = np.clip(effort // (2 * cost * np.array([len(candidates), finalists])), 2, _MOST_PLAYS)
    seeds = seeds_for(board, plays.sum())

    def tried(players: Integers, seeds: Integers) -> Floats:
        points = np.empty((len(players), len(seeds)))
        for at, player in enumerate(players):
            drafts = np.tile(board.picks, (len(seeds), 1))
            drafts[:, turns[0]] = player
            points[at] = play(room, board.owners, drafts, seeds, turns[-1] + 1, me)
            mine = drafts[:, turns]
            points[at] += (me.later[mine] * (mine >= 0)).sum(axis=1)
        return prospects.weeks * points

    first = tried(candidates, seeds[: plays[0]])
    best = np.argsort(-first.mean(axis=1), kind="stable")[:finalists]
    points = np.hstack([first[best], tried(candidates[best], seeds[plays[0] :])])
    order = np.argsort(-points.mean(axis=1), kind="stable")
    points, players = points[order], candidates[best][order]
    errors = [*np.diff(points, axis=0).std(axis=1) / np.sqrt(points.shape[1]), 0]
    return [
        Choice(int(player), float(each.mean()), float(error))
        for player, each, error in zip(players, points, errors, strict=True)
    ]


def _candidates(
    prospects: Prospects,
    board: Board,
    row: int,
    ranked: Integers,
    gone: Integers,
    reach: Flags,
    count: int,
) -> Integers:
    """Shortlist the best at each position, and the best who will not last another turn."""
    seats, turns, kinds = prospects.seats, board.turns(row), prospects.kinds
    empty = seats.left_open(kinds[board.roster(row)].tolist())
    fills = (seats.masks[kinds[ranked]] & empty) != 0
    pressed = len(turns) <= empty.bit_count() and not board.rookies
    reach = reach & ~too_early_for(prospects, board, row)[kinds[ranked]]
    for wanted in (reach & fills if pressed else reach, fills & pressed, reach):
        if wanted.any():
            ranked = ranked[wanted]
            break
    leaving = (gone < turns[min(2, len(turns) - 1)]).mean(axis=0)[ranked] > 0.5
    chosen = [*ranked[: count + 2], *ranked[leaving][: count + 3]]
    for kind in range(len(seats.positions)):
        own = kinds[ranked] == kind
        chosen += [*ranked[own][:1], *ranked[own & leaving][:1]]
    return np.array(list(dict.fromkeys(chosen)), np.int64)


def mock_drafts(
    prospects: Prospects, board: Board, room: Room, row: int, count: int, first: int | None = None
) -> tuple[Integers, Floats]:
    """Play whole drafts from here; return them as [draft, entry], and the team's season points.

    It takes the player `first` at its next turn whenever he is still there.
    """
    board, room = with_sensible_limits(prospects, board, room, row)
    me = drafter_for(prospects, board, simulate_drafts(room, board, _GLANCES), row)
    drafts, seeds = np.tile(board.picks, (count, 1)), seeds_for(board, count)
    if first is not None:
        turn = board.turns(row)[0]
        play(room, board.owners, drafts, seeds, turn)
        drafts[(drafts != first).all(axis=1), turn] = first
    return drafts, prospects.weeks * play(room, board.owners, drafts, seeds, drafter=me)
