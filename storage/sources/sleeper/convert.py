"""From Sleeper's shapes to the types of analytics."""

import math
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import cast, get_args

from analytics.errors import InputError
from analytics.league.draft import Draft, DraftStatus, DraftStyle, Pick, TradedPick
from analytics.league.history import (
    BracketGame,
    FaabTransfer,
    SeasonStatus,
    Team,
    TeamWeek,
    Transaction,
    TransactionKind,
)
from analytics.league.nfl import weeks_in
from analytics.league.rules import LeagueKind, Playoffs, Rules
from analytics.league.slots import POSITIONS, SLOT_POSITIONS
from storage.sources.sleeper import shapes
from storage.sources.sleeper.settings import DRAFT, LEAGUE

_GUILLOTINE = 3
_KINDS: dict[int, LeagueKind] = {0: "redraft", 1: "keeper", 2: "dynasty", _GUILLOTINE: "redraft"}
_NOT_STARTING = ("BN", "IR", "TAXI")
_FAAB_WAIVERS = 2
_TWO_WEEK_FINAL, _TWO_WEEK_ROUNDS = 1, 2
_ROOKIES_ONLY = 1
# The tags that `reserve_allow_<tag>` can admit to reserve, beside IR and PUP.
_OPTIONAL_TAGS = ("Out", "Doubtful", "Sus", "NA", "DNR", "COV")


def status(league: shapes.SleeperLeague) -> SeasonStatus:
    """Return the stage that a Sleeper season has reached."""
    # Sleeper calls the playoffs "post_season".
    known = league.status in get_args(SeasonStatus)
    return cast(SeasonStatus, league.status) if known else "in_season"


def rules(league: shapes.SleeperLeague) -> Rules:
    """Convert a Sleeper league's settings to rules, refusing unknown slots and formats."""
    settings = league.settings
    slots = tuple(slot for slot in league.roster_positions if slot not in _NOT_STARTING)
    if unknown := sorted(set(slots) - set(SLOT_POSITIONS)):
        raise InputError(
            f"This league starts a {unknown[0]}, a lineup slot that I don't know."
            " Please report it to Front Office's developers."
        )
    if settings.type not in _KINDS:
        raise InputError(
            f"This league has a format that I don't know (Sleeper's type {settings.type}), so my"
            " advice would be wrong. I know redraft, keeper, dynasty and guillotine leagues."
            " Please report it to Front Office's developers."
        )
    kind, guillotine = _KINDS[settings.type], settings.type == _GUILLOTINE
    has_deadline = 0 < settings.trade_deadline < 99 and not settings.disable_trades
    allowed = [tag for tag in _OPTIONAL_TAGS if settings.sent.get(f"reserve_allow_{tag.lower()}")]
    return Rules(
        teams=league.total_rosters,
        slots=slots,
        bench=league.roster_positions.count("BN"),
        # Sleeper stores single-precision numbers, so 0.1 arrives as 0.10000000149.
        scoring={stat: round(v, 6) for stat, v in sorted(league.scoring_settings.items()) if v},
        playoffs=_playoffs(league),
        kind=kind,
        first_week=max(settings.start_week, 1),
        reserve=settings.reserve_slots,
        taxi=settings.taxi_slots,
        keepers=settings.max_keepers if kind == "keeper" else 0,
        divisions=settings.divisions,
        guillotine=guillotine,
        median_game=settings.league_average_match and not guillotine,
        best_ball=settings.best_ball,
        faab_budget=settings.waiver_budget if settings.waiver_type == _FAAB_WAIVERS else None,
        faab_minimum=settings.waiver_bid_min,
        trade_deadline_week=settings.trade_deadline if has_deadline else None,
        trades_allowed=not settings.disable_trades,
        pick_trading=settings.pick_trading,
        adds_allowed=not settings.disable_adds,
        adds_before_draft=settings.offseason_adds,
        position_limits=_position_limits(settings),
        bench_locks=settings.bench_lock,
        reserve_tags=("IR", "PUP", *allowed),
        taxi_seasons=(settings.taxi_years or None) if settings.taxi_allow_vets else 1,
        taxi_closes=bool(settings.taxi_deadline),
    )


def caveats(league: shapes.SleeperLeague) -> tuple[str, ...]:
    """Write sentences on the league's settings that no answer allows for."""
    return LEAGUE.caveats({**league.settings.sent, "scoring": league.scoring_settings})


def _position_limits(settings: shapes.KeptWhole) -> dict[str, int]:
    limits = {p: settings.sent.get(f"position_limit_{p.lower()}") for p in POSITIONS}
    return {p: most for p, most in limits.items() if isinstance(most, int) and most > 0}


def _playoffs(league: shapes.SleeperLeague) -> Playoffs:
    settings = league.settings
    if settings.type == _GUILLOTINE:
        # The rosters say how many of these weeks it takes.
        return Playoffs(0, weeks_in(league.season) + 1, ())
    if not settings.playoff_week_start or settings.playoff_teams < 2:
        return Playoffs(0, settings.playoff_week_start or weeks_in(league.season) + 1, ())
    rounds = math.ceil(math.log2(settings.playoff_teams))
    early = 2 if settings.playoff_round_type == _TWO_WEEK_ROUNDS else 1
    final = 2 if settings.playoff_round_type in (_TWO_WEEK_FINAL, _TWO_WEEK_ROUNDS) else 1
    return Playoffs(
        teams=settings.playoff_teams,
        first_week=settings.playoff_week_start,
        round_weeks=(early,) * (rounds - 1) + (final,),
        reseed=settings.playoff_seed_type == 1,
    )


