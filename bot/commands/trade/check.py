"""/trade check: is this trade fair?"""

from collections.abc import Sequence

import numpy as np

from analytics.errors import InputError
from analytics.league.history import League, Team
from analytics.league.legal import Move, Situation, why_illegal
from analytics.league.names import NameIndex
from analytics.picks.assets import PickAsset, check_distinct, held_by, narrow_to_team, picks_held
from analytics.picks.drafts import kind_of
from analytics.picks.worth import Measure
from analytics.trades.deal import Package, holds, two_sides
from analytics.trades.fairness import pick_asset, what_evens
from analytics.trades.picks import TradeOutcome, simulate_trade, weigh_picks
from analytics.trades.text import Names, find_partner, names_only_picks, parse_package
from analytics.value.picks import PickValues
from analytics.words import listing
from bot.commands.context import Context
from bot.replies import trade_outcome
from bot.replies.data_age import data_age
from bot.replies.pick_basis import basis, basis_data, units
from bot.replies.reply import Reply
from bot.snapshot.curves import curves_for, find_curve
from bot.snapshot.pick_values import pick_values
from bot.snapshot.player_names import league_names


def check(context: Context, give: str, get: str, partner: str | None, measure: Measure) -> Reply:
    """Answer /trade check: who gains from a trade of players, picks or FAAB."""
    only_picks = names_only_picks(give) and names_only_picks(get)
    # Picks need fresh data only for a known team: what it holds decides what "4th" means.
    if not only_picks or partner or context.find_my_team():
        context.refresh()
    names = Names(context.league.current, {}) if only_picks else names_in(context)
    out, back = (parse_package(text, context.league, names) for text in (give, get))
    if not any(side.players or side.faab for side in (out, back)):
        return _check_picks(context, out.picks, back.picks, partner, measure)
    if measure == "points":
        raise InputError("Raw points measure picks only. Leave out measure to trade the rest.")
    # The simulator is slow to import, and picks alone do not need it.
    from bot.commands.trade.players import check_players

    return check_players(context, out, back, partner)


def complete_give(context: Context, typed: str) -> list[str]:
    """Suggest players for the give option, the caller's own first."""
    team = context.find_my_team()
    return names_in(context).suggest(typed, team.id if team else None, own=True)


def complete_get(context: Context, typed: str) -> list[str]:
    """Suggest players for the get option, other teams' first."""
    team = context.find_my_team()
    return names_in(context).suggest(typed, team.id if team else None, own=False)


def names_in(context: Context) -> Names:
    """Index the names of the players who could be traded in the caller's league."""
    return league_names(context.snapshot)


def _check_picks(
    context: Context,
    out: Sequence[PickAsset],
    back: Sequence[PickAsset],
    partner: str | None,
    measure: Measure,
) -> Reply:
    league, team = context.league, context.find_my_team()
    if (other := find_partner(league, partner, team.id if team else None)) is not None:
        back, out = narrow_to_team(league, other, back, out)
    if team:
        out, back = narrow_to_team(league, team.id, out, back)
    check_distinct(out, back)
    drafts = {kind_of(league, pick.draft): pick.draft for pick in (*out, *back)}
    found = [find_curve(context.snapshot, drafts[kind], measure) for kind in sorted(drafts)]
    situation = Situation(league.current, {}, context.now)
    forbidden = [
        obstacle.text
        for trader in (team.id if team else None, other)
        for obstacle in why_illegal(situation, Move(trader, "trade", has_picks=True))
    ]
    picks = [*out, *back]
    if measure == "points":
        values = PickValues(curves_for(context.snapshot, picks, measure))
    else:
        values = pick_values(context.snapshot, picks)
    trade, outcome = weigh_picks(values, out, back), simulate_trade(values, out, back)

    facts, notes = [], [note for each in found if each.setback for note in basis(each)]
    if measure == "points":
        notes.insert(0, "Raw points flatter late picks, since free agents score too.")
    elif trade.degree != "even":
        mine, others = two_sides(
            league,
            Package(picks=tuple(out)),
            Package(picks=tuple(back)),
            team.id if team else None,
            other,
        )
        favoured = mine.team if trade.gap > 0 else others.team
        held = [] if favoured is None else picks_held(league, favoured)
        theirs = pick_values(context.snapshot, held)
        added = what_evens(trade, [pick_asset(theirs, pick) for pick in held])
        facts.append(trade_outcome.evening_line(trade, added))
    facts += trade_outcome.luck_lines(trade, outcome)
    facts += trade_outcome.what_if(
        [*_not_theirs(league, team, out, back), *dict.fromkeys(forbidden)]
    )
    details = [f"Value is {units(found[0].curve.history)}."]
    if any(values.weight(pick.draft) < 1 for pick in picks):
        details.append(f"Each later season counts {values.discount:.0%} of the one before.")
    return Reply(
        trade_outcome.verdict(trade),
        [trade_outcome.histogram(outcome)],
        facts,
        trade_outcome.value_tables(trade),
        notes=[*notes, data_age(context.snapshot)],
        title="Trade of picks",
        tone=trade_outcome.tone_of(trade),
        details=[*details, *(note for each in found if not each.setback for note in basis(each))],
        data={
            **trade_outcome.fairness_data(trade),
            **trade_outcome.outcome_data(outcome),
            "give": [pick.label for pick in out],
            "get": [pick.label for pick in back],
            **basis_data(found[0]),
        },
    )


def warm_up() -> None:
    """Load what a trade check needs, so that the first one is not slow."""
    import bot.commands.trade.players  # noqa: F401

    trade_outcome.histogram(TradeOutcome.of(np.array([-1, 1]), 0))
    NameIndex([]).nearest("")


def _not_theirs(
    league: League, team: Team | None, give: Sequence[PickAsset], get: Sequence[PickAsset]
) -> list[str]:
    """List why these picks are not the two sides' to trade."""
    used, kept, lacking, mine = (list[str]() for _ in range(4))
    for pick in dict.fromkeys((*give, *get)):
        held = held_by(league, pick.draft, team.id) if team else None
        made = next((each for each in pick.draft.picks if each.number == pick.number), None)
        if made:
            (kept if made.keeper else used).append(pick.label)
        elif team and pick.origin is not None:
            if holds(league, team.id, pick) != (pick in give):
                (lacking if pick in give else mine).append(pick.label)
        elif held is not None and pick in give and pick.number not in held:
            lacking.append(pick.label)
        elif held is not None and pick in get and pick.number in held:
            mine.append(pick.label)
    reasons = (
        ("you don't hold", lacking, "or"),
        ("you already hold", mine, "and"),
        ("keepers fill", kept, "and"),
        ("the draft has used", used, "and"),
    )
    return [f"{why} {listing(picks, joiner, most=3)}" for why, picks, joiner in reasons if picks]
