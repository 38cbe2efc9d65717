"""/trade check: is this trade fair?"""

from collections.abc import Sequence

import numpy as np

from analytics.errors import InputError
from analytics.league.history import League, Team
from analytics.league.legal import Move, Situation, why_illegal
from analytics.league.names import NameIndex
from analytics.picks.assets import PickAsset, check_distinct, held_by, narrow_to_team
from analytics.picks.drafts import kind_of, next_draft
from analytics.picks.worth import Measure
from analytics.trades.picks import TradeOutcome, simulate_trade
from analytics.trades.text import Names, find_partner, names_only_picks, parse_package
from analytics.words import count, listing
from bot.commands.context import Context
from bot.replies.data_age import data_age
from bot.replies.pick_basis import basis, basis_data, units
from bot.replies.reply import Reply
from bot.replies.trade_outcome import histogram, outcome_data, verdict, what_if
from bot.snapshot.curves import curves_for, find_curve
from bot.snapshot.player_names import notability_of


def check(context: Context, give: str, get: str, partner: str | None, measure: Measure) -> Reply:
    """Answer /trade check: who gains from a trade of players, picks or FAAB."""
    only_picks = names_only_picks(give) and names_only_picks(get)
    # Picks need fresh data only once the order is drawn: who holds which decides what "4th" means.
    if not only_picks or ((partner or context.find_my_team()) and next_draft(context.league).order):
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
    return Names(context.league.current, context.nfl.players(), notability_of(context.snapshot))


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
    trade = simulate_trade(curves_for(context.snapshot, (*out, *back), measure), out, back)

    unit = units(found[0].curve.history)
    facts = [
        f"You give {_side(out, trade.given)}.",
        f"You get {_side(back, trade.got)}.",
        *_roster_spots(len(back) - len(out), trade, measure),
        f"On average you {_gain(trade)} {unit}.",
        *what_if([*_not_theirs(league, team, out, back), *dict.fromkeys(forbidden)]),
    ]
    notes = [note for each in found for note in basis(each)]
    if measure == "points":
        notes.insert(0, "Raw points flatter late picks, since free agents score too.")
    headline = verdict(trade)
    return Reply(
        headline,
        [histogram(trade, headline, f"Your gain in {unit}")],
        facts,
        notes=[*notes, data_age(context.snapshot)],
        data={
            **outcome_data(trade),
            "give": [pick.label for pick in out],
            "get": [pick.label for pick in back],
            **basis_data(found[0]),
        },
    )


def warm_up() -> None:
    """Load what a trade check needs, so that the first one is not slow."""
    import bot.commands.trade.players  # noqa: F401

    histogram(TradeOutcome.of(np.array([-1, 1]), 0), "", "")
    NameIndex([]).nearest("")


def _side(picks: Sequence[PickAsset], worth: Sequence[float]) -> str:
    return f"{listing([pick.label for pick in picks])}, worth {count(round(sum(worth)), 'point')}"


def _gain(trade: TradeOutcome) -> str:
    size = abs(trade.expected_gain)
    verb = "gain" if trade.expected_gain >= 0 else "lose"
    return f"{verb} {size:.1f}" if size < 1.5 else f"{verb} {size:.0f}"


def _roster_spots(extra: int, trade: TradeOutcome, measure: Measure) -> list[str]:
    if not extra or measure == "points":
        return []
    worth = f"worth {count(round(abs(trade.roster_gain)), 'point')}"
    if extra > 0:
        return [f"To make room you cut {count(extra, 'player')}, {worth}."]
    return [f"You fill the gap with {count(-extra, 'undrafted player')}, {worth}."]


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
