"""/trade check with players or FAAB in it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from analytics.errors import InputError
from analytics.league.history import League, Season
from analytics.league.legal import Move, why_illegal
from analytics.league.names import describe
from analytics.picks.assets import check_distinct
from analytics.season.bids import faab_left
from analytics.season.state import SeasonState
from analytics.trades.appraise import Gain, appraise
from analytics.trades.deal import (
    Package,
    TradeSide,
    holds,
    owners_of,
    picks_on_offer,
    refuse_chopped,
    two_sides,
)
from analytics.trades.fairness import Asset, Fairness, what_evens
from analytics.trades.pricing import TradePricing
from analytics.trades.text import check_once, find_partner
from analytics.words import listing
from bot.commands.context import Context
from bot.replies import trade_gains, trade_outcome
from bot.replies.data_age import data_age
from bot.replies.pick_basis import basis
from bot.replies.reply import NextQuestion, Reply
from bot.replies.small_print import small_print
from bot.snapshot.curves import curves_found
from bot.snapshot.odds import season_stock
from bot.snapshot.pick_values import pick_values
from bot.snapshot.season import still_wanted
from bot.snapshot.trade_inputs import present_pricing

# Points a week below which a lineup is said not to change.
_NOTICEABLE = 0.25


def check_players(context: Context, give: Package, get: Package, partner: str | None) -> Reply:
    """Answer /trade check for a trade that holds players or FAAB: is it fair, and does it help?"""
    asker = context.find_my_team()
    sides = typed_sides(context, give, get, asker.id if asker else None, partner)
    pricing = present_pricing(context.snapshot, sides)
    require_a_team(pricing, sides, context.link_hint)
    state, trade = pricing.state, pricing.fairness(sides[0])
    outcome = pricing.outcome(trade)
    find_stock = partial(season_stock, context.snapshot)
    mine, theirs = gains = appraise(pricing, sides, still_wanted(context.snapshot), find_stock)
    me, them = (None if side.team is None else state.season.team(side.team) for side in sides)

    name, facts, questions = partial(trade_gains.player_label, state), [], []
    if trade.degree != "even":
        added = _what_evens(context, pricing, sides, trade)
        facts.append(trade_outcome.evening_line(trade, added, name))
        if added:
            evened = trade.with_added(added)
            questions.append(check_question("Check it evened", state, evened, sides[1].team))
    assets = (*trade.gets, *trade.gives)
    if unkept := [state.name(str(a.item)) for a in assets if a.keeper_cost and not a.net]:
        facts.append(f"Keeping {listing(unkept, 'or', most=3)} would gain nothing.")
    facts += [
        *_fit_lines(pricing, mine),
        *trade_outcome.luck_lines(trade, outcome),
        *room_lines(pricing, mine, theirs),
        *reserve_first(pricing, mine.side.team),
        *what_ifs(context.league, pricing, sides, ("you", "they")),
    ]
    notes = trade_gains.value_warnings(pricing, gains)
    if pricing.plays and (give.players or get.players) and not (me and them):
        hint = "Name them as partner for their odds." if me else context.link_hint
        notes.append(f"I can't tell {'their' if me else 'your'} team. {hint}")
    curves = curves_found(context.snapshot).values()
    notes += [note for found in curves if found.setback for note in basis(found)]
    title = f"Trade with {them.name}" if them else "Trade check"
    return Reply(
        trade_outcome.verdict(trade),
        [] if outcome.is_certain else [trade_outcome.histogram(outcome)],
        facts,
        [
            *trade_outcome.value_tables(trade, name),
            *trade_gains.fit_tables(state, [("You", mine), ("They", theirs)]),
        ],
        [*notes, *data_notes(context, pricing)],
        title=f"{title}, as {me.name}" if me and not asker else title,
        tone=trade_outcome.tone_of(trade),
        avatar=them.avatar if them else None,
        details=trade_gains.value_details(pricing, gains),
        questions=questions,
        data={
            **trade_outcome.fairness_data(trade, state.plain_name),
            **trade_outcome.outcome_data(outcome),
            "give": trade_gains.labels(state, mine.side.gives),
            "get": trade_gains.labels(state, mine.side.gets),
            "season": state.season.year,
            "teams": [trade_gains.gain_data(state, gain) for gain in gains],
        },
    )


def check_question(
    text: str, state: SeasonState, trade: Fairness, partner: int | None
) -> NextQuestion:
    """Make the button that checks a trade."""

    def typed(assets: Sequence[Asset]) -> str:
        names = (trade_outcome.label(a.item, lambda p: describe(state.players[p])) for a in assets)
        return ", ".join(names)

    options = {"give": typed(trade.gives), "get": typed(trade.gets)}
    if partner is not None:
        options["partner"] = f"#{partner}"
    return NextQuestion(text, "trade check", options)


def room_lines(pricing: TradePricing, mine: Gain, theirs: Gain) -> list[str]:
    """Say whom each side would cut, or move to reserve or the taxi squad, to make room."""
    lines = []
    for who, gain in (("you", mine), ("they", theirs)):
        move, names = _move_of(pricing, gain.side), pricing.state.situation.names
        places = (("reserve", move.to_reserve), ("taxi", move.to_taxi))
        steps = [f"move {names(players)} to {place}" for place, players in places if players]
        if gain.drops:
            steps.insert(0, f"cut {trade_gains.cuts(pricing.state, gain)}")
        if steps:
            lines.append(f"To make room {who} would {', and '.join(steps)}.")
    return lines


def _what_evens(
    context: Context, pricing: TradePricing, sides: Sequence[TradeSide], trade: Fairness
) -> tuple[Asset, ...]:
    """Choose what the favoured team could add from its own players and picks."""
    favoured = sides[0 if trade.gap > 0 else 1].team
    if favoured is None:
        return ()
    picks = picks_on_offer(context.league, favoured)
    priced = replace(pricing, picks=pick_values(context.snapshot, picks))
    return what_evens(trade, priced.holdings(favoured, picks))


def _fit_lines(pricing: TradePricing, mine: Gain) -> list[str]:
    """Say whether a trade helps the asker's own roster, now and later."""
    if mine.playoffs is None:
        if pricing.keepers is None or mine.side.team is None or not round(mine.careers):
            return []
        change = "better" if mine.careers > 0 else "worse"
        return [f"Your best keepers would be {abs(mine.careers):,.0f} {change}."]
    weekly, now = trade_gains.a_week(pricing.state, mine), "It hardly changes your lineup"
    if abs(weekly) >= _NOTICEABLE:
        now = "It helps your lineup" if weekly > 0 else "It hurts your lineup"
    if abs(mine.later) < pricing.scale.small / 4:
        return [f"{now}."]
    later = "gain" if mine.later > 0 else "lose"
    return [f"{now} now, and you {later} {abs(mine.later):,.0f} in later seasons."]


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
    lines = trade_outcome.what_if([*misplaced[:3], *reasons])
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
