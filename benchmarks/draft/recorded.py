"""The recorded leagues' real drafts, wound back to any pick."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from analytics.draft.board import Board, board_of
from analytics.draft.inputs import DraftInputs
from analytics.league.draft import Draft, Pick
from analytics.league.history import Season
from analytics.league.keepers import has_prices
from analytics.league.nfl import WHOLE_SEASON, NflData
from analytics.picks.drafts import kind_of
from analytics.season.state import fresh_season
from bot.snapshot.draft_inputs import draft_inputs, opening_values
from bot.snapshot.view import take_snapshot
from storage.sources.sleeper.api import Sleeper
from storage.sources.sleeper.nfl import fetch_projections
from storage.store.nfl import save_nfl
from testbed.leagues import RecordedLeague


@dataclass(frozen=True, eq=False)
class RealDraft:
    league: str
    # As it ended.
    draft: Draft
    # As they were before its first pick.
    inputs: DraftInputs
    # Whether the ADP of its year and kind was recorded.
    has_market: bool
    # Whether its traded picks were recorded. Without them, nothing says who held a pick.
    has_trades: bool

    @property
    def made(self) -> list[Pick]:
        return sorted((p for p in self.draft.picks if not p.keeper), key=lambda pick: pick.number)

    def after(self, picks: int) -> Draft:
        opening = self.inputs.draft
        return replace(opening, picks=(*opening.picks, *self.made[:picks]))

    def board_after(self, picks: int) -> Board:
        return board_of(self.inputs.prospects, self.inputs.season, self.after(picks))


def real_drafts(
    data: Path, leagues: Sequence[RecordedLeague], *, auctions: bool = False
) -> list[RealDraft]:
    """Every finished draft that has an order of picks, or else every auction with real prices.

    Values only order the players who have no ADP here, so the shipped models serve.
    The room is refitted by whoever scores it.
    """
    found = []
    for league in leagues:
        for season in league.league.seasons:
            for draft in season.drafts:
                auction = draft.style == "auction"
                wanted = auction and has_prices(draft) if auctions else not auction
                if draft.status != "complete" or not wanted or not draft.picks:
                    continue
                _fetch_season_projections(league, draft.season)
                then = _before(league, season, draft)
                snapshot = take_snapshot(league.app, league.entry)
                values = opening_values(snapshot, fresh_season(then, draft.season))
                inputs = draft_inputs(snapshot, then, then.drafts[0], values=values)
                market = inputs.adp_list
                apt = "dynasty" in market or kind_of(league.league, draft) == "yearly"
                folder = data / "leagues" / "sleeper" / league.name / "v1" / "league" / season.id
                trades = any(folder.glob("traded_picks.json*"))
                found.append(RealDraft(league.name, draft, inputs, bool(market) and apt, trades))
    return found


def _before(league: RecordedLeague, season: Season, draft: Draft) -> Season:
    """Rosters were not recorded on draft day. For a rookie draft, later ones stand in."""
    players, drafted = league.nfl.players(), {pick.player for pick in draft.picks}

    def stays(player: str) -> bool:
        rookie = player in players and players[player].rookie_season == draft.season
        return draft.rookies and not rookie and player not in drafted

    teams = tuple(
        replace(team, players=tuple(filter(stays, team.players)), keepers=())
        for team in season.teams
    )
    keepers = tuple(pick for pick in draft.picks if pick.keeper)
    opening = replace(draft, status="drafting", picks=keepers)
    return replace(season, status="drafting", teams=teams, drafts=(opening,))


def _fetch_season_projections(league: RecordedLeague, year: int) -> None:
    """A sync keeps only the coming season's."""
    app = league.app
    if league.nfl.projections(year) is None:
        lines = app.network.run(
            lambda http: fetch_projections(
                Sleeper(http, app.settings.sleeper_url), year, WHOLE_SEASON
            )
        )
        found = {(year, WHOLE_SEASON): lines} if lines else {}
        save_nfl(app.store, NflData(projections=found), app.now())
