"""A neutral reading of a trade, which is stored and never changes."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from operator import attrgetter

from analytics.charts.names import chart_name
from analytics.charts.outcomes import outcome_histogram
from analytics.league.history import Team, Transaction
from analytics.trades.appraise import Gain, appraise
from analytics.trades.completed import CompletedTrade, completed_trades
from analytics.trades.deal import TradeSide
from analytics.trades.fairness import Fairness
from analytics.trades.picks import TradeOutcome
from analytics.trades.pricing import TradePricing
from analytics.words import listing
from bot.replies import trade_gains
from bot.replies.data_age import data_age
from bot.replies.packing import pack, unpack
from bot.replies.pictures import picture
from bot.replies.reply import Image, Reply
from bot.replies.trade_outcome import UNEVEN, chances, fairness_data, value_table
from bot.replies.trade_votes import with_vote
from bot.snapshot.imbalance import COMPARED, imbalances
from bot.snapshot.odds import season_stock
from bot.snapshot.past_trade import TradeCase, case_of
from bot.snapshot.season import still_wanted
from bot.snapshot.view import Snapshot
from storage.store.database import Store
from storage.store.verdicts import Details, StoredVerdict, find_verdict, keep_verdict

_FEWEST_TO_RANK = 5


def review_reply(snapshot: Snapshot, verdict: StoredVerdict) -> Reply:
    """Show a stored verdict, with the league's vote on it if there is one."""
    reply = replace(unpack(verdict.body), data=verdict.details.data)
    if snapshot.league.world == "demo":
        reply = replace(reply, notes=[*reply.notes, data_age(snapshot)])
    return with_vote(snapshot, verdict, reply)


def judge_completed(store: Store, snapshot: Snapshot, trade: CompletedTrade) -> StoredVerdict:
    """Find the stored verdict on a completed trade, or reach one and store it."""
    found = find_verdict(store, snapshot.entry.id, trade.topic)
    if found and found.details.gains:
        return found
    case, day = case_of(snapshot, trade), f"{trade.move.time.day} {trade.move.time:%B %Y}"
    if case.obstacle:
        return _keep(store, snapshot, trade.topic, case, _refusal(case, trade.move))
    notes = [f"Traded on {day}, and judged by the rosters and knowledge of then.", *case.notes]
    return judge(store, snapshot, trade.topic, replace(case, notes=notes), completed=True)


def judge(
    store: Store, snapshot: Snapshot, topic: str, case: TradeCase, *, completed: bool = False
) -> StoredVerdict:
    """Weigh a trade, rank it among the league's others, and store the verdict under `topic`."""
    # A completed trade is played from the rosters of its day, of which no stock is kept.
    find_stock = None if completed else partial(season_stock, snapshot)
    gains = appraise(case.pricing, case.sides, still_wanted(snapshot), find_stock)
    if completed:
        # Whom a team might have cut is a guess, and the platform has said whom it did.
        gains = [replace(gain, drops=gain.side.cuts) for gain in gains]
    trades = {gain: case.pricing.fairness(gain.side) for gain in gains}
    others = [trade for trade in completed_trades(snapshot.league) if trade.topic != topic]
    reply = _reading(case, trades, imbalances(store, snapshot, others[-COMPARED:]), completed)
    return _keep(store, snapshot, topic, case, reply, tuple(t.gap for t in trades.values()))


def _keep(
    store: Store,
    snapshot: Snapshot,
    topic: str,
    case: TradeCase,
    reply: Reply,
    gains: tuple[float, ...] = (),
) -> StoredVerdict:
    teams, free_agents = tuple(side.team for side in case.sides), case.pricing.state.stand_ins
    details = Details(
        year=case.year,
        week=case.week,
        teams=teams,
        gains=gains,
        free_agents=free_agents,
        data=dict(reply.data),
    )
    return keep_verdict(store, snapshot.entry.id, topic, details, pack(reply))