def _avatar(user: shapes.User) -> str | None:
    """Return the address of the picture that a user gave their team, or else of their own."""
    if uploaded := user.metadata.get("avatar"):
        return str(uploaded)
    return f"https://sleepercdn.com/avatars/thumbs/{user.avatar}" if user.avatar else None


def team(roster: shapes.SleeperRoster, users: Sequence[shapes.User], slots: int) -> Team:
    """Convert a Sleeper roster and its users to a team."""
    by_id = {user.user_id: user for user in users}
    managers = [by_id[i] for i in dict.fromkeys([roster.owner_id, *roster.co_owners]) if i in by_id]
    names = [
        *(str(user.metadata.get("team_name") or "").strip() for user in managers),
        *(user.display_name for user in managers),
    ]
    record = roster.settings
    return Team(
        id=roster.roster_id,
        name=next(filter(None, names), f"Team {roster.roster_id}"),
        managers=tuple(user.display_name for user in managers),
        accounts=tuple(user.user_id for user in managers),
        players=tuple(dict.fromkeys(roster.players)),
        starters=_starters(roster.starters, slots),
        reserve=tuple(roster.reserve),
        taxi=tuple(roster.taxi),
        keepers=tuple(roster.keepers),
        wins=record.wins,
        losses=record.losses,
        ties=record.ties,
        points_for=round(record.fpts + record.fpts_decimal / 100, 2),
        points_against=round(record.fpts_against + record.fpts_against_decimal / 100, 2),
        division=record.division,
        eliminated=record.eliminated or None,
        avatar=next(filter(None, map(_avatar, managers)), None),
        faab_spent=record.waiver_budget_used,
        locked=record.locked,
    )


def team_week(week: int, matchup: shapes.SleeperMatchup, slots: int) -> TeamWeek:
    """Convert one side of a Sleeper matchup to a team's week."""
    points = matchup.points if matchup.custom_points is None else matchup.custom_points
    return TeamWeek(
        week=week,
        team=matchup.roster_id,
        game=matchup.matchup_id or None,
        points=round(points, 2),
        starters=_starters(matchup.starters, slots),
        player_points={
            player: round(matchup.players_points.get(player) or 0.0, 2)
            for player in (*matchup.players, *matchup.players_points)
        },
    )


def _starters(listed: Sequence[str | None], slots: int) -> tuple[str | None, ...]:
    padded = [*listed, *[None] * slots][:slots]
    return tuple(player if player and player != "0" else None for player in padded)


def traded_pick(pick: shapes.SleeperTradedPick) -> TradedPick:
    """Convert a Sleeper traded pick."""
    return TradedPick(
        pick.season, pick.round, pick.roster_id, pick.owner_id, pick.previous_owner_id
    )


def transactions(moves: Sequence[shapes.SleeperTransaction]) -> list[Transaction]:
    """Convert the Sleeper transactions that went through."""
    return [
        Transaction(
            id=move.transaction_id,
            kind=cast(TransactionKind, move.type),
            week=move.leg,
            time=_time(move.status_updated or move.created),
            teams=tuple(move.roster_ids),
            adds=move.adds,
            drops=move.drops,
            picks=tuple(map(traded_pick, move.draft_picks)),
            faab=tuple(FaabTransfer(m.sender, m.receiver, m.amount) for m in move.waiver_budget),
            bid=move.settings.get("waiver_bid"),
        )
        for move in moves
        if move.status == "complete" and move.type in get_args(TransactionKind)
    ]


def bracket_game(game: shapes.SleeperBracketGame) -> BracketGame:
    """Convert a game of a Sleeper bracket, with None for a team not yet known."""
    first, second = (side if isinstance(side, int) else None for side in (game.t1, game.t2))
    return BracketGame(game.r, (first, second), game.w, game.p)


def draft(
    found: shapes.SleeperDraft, picks: Sequence[shapes.SleeperPick], league_rules: Rules
) -> Draft:
    """Convert a Sleeper draft and its picks."""
    settings = found.settings
    known_status = found.status in get_args(DraftStatus)
    # Until the order is drawn, the slot map is a placeholder.
    drawn = bool(found.draft_order) or found.status != "pre_draft"
    # Some dynasty leagues leave veterans in their short yearly draft, and so lack the flag.
    short = league_rules.kind == "dynasty" and settings.rounds < len(league_rules.slots)
    return Draft(
        id=found.draft_id,
        season=found.season,
        style=cast(DraftStyle, found.type) if found.type in get_args(DraftStyle) else "snake",
        status=cast(DraftStatus, found.status) if known_status else "drafting",
        teams=settings.teams or league_rules.teams,
        rounds=settings.rounds,
        reversal_round=settings.reversal_round,
        rookies=settings.player_type == _ROOKIES_ONLY or short,
        order={c: t for c, t in sorted(found.slot_to_roster_id.items()) if t and drawn},
        picks=tuple(_pick(pick) for pick in sorted(picks, key=lambda pick: pick.pick_no)),
        budget=settings.budget if found.type == "auction" else None,
        starts=_time(found.start_time) if found.start_time else None,
        position_limits=_position_limits(settings),
        caveats=DRAFT.caveats(settings.sent),
    )


def _pick(pick: shapes.SleeperPick) -> Pick:
    details = pick.metadata
    return Pick(
        number=pick.pick_no,
        team=pick.roster_id,
        player=pick.player_id if pick.player_id not in ("", "0") else None,
        name=f"{details.first_name} {details.last_name}".strip(),
        position=details.position,
        keeper=pick.is_keeper,
        price=int(details.amount) if details.amount.isdecimal() else None,
    )


def _time(milliseconds: int) -> datetime:
    return datetime.fromtimestamp(milliseconds / 1000, UTC)
