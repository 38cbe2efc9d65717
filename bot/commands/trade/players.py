"""/trade check with players or FAAB in it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from analytics.errors import InputError
from analytics.league.history import League, Season
from analytics.league.legal import Move, why_illegal
from analytics.picks.assets import check_distinct
from analytics.season.bids import faab_left
from analytics.trades.appraise import Gain, TradePricing, appraise, edge
from analytics.trades.deal import Package, TradeSide, holds, owners_of, refuse_chopped, two_sides
from analytics.trades.text import check_once, find_partner
from analytics.words import listing, signed
from bot.commands.context import Context
from bot.replies.data_age import data_age
from bot.replies.pick_basis import basis
from bot.replies.reply import Reply, Table
from bot.replies.small_print import small_print
from bot.replies.trade_gains import (
    contents,
    cuts,
    faab_line,
    gain_cells,
    gain_data,
    horizon,
    labels,
    shared_fate,
)
from bot.replies.trade_outcome import histogram, outcome_data, verdict, what_if
from bot.snapshot.curves import curves_found
from bot.snapshot.season import still_wanted
from bot.snapshot.trade_inputs import present_pricing


def check_players(context: Context, give: Package, get: Package, partner: str | None) -> Reply:
    """Answer /trade check for a trade that holds players or FAAB."""
    asker = context.find_my_team()
    sides = typed_sides(context, give, get, asker.id if asker else None, partner)
    pricing = present_pricing(context.snapshot, sides)
    require_a_team(pricing, sides, context.link_hint)
    gains = appraise(pricing, sides, check=still_wanted(context.snapshot))
    state, (mine, theirs), trade = pricing.state, gains, edge(gains, gains[0])

    me, them = (None if s.team is None else state.season.team(s.team).name for s in sides)
    rows = [["You" if asker or not me else f"You ({me})", *gain_cells(pricing, mine)]]
    if them:
        rows.append([them, *gain_cells(pricing, theirs)])
    facts = [
        f"You give {contents(state, mine.side.gives)}.",
        f"You get {contents(state, mine.side.gets)}.",
        *([f"To make room you cut {cuts(state, mine)}."] if mine.drops else []),
        *([f"To make room they cut {cuts(state, theirs)}."] if theirs.drops else []),
        *([f"You also {aside}."] if (aside := set_aside(pricing, mine.side)) else []),
        *reserve_first(pricing, mine.side.team),
        *_picks_line(mine),
        *faab_line(pricing, gains),
        *what_ifs(context.league, pricing, sides, ("you", "they")),
    ]
    notes = [] if trade.is_certain else ["To win is to gain more points than they do."]
    notes += horizon(pricing, gains)
    if pricing.plays and (give.players or get.players) and not (me and them):
        hint = "Name them as partner for their odds." if me else context.link_hint
        notes.append(f"I can't tell {'their' if me else 'your'} team. {hint}")
    curves = curves_found(context.snapshot).values()
    notes += [note for found in curves if found.setback for note in basis(found)]
    headline = verdict(trade, shared_fate(gains, "This trade"))
    return Reply(
        headline,
        [] if trade.is_certain else [histogram(trade, headline, "Your edge over them, in points")],
        facts,
        [Table("What it changes", rows)],
        [*notes, *data_notes(context, pricing)],
        data={
            **outcome_data(trade),
            "give": labels(state, mine.side.gives),
            "get": labels(state, mine.side.gets),
            "season": state.season.year,
            "teams": [gain_data(state, gain) for gain in gains],
        },
    )


def typed_sides(
    context: Context, give: Package, get: Package, first: int | None, partner: str | None
) -> tuple[TradeSide, TradeSide]:
    """Build the two sides of a typed trade, or raise if it could never be made."""
    league = context.league
    check_once(give, get, context.nfl.players())
    sides = two_sides(league, give, get, first, find_partner(league, partner, first))
    refuse_chopped(league.current, [side.team for side in sides])
    check_distinct(sides[0].gives.picks, sides[0].gets.picks)
    return sides


def require_a_team(pricing: TradePricing, sides: Sequence[TradeSide], hint: str) -> None:
    """Raise if a trade of players names only free agents, so that no team is known."""
    players = any(side.gives.players for side in sides)
    if players and pricing.plays and all(side.team is None for side in sides):
        raise InputError(f"Those are all free agents, so I can't tell who would trade. {hint}")


def what_ifs(
    league: League, pricing: TradePricing, sides: Sequence[TradeSide], names: Sequence[str]
) -> list[str]:
    """Write the lines that say what keeps a trade from being made as it stands."""
    season, state = league.current, pricing.state
    owners, reasons = owners_of(season), []
    elsewhere: dict[str, list[str]] = defaultdict(list)
    for side, name in zip(sides, names, strict=True):
        for player in side.gives.players if owners else ():
            owner = owners.get(player)
            if owner is None or owner.id != side.team:
                elsewhere[owner.name if owner else "no team"].append(state.name(player))
        if side.team is None:
            continue
        lacking = [pick.label for pick in side.gives.picks if not holds(league, side.team, pick)]
        left = faab_left(state.season, state.season.team(side.team))
        if left is not None and side.gives.faab > left:
            lacking.append(f"${side.gives.faab:,} (${left:,} is left)")
        if lacking:
            reasons.append(f"{name} can't give {listing([*dict.fromkeys(lacking)], 'or', most=3)}")
    reasons += dict.fromkeys(text for side in sides for text in _forbidden(pricing, side))
    misplaced = [f"{team} has {listing(players, most=3)}" for team, players in elsewhere.items()]
    lines = what_if([*misplaced[:3], *reasons])
    return [*lines, _as_if(season, sides)] if misplaced else lines


def _as_if(season: Season, sides: Sequence[TradeSide]) -> str:
    """Say which rosters a what-if starts from, as its odds differ from the league's."""
    owners = owners_of(season)
    turned = all(p in owners and owners[p].id == s.team for s in sides for p in s.gets.players)
    hint = " Are give and get the wrong way round?" if turned else ""
    return f"I start from rosters on which each side has what it gives.{hint}"


