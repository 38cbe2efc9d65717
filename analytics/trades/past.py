"""A completed trade, and the league as it stood just before it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import timedelta

from analytics.league.draft import Draft, TradedPick
from analytics.league.history import League, Season, Transaction
from analytics.league.nfl import Game
from analytics.picks.assets import PickAsset, whole_round
from analytics.picks.drafts import draft_in
from analytics.trades.deal import Package, Side
from analytics.trades.rewind import rewind

_GAME_LASTS = timedelta(hours=4)


def week_of(season: Season, trade: Transaction, games: Sequence[Game]) -> int:
    """The first week that was not over. Platforms turn the week a day or two after its end."""
    week = max(trade.week, season.rules.first_week)
    kickoffs = [game.kickoff for game in games if game.week == week]
    over = bool(kickoffs) and trade.time > max(kickoffs) + _GAME_LASTS
    return min(week + over, max(season.last_scored_week + 1, season.rules.first_week))


def main_draft(season: Season) -> Draft | None:
    own = (draft for draft in season.drafts if draft.season == season.year)
    return max(own, key=lambda draft: draft.size, default=None)


def precedes_draft(season: Season, trade: Transaction) -> bool:
    """Whether that year's draft was still to come, or under way."""
    draft = main_draft(season)
    if draft is None or draft.status != "complete":
        return season.status in ("pre_draft", "drafting")
    early = draft.starts is not None and trade.time < draft.starts
    return trade.week <= season.rules.first_week and (
        early or any(pick.season == season.year for pick in trade.picks)
    )


def rosters_before(season: Season, trade: Transaction, week: int) -> dict[int, tuple[str, ...]]:
    """The first rosters recorded after the trade, with it and every later move undone."""
    recorded = {
        entry.team: entry.player_points
        for entry in season.team_weeks
        if entry.week == week <= season.last_scored_week and entry.player_points
    }
    owner = {p: team.id for team in season.teams for p in recorded.get(team.id, team.players)}
    draft = main_draft(season)
    if draft and precedes_draft(season, trade):
        drafted = {pick.player for pick in draft.picks if not pick.keeper}
    else:
        drafted = set()
    shown = (move for move in season.transactions if move.week <= week or not recorded)
    later = [move for move in shown if move.time > trade.time]
    for move in sorted(later, key=lambda move: move.time, reverse=True):
        owner = {p: team for p, team in owner.items() if p not in move.adds} | dict(move.drops)
    owner = {p: team for p, team in owner.items() if p not in drafted and p not in trade.adds}
    owner |= trade.drops
    return {t.id: tuple(sorted(p for p in owner if owner[p] == t.id)) for t in season.teams}


def season_before(season: Season, trade: Transaction, week: int, *, live: bool) -> Season:
    """A `live` trade is so recent that only the rosters need turning back."""
    then = season if live or week >= season.rules.weeks.stop else rewind(season, week)
    earlier = tuple(move for move in season.transactions if move.time < trade.time)
    status = "pre_draft" if precedes_draft(season, trade) else then.status
    rosters = rosters_before(season, trade, week)
    teams = tuple(replace(team, players=rosters[team.id]) for team in then.teams)
    return replace(then, status=status, transactions=earlier, teams=teams)


def asset_of(league: League, made_in: Season, pick: TradedPick) -> PickAsset:
    """Its slot counts as known only for that season's own draft."""
    held = next((main_draft(s) for s in league.seasons if s.year == pick.season), None)
    draft = held or draft_in(league, pick.season)
    round_ = min(pick.round, draft.rounds)
    column = next((c for c, team in draft.order.items() if team == pick.original_team), None)
    if column and pick.season == made_in.year:
        return PickAsset(draft, draft.season, (draft.number_of(round_, column),))
    return whole_round(draft, round_)


def sides_of(trade: Transaction, asset: Callable[[TradedPick], PickAsset]) -> list[Side]:
    def sender(pick: TradedPick) -> int:
        others = [team for team in trade.teams if team != pick.owner]
        if pick.previous_owner in others:
            return pick.previous_owner
        return pick.original_team if pick.original_team in others or not others else others[0]

    def side(team: int) -> Side:
        gone = [player for player, source in trade.drops.items() if source == team]
        gives = Package(
            tuple(player for player in gone if player in trade.adds),
            tuple(asset(pick) for pick in trade.picks if sender(pick) == team),
            sum(money.amount for money in trade.faab if money.sender == team),
        )
        gets = Package(
            tuple(player for player, target in trade.adds.items() if target == team),
            tuple(asset(pick) for pick in trade.picks if pick.owner == team),
            sum(money.amount for money in trade.faab if money.receiver == team),
        )
        return Side(team, gives, gets, tuple(p for p in gone if p not in trade.adds))

    return [side(team) for team in sorted(set(trade.teams))]
