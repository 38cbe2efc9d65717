"""From a league, its players' values and ADP to everything that the draft engine takes."""

from collections.abc import Sequence
from dataclasses import dataclass

from analytics.draft.board import Board, board_of
from analytics.draft.coefficients import Coefficients
from analytics.draft.habits import DraftHabits, habits_of
from analytics.draft.kernel import Room
from analytics.draft.prospects import Prospects, assess
from analytics.draft.room import room_for
from analytics.league.adp import choose_adp
from analytics.league.draft import Draft
from analytics.league.history import League, Season
from analytics.league.nfl import Game
from analytics.league.scoring import StatLines
from analytics.players.outlook import opponents_by_week
from analytics.value.values import Values


@dataclass(frozen=True, eq=False)
class DraftSources:
    """What is known of the league and the NFL for one year's draft."""

    league: League
    values: Values
    # That year's games, and its season projections, which have ADP among their stats.
    games: Sequence[Game]
    lines: StatLines | None
    fit: Coefficients
    # Players cut in that year, of which values for the year before know nothing.
    released: frozenset[str] = frozenset()
    # Prospects already drawn from all these, which serve any draft that needs nobody more.
    prospects: Prospects | None = None


@dataclass(frozen=True, eq=False)
class DraftInputs:
    """A draft as it stands, in the forms that the engine takes, and what they were made from."""

    season: Season
    draft: Draft
    prospects: Prospects
    board: Board
    habits: DraftHabits
    room: Room
    sources: DraftSources
    # Sleeper's name for the ADP that was used, such as "dynasty_ppr". Empty if there was none.
    adp_list: str

    @property
    def is_next_year(self) -> bool:
        """Whether a season has still to be finished before the one that this draft is for."""
        return self.draft.season > self.sources.values.state.season.year


def prepare_draft(
    sources: DraftSources, season: Season, draft: Draft, team: int | None = None
) -> DraftInputs:
    """List the players, lay out the board and model the other managers for a draft.

    `team` is whose advice it is for, which matters only until the order is drawn.
    """
    prospects = prospects_for(sources, season, draft)
    board = board_of(prospects, season, draft, team)
    habits = habits_of(sources.league, draft, sources.values.state.players)
    room = room_for(prospects, board, habits, sources.fit)
    adp_list, _ = _adp(sources, season)
    return DraftInputs(season, draft, prospects, board, habits, room, sources, adp_list)


def prospects_for(sources: DraftSources, season: Season, draft: Draft) -> Prospects:
    """List a draft's players and draw their weeks, unless the sources' own prospects will do."""
    year, state = draft.season, sources.values.state
    held = {player for each in season.teams for player in (*each.players, *each.keepers)}
    needed = held.union(
        (pick.player for pick in draft.picks if pick.player),
        (p.id for p in state.players.values() if draft.rookies and p.rookie_season == year),
    )
    if sources.prospects and needed <= sources.prospects.included:
        return sources.prospects
    next_year = None
    if year > state.season.year:
        next_year = opponents_by_week(sources.games, season.rules.weeks)
    _, adp = _adp(sources, season)
    return assess(sources.values, adp, next_year, needed, sources.released)


def _adp(sources: DraftSources, season: Season) -> tuple[str, dict[str, float]]:
    return choose_adp(sources.lines, season.rules, dynasty=season.rules.kind == "dynasty")
