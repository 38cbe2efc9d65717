"""From ESPN's teams, drafts and moves to the types of analytics."""

import hashlib
import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

from analytics.league.draft import Draft, DraftStatus, Pick, TradedPick
from analytics.league.history import (
    UNNAMED_MANAGER,
    FaabTransfer,
    Team,
    TeamWeek,
    Transaction,
    TransactionKind,
)
from analytics.league.rules import Rules
from storage.sources.espn import shapes
from storage.sources.espn.players import NOBODY, EspnMatcher
from storage.sources.espn.rules import RESERVE, SLOTS, moment

KINDS: dict[str, TransactionKind] = {
    "TRADE_ACCEPT": "trade",
    "WAIVER": "waiver",
    "FREEAGENT": "free_agent",
    # A drop with no add.
    "ROSTER": "free_agent",
}


def team(found: shapes.EspnTeam, members: Sequence[shapes.EspnMember], rules: Rules) -> Team:
    """Convert an ESPN team, without its players."""
    names = {member.id: member.display_name for member in members}
    record = found.record.overall
    name = found.name.strip() or f"{found.location.strip()} {found.nickname.strip()}".strip()
    return Team(
        id=found.id,
        name=name or f"Team {found.id}",
        managers=tuple(names.get(owner) or UNNAMED_MANAGER for owner in found.owners),
        accounts=tuple(map(_account, found.owners)),
        starters=(None,) * len(rules.slots),
        wins=record.wins,
        losses=record.losses,
        ties=record.ties,
        points_for=round(record.points_for, 2),
        points_against=round(record.points_against, 2),
        division=found.division_id + 1 if rules.divisions else None,
        faab_spent=found.transaction_counter.acquisition_budget_spent,
        trades_made=found.transaction_counter.trades,
        adds_made=found.transaction_counter.acquisitions,
        adds_by_matchup=found.transaction_counter.matchup_acquisition_totals,
        avatar=found.logo or None,
    )


def _account(owner: str) -> str:
    """An owner's id is also his SWID cookie, so only a digest of it is kept."""
    return hashlib.blake2b(owner.upper().encode(), digest_size=8).hexdigest()


def with_roster(bare: Team, roster: shapes.EspnRoster, rules: Rules, players: EspnMatcher) -> Team:
    """Add an ESPN roster's players, starters and reserve to a team."""
    slots = {players.roster_id(e.player_id): e.lineup_slot_id for e in roster.entries}
    return replace(
        bare,
        players=tuple(slots),
        starters=_starters(roster, rules, players),
        reserve=tuple(player for player, slot in slots.items() if slot == RESERVE),
        undroppable=tuple(
            players.roster_id(entry.player_id)
            for entry in roster.entries
            if (player := entry.player_pool_entry.player) and not player.droppable
        ),
    )


def with_lineup(
    bare: TeamWeek, roster: shapes.EspnRoster, rules: Rules, players: EspnMatcher
) -> TeamWeek:
    """Add an ESPN box score's starters and points to a team's week."""
    points = {
        players.roster_id(entry.player_id): round(entry.player_pool_entry.applied_stat_total, 2)
        for entry in roster.entries
    }
    return replace(bare, starters=_starters(roster, rules, players), player_points=points)


def _starters(
    roster: shapes.EspnRoster, rules: Rules, players: EspnMatcher
) -> tuple[str | None, ...]:
    seated: dict[str | None, list[str]] = {}
    for entry in roster.entries:
        slot = SLOTS.get(entry.lineup_slot_id)
        seated.setdefault(slot, []).append(players.roster_id(entry.player_id))
    return tuple(seated[slot].pop(0) if seated.get(slot) else None for slot in rules.slots)


def draft_status(detail: shapes.DraftDetail) -> DraftStatus:
    """Return the stage that an ESPN draft has reached."""
    if detail.in_progress:
        return "drafting"
    return "complete" if detail.drafted else "pre_draft"


