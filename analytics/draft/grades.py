"""How strong each team's draft was, and which picks beat the market."""

from dataclasses import dataclass, replace

import numpy as np

from analytics.draft.agent import free_agent_floors, roster_gains
from analytics.draft.auction import auction_of
from analytics.draft.board import Board
from analytics.draft.habits import DraftHabits
from analytics.draft.inputs import DraftInputs
from analytics.draft.kernel import NOBODY, OPEN, Room
from analytics.draft.prospects import Prospects
from analytics.draft.room import market_places, play, seeds_for
from analytics.draft.seats import Floats
from analytics.league.draft import Draft, Pick
from analytics.league.history import Season
from analytics.league.slots import STREAMED

_FINISHES = 30
# The least share over the league's average points that earns each grade.
_GRADES = {"A": 0.03, "B": 0.01, "C": -0.01, "D": -0.03, "F": -np.inf}
# Picks are compared as ratios, with this added so that the first round does not dominate.
_SOFTENING = 24


@dataclass(frozen=True)
class Deal:
    """A pick, measured against where or for how much its player usually goes."""

    pick: Pick
    # Where he usually goes, as a pick number of this draft; in an auction, his value in dollars.
    usual: int
    # Above 0 for a bargain.
    merit: float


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


def with_unused_picks_passed(inputs: DraftInputs) -> DraftInputs:
    """Mark the picks that a finished draft never made as passes, so that none is played out."""
    picks = np.where(inputs.board.picks == OPEN, NOBODY, inputs.board.picks)
    return replace(inputs, board=replace(inputs.board, picks=picks))


def strengths(prospects: Prospects, board: Board, room: Room) -> Floats:
    """Work out each team's points a week, after playing out any picks still to come."""
    drafts = np.tile(board.picks, (_FINISHES if OPEN in board.picks else 1, 1))
    play(room, board.owners, drafts, seeds_for(board, len(drafts)))
    points = np.zeros(len(board.teams))
    for draft in drafts:
        floors = free_agent_floors(prospects, ~np.isin(np.arange(len(prospects.kinds)), draft))
        for row in range(len(points)):
            points[row] += roster_gains(
                prospects, floors, draft[(board.owners == row) & (draft >= 0)]
            )[0]
    return points / len(drafts) / prospects.weeks


def grade(points: float, average: float) -> str:
    """Give a letter from A to F for a team's points against the league's average."""
    return next(letter for letter, least in _GRADES.items() if points >= average * (1 + least))


def deals(prospects: Prospects, board: Board, draft: Draft) -> list[Deal]:
    """Rank the picks that ADP has a view of, the best bargain first."""
    made = [
        (pick, prospects.index[pick.player])
        for pick in draft.picks
        if not pick.keeper and pick.player in prospects.index
    ]
    opening = replace(board, picks=np.where(board.kept, board.picks, OPEN))
    if draft.style == "auction":
        keepers = replace(draft, picks=tuple(pick for pick in draft.picks if pick.keeper))
        values = auction_of(prospects, opening, keepers).values
        found = [Deal(p, round(values[row]), values[row] - (p.price or 0)) for p, row in made]
        # Some leagues enter only token prices.
        in_earnest = sum(deal.pick.price or 0 for deal in found) > sum(d.usual for d in found) / 2
        return sorted(found, key=lambda deal: -deal.merit) if in_earnest else []
    numbers, places = (
        np.flatnonzero(~board.kept) + 1,
        market_places(prospects, opening, DraftHabits()),
    )
    found = []
    for pick, row in made:
        priced = np.isfinite(prospects.adp[row]) and board.eligible[row]
        if priced and prospects.players[row].position not in STREAMED:
            place = round(places[row])
            usual = int(numbers[min(place, len(numbers)) - 1]) + max(place - len(numbers), 0)
            # However far past the end he usually goes, a last pick is all that could be saved.
            latest = min(usual, draft.size + 1)
            merit = np.log((pick.number + _SOFTENING) / (latest + _SOFTENING))
            found.append(Deal(pick, usual, merit))
    return sorted(found, key=lambda deal: -deal.merit)
