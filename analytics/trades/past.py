"""A completed trade, and the league as it stood just before it."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from analytics.league.draft import Draft, TradedPick
from analytics.league.history import League, Season, Transaction
from analytics.league.nfl import WHOLE_SEASON, Game
from analytics.picks.assets import PickAsset, whole_round
from analytics.picks.drafts import draft_in, pick_number
from analytics.trades.deal import Package, TradeSide
from analytics.trades.rewind import next_week, rewind
from analytics.value.values import Values

_GAME_LASTS = timedelta(hours=4)
_LIVE = timedelta(days=2)


def week_of(season: Season, trade: Transaction, games: Sequence[Game]) -> int:
    """Find the first week that was not over when a trade was made.

    Platforms turn the week a day or two after its end.
    """
    week = max(trade.week, season.rules.first_week)
    kickoffs = [game.kickoff for game in games if game.week == week]
    over = bool(kickoffs) and trade.time > max(kickoffs) + _GAME_LASTS
    return min(week + over, next_week(season))


def is_live(trade: Transaction, games: Sequence[Game], now: datetime) -> bool:
    """Tell whether today's news is still a trade's own: it is recent, and no game has begun."""
    return now - trade.time < _LIVE and not any(trade.time < game.kickoff <= now for game in games)


def unseen_projections(ahead: Season, trade: Transaction) -> frozenset[int]:
    """Find the weeks of the season ahead whose stored projections are newer than a trade.

    A week's are kept as they stood at kickoff, and the whole season's in their August edition.
    """
    if trade.time < datetime(ahead.year, 8, 1, tzinfo=UTC):
        return frozenset({next_week(ahead), WHOLE_SEASON})
    return frozenset({next_week(ahead)})


def main_draft(season: Season) -> Draft | None:
    """Find a season's own largest draft, if it has one."""
    own = (draft for draft in season.drafts if draft.season == season.year)
    return max(own, key=lambda draft: draft.size, default=None)


def precedes_draft(season: Season, trade: Transaction) -> bool:
    """Tell whether that year's draft was still to come, or under way, when a trade was made."""
    draft = main_draft(season)
    if draft is None or draft.status != "complete":
        return season.status in ("pre_draft", "drafting")
    early = draft.starts is not None and trade.time < draft.starts
    return trade.week <= season.rules.first_week and (
        early or any(pick.season == season.year for pick in trade.picks)
    )


def rosters_before(season: Season, trade: Transaction, week: int) -> dict[int, tuple[str, ...]]:
    """Rebuild every roster as it was just before a trade.

    They are the first rosters recorded after it, with it and every later move undone.
    """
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
    """Rebuild a season as it stood just before a trade.

    A `live` trade is so recent that only the rosters need turning back.
    """
    then = season if live or week >= season.rules.weeks.stop else rewind(season, week)
    earlier = tuple(move for move in season.transactions if move.time < trade.time)
    status = "pre_draft" if precedes_draft(season, trade) else then.status
    rosters = rosters_before(season, trade, week)
    teams = tuple(replace(team, players=rosters[team.id]) for team in then.teams)
    return replace(then, status=status, transactions=earlier, teams=teams)


def _asset_of(league: League, made_in: Season, pick: TradedPick) -> PickAsset:
    """Describe a traded pick. Its slot counts as known only in that season's own draft."""
    held = next((main_draft(s) for s in league.seasons if s.year == pick.season), None)
    draft = held or draft_in(league, pick.season)
    round_ = min(pick.round, draft.rounds)
    if pick.season == made_in.year and (number := pick_number(draft, round_, pick.original_team)):
        return PickAsset(draft, draft.season, (number,))
    origin = next((team for team in made_in.teams if team.id == pick.original_team), None)
    return whole_round(draft, round_).coming_from(origin) if origin else whole_round(draft, round_)


def sides_of(league: League, season: Season, trade: Transaction) -> list[TradeSide]:
    """List what each team gave, got and cut in a completed trade."""

    def sender(pick: TradedPick) -> int:
        others = [team for team in trade.teams if team != pick.owner]
        if pick.previous_owner in others:
            return pick.previous_owner
        return pick.original_team if pick.original_team in others or not others else others[0]

    def side(team: int) -> TradeSide:
        gone = [player for player, source in trade.drops.items() if source == team]
        gives = Package(
            tuple(player for player in gone if player in trade.adds),
            tuple(_asset_of(league, season, pick) for pick in trade.picks if sender(pick) == team),
            sum(money.amount for money in trade.faab if money.sender == team),
        )
        gets = Package(
            tuple(player for player, target in trade.adds.items() if target == team),
            tuple(_asset_of(league, season, pick) for pick in trade.picks if pick.owner == team),
            sum(money.amount for money in trade.faab if money.receiver == team),
        )
        return TradeSide(team, gives, gets, tuple(p for p in gone if p not in trade.adds))

    return [side(team) for team in sorted(set(trade.teams))]


def unproven_rookies(season: Season, trade: Transaction, values: Values) -> dict[str, PickAsset]:
    """Find the traded rookies of whom `values` knew nothing, each with the pick spent on him."""
    state, draft = values.state, main_draft(season)
    if draft is None or draft.style == "auction" or precedes_draft(season, trade):
        return {}
    if state.rules.kind != "dynasty" and state.season.last_scored_week:
        return {}
    rookies = {p.id for p in state.players.values() if p.rookie_season == state.season.year}
    unproven = {p for p in rookies.intersection(trade.adds) if values.rank(p) is None}
    return {
        pick.player: PickAsset(draft, draft.season, (pick.number,))
        for pick in draft.picks
        if pick.player and pick.player in unproven
    }
