"""Loading the compiled loops ahead of the first question."""

from analytics.draft.agent import advise
from analytics.draft.board import board_of
from analytics.draft.coefficients import shipped_coefficients
from analytics.draft.habits import DraftHabits
from analytics.draft.prospects import assess
from analytics.draft.room import room_for
from analytics.league.draft import Draft
from analytics.league.history import Season, Team
from analytics.league.market import Opinions
from analytics.league.nfl import WHOLE_SEASON, Player
from analytics.league.rules import Playoffs, Rules
from analytics.league.scoring import GIVEN_POINTS, StatLines
from analytics.players.model import shipped_model
from analytics.season.state import NflKnowledge, build_state
from analytics.value.values import values_of


def compile_kernels() -> None:
    """Load the draft's compiled loops, by advising on a draft of one pick."""
    rules = Rules(1, ("QB",), 0, {"pass_td": 4}, Playoffs(0, 2, ()))
    season = Season("", 2025, "", "pre_draft", rules, teams=(Team(1, ""),))
    projections = {WHOLE_SEASON: StatLines.of({"a": {GIVEN_POINTS: 300}})}
    nfl = NflKnowledge({"a": Player("a", "a", ("QB",), "A")}, (), projections, {})
    prospects = assess(values_of(build_state(season, nfl, shipped_model()), Opinions()), {})
    board = board_of(prospects, season, Draft("", 2025, "snake", "pre_draft", 1, 1))
    advise(prospects, board, room_for(prospects, board, DraftHabits(), shipped_coefficients()), 0)
