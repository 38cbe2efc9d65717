"""A completed trade, set among what was known when it was made."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from functools import partial

from analytics.league.history import Season
from analytics.league.nfl import WHOLE_SEASON
from analytics.league.slots import started_positions
from analytics.picks.assets import PickAsset
from analytics.players.model import shipped_model
from analytics.season.state import SeasonState, build_state
from analytics.trades import past
from analytics.trades.appraise import Market
from analytics.trades.deal import Package, Side
from analytics.words import listing
from bot.commands.context import Context
from bot.commands.trade.completed import PastTrade
from bot.snapshot.season import read_nfl
from bot.snapshot.trade_inputs import Curves, market_of, season_ahead

# For this long, and until a game begins, today's news is the trade's own.
_LIVE = timedelta(days=2)


@dataclass(frozen=True)
class Setting:
    market: Market
    week: int
    # As traded, and as valued: a rookie without a record is worth the pick that he went for.
    sides: list[Side]
    valued: list[Side]
    # What stood in for knowledge that was not kept.
    notes: list[str]
    # Why it cannot be weighed at all.
    obstacle: str


class Archive:
    """Trades of one week share the work of looking back."""

    def __init__(self, context: Context) -> None:
        self.context, self.curves = context, Curves(context.snapshot)
        self._last: tuple[object, Market] | None = None

    def setting(self, trade: PastTrade, *, may_be_live: bool = True) -> Setting:
        context, season, move = self.context, trade.season, trade.move
        league, games = context.league, context.nfl.games(season.year)
        week = past.week_of(season, move, games)
        live = may_be_live and season.id == league.current.id and context.now - move.time < _LIVE
        live = live and not any(move.time < game.kickoff <= context.now for game in games)
        then = past.season_before(season, move, week, live=live)
        draft_year = season.year + (not past.precedes_draft(season, move))
        ahead, plays = season_ahead(then)
        # Season projections are kept in their last edition, which a spring trade never saw.
        preseason = move.time >= datetime(ahead.year, 8, 1, tzinfo=UTC)
        key = (ahead.year, ahead.last_scored_week, plays, draft_year, live, preseason)
        if self._last and self._last[0] == key:
            market = replace(self._last[1], state=replace(self._last[1].state, season=ahead))
        else:
            seasons = [*(each for each in league.seasons if each.year < season.year), then]
            state_then = None if live else partial(self._state, preseason)
            market = market_of(context.snapshot, seasons, draft_year, self.curves, state_then)
        self._last = key, market

        sides = past.sides_of(move, partial(past.asset_of, league, season))
        rookies = self._rookies(trade, market.state)
        valued = [
            replace(s, gives=_as_picks(s.gives, rookies), gets=_as_picks(s.gets, rookies))
            for s in sides
        ]
        picks = [pick for side in valued for pick in side.gets.picks]
        notes = [] if live or not move.adds else [_stood_in(market.state)]
        if rookies:
            names = listing([market.state.name(player) for player in rookies], most=3)
            notes.append(f"{names} had no record yet: the pick spent on each stood in.")
        if picks and not live:
            notes.append("Today's pick curve stood in for that day's.")
        obstacle = ""
        if paid := [season.team(each.receiver).name for each in move.faab if not each.amount]:
            obstacle = f"FAAB also went to {listing(paid)}, and the platform does not say how much"
        elif any(pick.draft.style == "auction" for pick in picks):
            obstacle = "picks in an auction have no value that I know of"
        elif move.adds and not any(o.level for o in market.state.outlooks.values()):
            obstacle = "I have no stats or projections from before it"
        return Setting(market, week, sides, valued, notes, obstacle)

    def _state(self, preseason: bool, season: Season) -> SeasonState:
        nfl = read_nfl(self.context.nfl, season, rewound=True)
        # A week's projections are kept as they stood at kickoff, after the trade.
        week = max(season.last_scored_week + 1, season.rules.first_week)
        known = {
            w: lines
            for w, lines in nfl.projections.items()
            if w < week and (preseason or w != WHOLE_SEASON)
        }
        nfl = replace(nfl, projections=known)
        if not any(lines.teams for lines in known.values()):
            # Who played where was not kept, and a player with no team at all would never score.
            seen = set[str]().union(*(x.players for x in (*nfl.last_season, *nfl.stats.values())))
            started = {*started_positions(season.rules.slots)}
            signed = {
                p.id: replace(p, team=f"of {p.id}")
                for p in map(nfl.players.get, seen)
                if p and started.intersection(p.positions)
            }
            nfl = replace(nfl, players={**nfl.players, **signed}, games=())
        return build_state(season, nfl, shipped_model())

    def _rookies(self, trade: PastTrade, state: SeasonState) -> dict[str, PickAsset]:
        draft = past.main_draft(trade.season)
        if draft is None or past.precedes_draft(trade.season, trade.move):
            return {}
        if state.rules.kind != "dynasty" and state.season.last_scored_week:
            return {}
        rookies = {p.id for p in state.players.values() if p.rookie_season == state.season.year}
        known = {id_ for id_, outlook in state.outlooks.items() if outlook.level}
        found = {
            pick.player: PickAsset(draft, draft.season, (pick.number,))
            for pick in draft.picks
            if pick.player and pick.player in trade.move.adds and pick.player in rookies - known
        }
        return {} if draft.style == "auction" else found


def _as_picks(package: Package, rookies: Mapping[str, PickAsset]) -> Package:
    players = tuple(player for player in package.players if player not in rookies)
    picks = (rookies[player] for player in package.players if player in rookies)
    return Package(players, (*package.picks, *picks), package.faab)


def _stood_in(state: SeasonState) -> str:
    projected = len(state.from_scoring) < len(state.stand_ins)
    source = "earlier projections and scores" if projected else "earlier scores alone"
    doubt = "" if projected else ", so this is rough"
    return f"That day's projections and injury news were not kept: {source} stood in{doubt}."