def _refusal(case: TradeCase, move: Transaction) -> Reply:
    """Say why a trade cannot be weighed, and what each side got."""
    paid, facts = {each.receiver for each in move.faab if not each.amount}, []
    for name, side in zip(side_names(case.pricing, case.sides), case.sides, strict=True):
        gets = trade_gains.labels(case.pricing.state, side.gets)
        if side.team in paid:
            gets.append("some FAAB")
        facts.append(f"{name} gets {listing(gets) or 'nothing'}.")
    return Reply(f"I can't weigh this trade: {case.obstacle}.", facts=facts)


def side_names(
    pricing: TradePricing,
    sides: Sequence[TradeSide],
    name: Callable[[Team], str] = attrgetter("name"),
) -> list[str]:
    """Name each side's team, or number the side if its team is not known."""
    return [
        f"Side {number}" if side.team is None else name(pricing.state.season.team(side.team))
        for number, side in enumerate(sides, 1)
    ]


def _reading(
    case: TradeCase, trades: Mapping[Gain, Fairness], others: Sequence[float], completed: bool
) -> Reply:
    """Word the review of a trade that could be weighed."""
    pricing, state, gains = case.pricing, case.pricing.state, list(trades)
    names = dict(zip(gains, side_names(pricing, case.sides), strict=True))
    drawn = dict(zip(gains, side_names(pricing, case.sides, chart_name), strict=True))
    outcomes = {gain: pricing.outcome(trade) for gain, trade in trades.items()}
    best = max(gains, key=lambda gain: trades[gain].gap)
    rest = [gain for gain in gains if gain is not best]
    trade, outcome = trades[best], outcomes[best]
    # Among three teams, the most uneven part need not be the winner's.
    widest = max(trades.values(), key=lambda each: each.imbalance)

    sums = f"gets {trade.got:,.0f} in value and gives {trade.given:,.0f}"
    headline = f"An even trade: {names[best]} {sums}."
    if widest.degree != "even":
        headline = f"{UNEVEN[widest.degree]} in favour of {names[best]}, which {sums}."
    facts, images = [], []
    if not outcome.is_certain:
        losers = names[rest[0]] if len(rest) == 1 else "the others"
        facts.append(f"With luck, it goes to {losers} in {chances(outcome)[1]} of seasons.")
        behind = drawn[rest[0]] if len(rest) == 1 else "The others"
        images.append(_picture(outcome, drawn[best], behind, headline))
    wider = sum(other > widest.imbalance for other in others)
    if len(others) >= _FEWEST_TO_RANK:
        were = f"{wider or 'none'} {'was' if wider < 2 else 'were'}"
        facts.append(f"Of this league's latest {len(others)} other trades, {were} more uneven.")
    verb = "cut" if completed else "would cut"
    facts += [f"{names[g]} {verb} {trade_gains.cuts(state, g)}." for g in gains if g.drops]
    name = partial(trade_gains.player_label, state)
    tables = [
        replace(value_table("Gets", trades[g].gets, trades[g].got, name), title=names[g])
        for g in gains
    ]
    return Reply(
        headline,
        images,
        facts,
        [*tables, *trade_gains.fit_list(state, [(names[gain], gain) for gain in gains])],
        [*case.notes, *trade_gains.value_warnings(pricing, gains)],
        title="Trade review",
        tone="even" if widest.degree == "even" else "info",
        details=trade_gains.value_details(pricing, gains),
        data={
            "verdict": widest.degree,
            "favours": None if widest.degree == "even" else best.side.team,
            "teams": [
                trade_gains.gain_data(state, gain)
                | {
                    "win_probability": outcomes[gain].win,
                    "assets": fairness_data(trades[gain], state.plain_name)["assets"],
                }
                for gain in gains
            ],
            "gap": trade.gap,
            "trades_compared": len(others),
            "trades_more_uneven": wider,
        },
    )


def _picture(outcome: TradeOutcome, first: str, second: str, headline: str) -> Image:
    win, loss, tie = chances(outcome)
    return picture(
        "trade-review",
        f"Histogram of simulated seasons, coloured by who gains more. {headline}",
        outcome_histogram,
        outcome.margins,
        title="Who gains more from this trade",
        ahead=f"{win} {first}",
        behind=f"{loss} {second}",
        tied=f"{tie} tie" if tie else "",
        x_label="The gap in value, as it turns out",
    )