def draft(
    blank: Draft,
    settings: shapes.EspnDraftSettings,
    listed: Sequence[shapes.EspnPick],
    players: EspnMatcher,
) -> tuple[Draft, tuple[TradedPick, ...]]:
    """Fill a blank draft with ESPN's order and picks, and return it with the traded picks."""
    drawn = blank.status != "pre_draft" or settings.order_type != "DRAFT_START"
    rounds = blank.rounds
    if listed:
        rounds = math.ceil(max(pick.overall_pick_number for pick in listed) / blank.teams)
    board = replace(
        blank,
        rounds=rounds,
        order=dict(enumerate(settings.pick_order, 1)) if drawn else {},
        starts=moment(settings.date) if settings.date else None,
    )

    def moved(candidate: Draft) -> tuple[TradedPick, ...]:
        owners = candidate.owners(())
        return tuple(
            TradedPick(board.season, board.round_of(p.overall_pick_number), first, p.team_id, first)
            for p in listed
            if p.team_id > 0
            and (first := owners.get(p.overall_pick_number, p.team_id)) != p.team_id
        )

    auction = settings.type == "AUCTION" or any(pick.bid_amount for pick in listed)
    if auction:
        board = replace(board, style="auction", budget=settings.auction_budget)
    else:
        # A draft that was held offline says nothing of its order, which its picks then show.
        styles = (board, replace(board, style="linear"), replace(board, reversal_round=3))
        board = min(styles, key=lambda candidate: len(moved(candidate)))
    picks = tuple(
        Pick(
            number=pick.overall_pick_number,
            team=pick.team_id if pick.team_id > 0 else None,
            player=None if pick.player_id in NOBODY else players.match(pick.player_id),
            name=players.name(pick.player_id),
            position=players.position(pick.player_id),
            keeper=pick.keeper and pick.player_id not in NOBODY,
            price=pick.bid_amount if auction else None,
        )
        for pick in sorted(listed, key=lambda pick: pick.overall_pick_number)
        if pick.player_id not in NOBODY or board.status == "complete"
    )
    return replace(board, picks=picks), () if auction else moved(board)


def move_id(move: shapes.EspnMove) -> str:
    """Return a move's id, which for every row of a trade is that of its proposal."""
    is_trade = move.type.startswith("TRADE")
    return move.related_transaction_id if is_trade and move.related_transaction_id else move.id


def went_through(moves: Iterable[shapes.EspnMove]) -> list[shapes.EspnMove]:
    """List the executed moves, each once and with all its items.

    A trade shows on the card of every player in it.
    """
    whole: dict[str, shapes.EspnMove] = {}
    for move in moves:
        items = [item for item in move.items if item.type != "LINEUP"]
        if items and move.type in KINDS and move.status == "EXECUTED" and not move.is_pending:
            first = whole.setdefault(move_id(move), move.model_copy(update={"items": []}))
            first.items += [item for item in items if item not in first.items]
    return [
        move
        for move in whole.values()
        if move.type != "TRADE_ACCEPT" or any("TRADE" in item.type for item in move.items)
    ]


def transaction(move: shapes.EspnMove, board: Draft, players: EspnMatcher) -> Transaction:
    """Convert an ESPN move that went through."""
    items = [item for item in move.items if item.player_id not in NOBODY]
    sides = {team for item in move.items for team in (item.from_team_id, item.to_team_id)}
    return Transaction(
        id=move_id(move),
        kind=KINDS[move.type],
        week=max(move.scoring_period_id, 1),
        time=moment(move.process_date or move.accepted_date or move.proposed_date),
        teams=tuple(sorted(team for team in sides if team > 0)),
        adds={players.roster_id(i.player_id): i.to_team_id for i in items if i.to_team_id > 0},
        drops={players.roster_id(i.player_id): i.from_team_id for i in items if i.from_team_id > 0},
        picks=tuple(
            _traded_pick(item, board)
            for item in move.items
            if item.player_id in NOBODY and item.overall_pick_number
        ),
        faab=tuple(
            FaabTransfer(item.from_team_id, item.to_team_id, item.acquisition_budget)
            for item in move.items
            if item.type == "ACQUISITION_BUDGET_TRADE"
        ),
        bid=move.bid_amount if move.type == "WAIVER" else None,
    )


def _traded_pick(item: shapes.MoveItem, board: Draft) -> TradedPick:
    number, giver = item.overall_pick_number, item.from_team_id
    if item.type == "FUTURE_DRAFT_TRADE":
        # Next year's order is not drawn, so nothing says whose pick it first was.
        year, original = board.season + 1, giver
    else:
        year, original = board.season, board.order.get(board.column_of(number), giver)
    return TradedPick(year, board.round_of(number), original, item.to_team_id, giver)
