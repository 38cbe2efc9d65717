"""/trade find: trades that help both sides."""

from collections.abc import Sequence

from analytics.charts import look
from analytics.charts.names import chart_name
from analytics.charts.ranking import Bar, ranking_chart
from analytics.errors import InputError
from analytics.league.legal import Move, Situation, why_illegal
from analytics.league.names import position_code
from analytics.league.team_names import find_team
from analytics.season.certainty import decided
from analytics.trades.appraise import Gain, TradePricing
from analytics.trades.horizon import season_ahead
from analytics.trades.search import find_trades
from analytics.words import count, listing, signed
from bot.commands.context import Context
from bot.commands.trade.players import data_notes, reserve_first, set_aside
from bot.replies.pictures import picture
from bot.replies.reply import Image, Reply, Table
from bot.replies.trade_gains import contents, cuts, gain_cells, gain_data, horizon
from bot.snapshot.season import still_wanted
from bot.snapshot.trade_inputs import present_pricing

# A change in odds that shows in whole percentages.
_VISIBLE = 0.01


def find(context: Context, partner: str | None = None, position: str | None = None) -> Reply:
    """Answer /trade find: trades that help both the caller's team and another."""
    context.refresh()
    season, team = context.league.current, context.my_team()
    named = find_team(season.teams, partner) if partner else None
    if named and named.id == team.id:
        raise InputError("That is your own team. Name another as partner, or leave it out.")
    situation = Situation(season, context.nfl.players(), context.now)
    for trader in filter(None, (team, named)):
        for obstacle in why_illegal(situation, Move(trader.id, "trade")):
            if obstacle.kind == "closed":
                return Reply(obstacle.sentence, data={"trades": []})
    if not season_ahead(season)[1]:
        return _no_search(context, "There are no rosters to improve until the next draft is done.")
    pricing = present_pricing(context.snapshot)
    state, wanted = pricing.state, position_code(position) if position else None
    if wanted and wanted not in state.stand_ins:
        raise InputError(
            f"This league starts no {wanted}. Try {listing([*state.stand_ins], 'or')}."
        )
    # A team that is out has nothing to gain from this season alone.
    alive = decided(state.standings).title
    if alive[state.index[team.id]] is False and not pricing.later:
        reason = "You are out of the title race, so a trade could only help the other team."
        return _no_search(context, reason)
    partners = [
        other.id
        for other, chance in zip(state.season.teams, alive, strict=True)
        if other.id != team.id and (pricing.later or chance is not False)
    ]
    if named:
        partners = [named.id]
    trades = find_trades(pricing, team.id, partners, wanted, check=still_wanted(context.snapshot))
    data = {"trades": [{"teams": [gain_data(state, gain) for gain in pair]} for pair in trades]}
    if not trades:
        scope = (f" with {named.name}" if named else "") + (f" at {wanted}" if wanted else "")
        return Reply(
            f"I found no trade{scope} that helps both sides.",
            facts=["I tried up to two players a side."],
            notes=data_notes(context, pricing),
            data=data,
        )
    best, theirs = trades[0]
    alone = ["Each stands alone."] if len(trades) > 1 else []
    return Reply(
        f"Offer {contents(state, best.side.gives)} to {_name(pricing, theirs)} for"
        f" {contents(state, best.side.gets)}: {_benefit(best, state.standings.prize)}.",
        [_picture(pricing, trades)],
        facts=reserve_first(pricing, team.id),
        tables=[_table(pricing, number, *pair) for number, pair in enumerate(trades, 1)],
        notes=[*alone, *horizon(pricing, trades[0]), *data_notes(context, pricing)],
        data=data,
    )


def _no_search(context: Context, reason: str) -> Reply:
    hint = f"{context.spell('trade check')} still weighs any trade."
    return Reply(reason, facts=[hint], data={"trades": []})


def _benefit(gain: Gain, prize: str) -> str:
    """Word a gain in the terms that a manager cares most about, where it is beyond doubt."""
    for name, change in (("title", gain.title), (prize, gain.playoffs)):
        if change and change.gain >= max(_VISIBLE, 3 * change.error):
            return f"your {name} odds go from {change.before} to {change.after}"
    if gain.later > gain.now:
        return f"you gain about {count(round(gain.later), 'point')} in later seasons"
    return f"you gain about {count(round(gain.now), 'point')} this season"


def _name(pricing: TradePricing, gain: Gain) -> str:
    return pricing.state.season.team(gain.side.team or 0).name


def _table(pricing: TradePricing, number: int, mine: Gain, theirs: Gain) -> Table:
    state = pricing.state
    both = (("You", mine), ("They", theirs))
    rows = [
        [f"You give {contents(state, mine.side.gives)}"],
        [f"You get {contents(state, mine.side.gets)}"],
        *([f"{who} cut {cuts(state, gain)}"] for who, gain in both if gain.drops),
        *([f"{who} {aside}"] for who, gain in both if (aside := set_aside(pricing, gain.side))),
        *([who, *gain_cells(pricing, gain)] for who, gain in both),
    ]
    return Table(f"{number}. With {_name(pricing, theirs)}", rows)


def _picture(pricing: TradePricing, trades: Sequence[tuple[Gain, Gain]]) -> Image:
    bars = [
        Bar(name, gain.total, signed(gain.total), colour)
        for number, (mine, theirs) in enumerate(trades, 1)
        for name, gain, colour in (
            (f"{number}. You", mine, look.BLUE),
            (chart_name(pricing.state.season.team(theirs.side.team or 0)), theirs, look.ORANGE),
        )
    ]
    title = "Points that each side gains"
    alt = f"{title}. " + "; ".join(f"{bar.name} {bar.text}" for bar in bars)
    return picture("trades", alt, lambda: ranking_chart(title, bars))
