"""/trade: is this trade fair?"""

from collections.abc import Sequence

import numpy as np

from analytics.charts.outcomes import outcome_histogram
from analytics.league.history import League, Team
from analytics.picks.assets import PickAsset, check_distinct, held_by, narrow_to_team, parse_picks
from analytics.picks.drafts import kind_of, next_draft
from analytics.picks.worth import Measure
from analytics.trades.picks import TradeOutcome, simulate_trade
from analytics.words import chance, count, listing
from bot.commands.context import Context
from bot.commands.picks import basis, basis_data, units
from bot.commands.pictures import picture
from bot.jobs.fits import find_curve
from bot.reply import Image, Reply

# The gap between the chances of winning and losing below which a trade is a close call.
_CLOSE = 0.1


def check(context: Context, give: str, get: str, measure: Measure) -> Reply:
    team = context.find_my_team()
    if team and next_draft(context.league).order:
        # Who holds which pick decides what "4th" means.
        context.refresh()
    league = context.league
    out, back = parse_picks(give, league), parse_picks(get, league)
    if team:
        out, back = narrow_to_team(league, team.id, out, back)
    check_distinct(out, back)
    drafts = {kind_of(league, pick.draft): pick.draft for pick in (*out, *back)}
    found = {
        kind: find_curve(context.app, context.entry, draft, measure, context.progress)
        for kind, draft in sorted(drafts.items())
    }
    trade = simulate_trade(lambda draft: found[kind_of(league, draft)].curve, out, back)

    main = next(iter(found.values()))
    unit = units(main.curve.history)
    facts = [
        f"You give {_side(out, trade.given)}.",
        f"You get {_side(back, trade.got)}.",
        *_roster_spots(len(back) - len(out), trade, measure),
        f"On average you {_gain(trade)} {unit}.",
        *_what_ifs(league, team, out, back),
    ]
    notes = [note for each in found.values() for note in basis(each)]
    if measure == "points":
        notes.insert(0, "Raw points flatter late picks, since free agents score too.")
    headline = _verdict(trade)
    return Reply(
        headline,
        [_histogram(trade, headline, unit)],
        facts,
        notes=[*notes, context.data_age()],
        data={
            "win_probability": trade.win,
            "loss_probability": trade.loss,
            "tie_probability": round(trade.tie, 9),
            "expected_gain": round(trade.expected_gain, 2),
            "give": [pick.label for pick in out],
            "get": [pick.label for pick in back],
            **basis_data(main),
        },
    )


def warm_up() -> None:
    _histogram(TradeOutcome(np.array([-1, 1], np.float32), 0.5, 0.5, 0, (), (), 0), "", "")


def _verdict(trade: TradeOutcome) -> str:
    edge = trade.win - trade.loss
    # Often a little ahead but behind on average, or the reverse, is no clear verdict either.
    if abs(edge) < _CLOSE * (1 - trade.tie) or edge * trade.expected_gain < 0:
        verdict = "A close call"
    else:
        verdict = "This trade favours you" if edge > 0 else "This trade favours them"
    win, loss, tie = _chances(trade)
    rest = f", lose {loss} and tie {tie}" if tie else f" and lose {loss}"
    return f"{verdict}: you win {win} of the time{rest}."


def _chances(trade: TradeOutcome) -> tuple[str, str, str]:
    """Win, loss and tie, which add up as shown. A tie too rare to show is empty."""
    tie = 100 - round(100 * trade.win) - round(100 * trade.loss)
    return chance(trade.win), chance(trade.loss), f"{tie}%" if tie > 0 and trade.tie else ""


def _histogram(trade: TradeOutcome, headline: str, unit: str) -> Image:
    win, loss, tie = _chances(trade)
    return picture(
        "trade",
        f"Histogram of your gain in simulated seasons, coloured by who wins. {headline}",
        lambda: outcome_histogram(
            trade.margins,
            title=f"You win this trade {win} of the time",
            ahead=f"You win {win}",
            behind=f"They win {loss}",
            tied=f"Tie {tie}" if tie else "",
            x_label=f"Your gain in {unit}",
        ),
    )


def _side(picks: Sequence[PickAsset], worth: Sequence[float]) -> str:
    return f"{listing([pick.label for pick in picks])}, worth {count(round(sum(worth)), 'point')}"


def _gain(trade: TradeOutcome) -> str:
    size = abs(trade.expected_gain)
    return f"{'gain' if trade.expected_gain >= 0 else 'lose'} {size:.{int(size < 1.5)}f}"


def _roster_spots(extra: int, trade: TradeOutcome, measure: Measure) -> list[str]:
    if not extra or measure == "points":
        return []
    worth = f"worth {count(round(abs(trade.roster_gain)), 'point')}"
    if extra > 0:
        return [f"To make room you cut {count(extra, 'player')}, {worth}."]
    return [f"You fill the gap with {count(-extra, 'undrafted player')}, {worth}."]


def _what_ifs(
    league: League, team: Team | None, give: Sequence[PickAsset], get: Sequence[PickAsset]
) -> list[str]:
    """What keeps the trade from being made as it stands."""
    reasons = []
    for pick in (*give, *get):
        held = held_by(league, pick.draft, team.id) if team else None
        made = next((each for each in pick.draft.picks if each.number == pick.number), None)
        if made:
            reasons.append(f"{pick.label} is {'filled by a keeper' if made.keeper else 'used'}")
        elif held is not None and pick in give and pick.number not in held:
            reasons.append(f"you don't hold {pick.label}")
        elif held is not None and pick in get and pick.number in held:
            reasons.append(f"{pick.label} is yours already")
    return (
        [f"This is a what-if: {listing(list(dict.fromkeys(reasons)), most=3)}."] if reasons else []
    )