def _forbidden(pricing: TradePricing, side: TradeSide) -> list[str]:
    move = replace(_move_of(pricing, side), has_picks=bool(side.gives.picks))
    found = why_illegal(pricing.state.situation, move)
    return [obstacle.text for obstacle in found if obstacle.kind != "reserve"]


def _move_of(pricing: TradePricing, side: TradeSide) -> Move:
    bare = Move(side.team, "trade")
    if side.team is None:
        return bare
    return pricing.roster(side.team, side.gets.players, side.gives.players).move or bare


def set_aside(pricing: TradePricing, side: TradeSide) -> str:
    """Word the moves to reserve and the taxi squad that spare a side a cut; empty for none."""
    move, names = _move_of(pricing, side), pricing.state.situation.names
    places = (("reserve", move.to_reserve), ("taxi", move.to_taxi))
    return listing([f"move {names(players)} to {place}" for place, players in places if players])


def reserve_first(pricing: TradePricing, team: int | None) -> list[str]:
    """Say who must come off a team's reserve before it can trade."""
    found = why_illegal(pricing.state.situation, Move(team, "trade"))
    return [obstacle.sentence for obstacle in found if obstacle.kind == "reserve"]


def data_notes(context: Context, pricing: TradePricing) -> list[str]:
    """Write the small print on what a trade's figures rest on."""
    state = pricing.state
    if state.season.last_scored_week or (pricing.plays and context.league.current.current_week):
        return small_print(context.snapshot, state)
    projected = len(state.from_scoring) < len(state.stand_ins)
    source = f"{state.season.year} projections" if projected else "last season's scoring"
    return [f"Out of season, this rests on {source}.", data_age(context.snapshot)]


def _picks_line(gain: Gain) -> list[str]:
    if not (gain.side.gives.picks or gain.side.gets.picks):
        return []
    noun = "point" if abs(round(gain.picks)) == 1 else "points"
    return [f"For you, the picks come to {signed(gain.picks)} {noun} over a free agent."]
