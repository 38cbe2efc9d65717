"""What each team's picks brought, against what their slots usually bring."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from analytics.draft.agent import roster_gains
from analytics.draft.board import Board
from analytics.draft.kernel import NOBODY, OPEN, Room
from analytics.draft.prospects import Prospects
from analytics.draft.room import play, seeds_for
from analytics.draft.seats import Floats, Integers
from analytics.league.draft import Draft
from analytics.league.history import Season
from analytics.league.keepers import has_prices

_FINISHES, _USUAL_DRAFTS = 30, 100
# The least edge that earns each grade, in standard deviations of a usual team's. B is par.
_GRADES = {"A": 0.7, "B": -0.4, "C": -1.0, "D": -1.7, "F": -np.inf}
# In points, so that a handful of picks that all went as expected is not spread from A to F.
_LEAST_SPREAD = 10.0
# With less than this share of a usual team's picks or money to spend, it gets a B or a C.
_SMALL_STAKE = 0.3


@dataclass(frozen=True)
class Haul:
    """One team's picks, keepers aside."""

    # By pick number, its player's value over the usual for that slot or price.
    edges: Mapping[int, float]
    # From A to F, or None without a pick.
    grade: str | None

    @property
    def edge(self) -> float:
        """The value of all its picks over the usual."""
        return sum(self.edges.values())


def as_drafted(season: Season, draft: Draft, coming: Draft) -> tuple[Season, Draft]:
    """Wind a season back to a draft's last pick. A rookie draft adds to today's rosters."""
    if draft.status != "complete":
        return season, draft
    if not draft.rookies:
        season = replace(season, teams=tuple(replace(team, players=()) for team in season.teams))
    if draft != coming:
        # Keepers belong to the coming draft, and may still be secret.
        season = season.with_keepers({})
    return season, replace(draft, status="drafting")


def with_unused_picks_passed(board: Board) -> Board:
    """Mark the picks that a finished draft never made as passes, so that none is played out."""
    return replace(board, picks=np.where(board.picks == OPEN, NOBODY, board.picks))


def opening_board(board: Board) -> Board:
    """Take back every pick but the keepers."""
    return replace(board, picks=np.where(board.kept, board.picks, OPEN))


def strengths(prospects: Prospects, board: Board, room: Room) -> Floats:
    """Work out each team's points a week, after playing out any picks still to come."""
    drafts = np.tile(board.picks, (_FINISHES if OPEN in board.picks else 1, 1))
    play(room, board.owners, drafts, seeds_for(board, len(drafts)))
    points = np.zeros(len(board.teams))
    for draft in drafts:
        for row in range(len(points)):
            roster = draft[(board.owners == row) & (draft >= 0)]
            points[row] += roster_gains(prospects, prospects.floors, roster)[0]
    return points / len(drafts) / prospects.weeks


def hauls(prospects: Prospects, board: Board, draft: Draft, opening_room: Room) -> list[Haul]:
    """Grade each team's picks, in the board's order of teams.

    A slot usually brings what the room takes there, and a dollar what it bought in this auction.
    Both are scaled so that the league's edges add up to nothing.
    """
    made = np.flatnonzero(~board.kept & (board.picks >= 0) & (board.owners >= 0))
    worth, owners, teams = prospects.worth[board.picks[made]], board.owners[made], len(board.teams)
    if draft.style == "auction":
        # Some leagues enter only token prices.
        priced = draft.picks if draft.status != "complete" or has_prices(draft) else ()
        prices = {pick.number - 1: pick.price or 1 for pick in priced}
        usual = np.array([prices.get(entry, 1) for entry in made.tolist()], float)
    else:
        usual = _slot_worths(prospects, opening_board(board), opening_room, made)
    edges = worth - usual * worth.sum() / max(usual.sum(), 1e-9)
    spread = max(np.sqrt(np.square(edges).sum() / teams), _LEAST_SPREAD)
    found = []
    for row in range(teams):
        own = owners == row
        edge, letter = float(edges[own].sum()), None
        if own.any():
            letter = next(each for each, least in _GRADES.items() if edge >= least * spread)
            if usual[own].sum() < _SMALL_STAKE * usual.sum() / teams:
                letter = min(max(letter, "B"), "C")
        found.append(
            Haul(dict(zip((made[own] + 1).tolist(), edges[own].tolist(), strict=True)), letter)
        )
    return found


def _slot_worths(prospects: Prospects, opening: Board, room: Room, entries: Integers) -> Floats:
    """Average the value of whoever goes at each of these entries, over many drafts."""
    drafts = np.tile(opening.picks, (_USUAL_DRAFTS, 1))
    play(room, opening.owners, drafts, seeds_for(opening, len(drafts)))
    taken = drafts[:, entries]
    means: Floats = (prospects.worth[taken] * (taken >= 0)).mean(axis=0)
    return means
