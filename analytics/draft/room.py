"""The other managers: they pick near ADP, by need, and as this league has picked before."""

import numpy as np

from analytics.draft import kernel
from analytics.draft.board import Board
from analytics.draft.coefficients import Coefficients
from analytics.draft.habits import DraftHabits
from analytics.draft.kernel import Drafter, Room
from analytics.draft.prospects import Prospects
from analytics.draft.seats import Flags, Floats, Integers
from analytics.league.slots import STREAMED
from analytics.seeds import generator_for

# Added to a place in the market, so that the first few picks are not certain.
_HEAD_START, _MIDDLE = 3, 50
# ADP counts for as much as this many of the league's own drafts.
_MARKET_DRAFTS = 1
_MOST_HELD = 32


def market_places(prospects: Prospects, board: Board, habits: DraftHabits) -> Floats:
    """Estimate how many picks, keepers aside, are made by the time each player goes."""
    seats, teams = prospects.seats, len(board.teams)
    in_play = board.eligible.copy()
    in_play[board.picks[board.kept & (board.picks >= 0)]] = False
    size = np.count_nonzero(~board.kept & (board.picks != kernel.NOBODY))
    priced = np.isfinite(prospects.adp)
    ranked = np.lexsort((-prospects.points, -prospects.worth, prospects.adp, ~in_play))
    places: Floats = np.argsort(ranked, kind="stable").astype(float) + 1
    for kind, position in enumerate(seats.positions):
        own = ranked[(in_play & (prospects.kinds == kind))[ranked]]
        unpriced = not (priced[own].any() or board.rookies)
        if unpriced and (position in STREAMED or priced.any()):
            # Starters without a market go late: kickers in the last rounds, defenders earlier.
            first = max(size - 3 * teams, size / 2) if position in STREAMED else size / 3
            step = (size - first) / (teams * seats.shares[kind])
            places[own] = first + 1 + step * np.arange(len(own))
        logs = [] if unpriced and habits.drafts else [np.log(places[own])] * _MARKET_DRAFTS
        for past in habits.drafts:
            then = past.places.get(position, np.zeros(0))[: len(own)]
            # Of those whom that draft left alone, it says only that they go after its end.
            rest = places[own[len(then) :]]
            rest = rest + max(past.size + 1 - rest.min(initial=np.inf), 0)
            logs.append(np.log(np.concatenate([then, rest])))
        places[own] = np.exp(np.mean(logs, axis=0))
    return places


def queue_by(merit: Floats, kinds: Integers, eligible: Flags) -> Integers:
    """Order the eligible players by position, and then by falling merit."""
    ranked = np.lexsort((-merit, kinds))
    queue: Integers = ranked[eligible[ranked]]
    return queue


def opening_room(
    prospects: Prospects, board: Board, habits: DraftHabits, places: Floats, fit: Coefficients
) -> Room:
    """Model how the managers pick, before anything is learned from this draft's picks."""
    seats = prospects.seats
    stretched = ((places + _HEAD_START) / _MIDDLE) ** fit.sharpening
    pulls = np.exp(np.maximum(fit.sharpness / fit.sharpening * (1 - stretched), -300))
    beyond = np.maximum((np.arange(_MOST_HELD) + 1) / seats.shares[:, None] - 1, 0)
    decays = np.array([fit.spare if p in STREAMED else fit.depth for p in seats.positions])
    if board.rookies:
        # Rookies are drafted for the years to come, whatever a roster holds now.
        decays[:] = 1
    leanings = [[habits.leanings.get((t, p), 1.0) for p in seats.positions] for t in board.teams]
    # Another label would be another seed, and would shift every answer.
    noise = generator_for("whims").gamma(fit.agreement, 1 / fit.agreement, kernel.NOISE_DRAWS)
    return Room(
        kinds=prospects.kinds,
        masks=seats.masks,
        seats=len(seats.slots),
        queue=queue_by(pulls, prospects.kinds, board.eligible),
        pulls=pulls,
        noise=np.maximum(noise, 1e-6),
        needs=np.array(leanings)[:, :, None] * decays[:, None] ** beyond,
        styles=np.full(len(board.teams), kernel.NEAR),
        limits=board.limits,
    )


def updated(room: Room, board: Board, fit: Coefficients) -> Room:
    """Lower the pull of the players whom this draft has kept passing over."""
    _, left = kernel.follow(board.picks, board.owners, board.kept, room, fit.agreement, fit.news)
    return room._replace(pulls=room.pulls * left)


def room_for(prospects: Prospects, board: Board, habits: DraftHabits, fit: Coefficients) -> Room:
    """Model how the managers will pick from this point of a draft."""
    places = market_places(prospects, board, habits)
    return updated(opening_room(prospects, board, habits, places, fit), board, fit)


def play(
    room: Room,
    owners: Integers,
    drafts: Integers,
    seeds: Integers,
    stop: int | None = None,
    drafter: Drafter | None = None,
) -> Floats:
    """Make the open picks in `drafts`, by default all, and return the drafter's points a week."""
    nobody = np.zeros((0, 0), np.float32), np.zeros(room.seats, np.float32), np.zeros(0)
    drafter = drafter or Drafter(-1, *nobody, room.queue, np.zeros((0, 0), np.int64), 0.0)
    return kernel.play(drafts, owners, len(owners) if stop is None else stop, seeds, room, drafter)


def simulate_drafts(
    room: Room, board: Board, count: int, stop: int | None = None, passing: int | None = None
) -> Integers:
    """Simulate `count` drafts, and return the entry at which each player goes in each.

    The result is [draft, player]: -1 if he is gone already, and the number of entries if he never
    goes. The team in row `passing` takes nobody.
    """
    drafts = np.tile(board.picks, (count, 1))
    waiting = board.picks == kernel.OPEN
    owners = np.where(waiting & (board.owners == passing), -1, board.owners)
    play(room, owners, drafts, seeds_for(board, count), stop)
    # Two more columns take the entries that hold no player.
    gone = np.full((count, len(room.kinds) + 2), len(owners))
    np.put_along_axis(gone, drafts, np.where(waiting, np.arange(len(owners)), -1)[None], axis=1)
    return gone[:, :-2]


def seeds_for(board: Board, count: int) -> Integers:
    """Derive seeds from the board, so that the same draft always plays out alike."""
    return generator_for("drafts", board.picks, board.owners).integers(2**62, size=count)
