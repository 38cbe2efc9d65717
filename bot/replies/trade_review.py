"""A neutral reading of a trade, which is stored and never changes."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from operator import attrgetter

from analytics.charts.names import chart_name
from analytics.charts.outcomes import outcome_histogram
from analytics.league.history import Team, Transaction
from analytics.trades.appraise import Gain, TradePricing, appraise, edge
from analytics.trades.completed import CompletedTrade, completed_trades
from analytics.trades.deal import TradeSide
from analytics.trades.picks import TradeOutcome
from analytics.words import count, listing
from bot.replies import trade_gains
from bot.replies.data_age import data_age
from bot.replies.packing import pack, unpack
from bot.replies.pictures import picture
from bot.replies.reply import Image, Reply, Table
from bot.replies.trade_outcome import chances, sure_gain
from bot.replies.trade_votes import with_vote
from bot.snapshot.imbalance import COMPARED, imbalances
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
    return judge(store, snapshot, trade.topic, replace(case, notes=notes))


def judge(store: Store, snapshot: Snapshot, topic: str, case: TradeCase) -> StoredVerdict:
    """Weigh a trade, rank it among the league's others, and store the verdict under `topic`."""
    found = appraise(case.pricing, case.valued, check=still_wanted(snapshot))
    gains = [replace(gain, side=side) for gain, side in zip(found, case.sides, strict=True)]
    others = [trade for trade in completed_trades(snapshot.league) if trade.topic != topic]
    reply = _reading(case, gains, imbalances(store, snapshot, others[-COMPARED:]))
    return _keep(store, snapshot, topic, case, reply, tuple(gain.total for gain in gains))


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


def _reading(case: TradeCase, gains: Sequence[Gain], gaps: Sequence[float]) -> Reply:
    """Word the review of a trade that could be weighed."""
    pricing, state = case.pricing, case.pricing.state
    names = dict(zip(gains, side_names(pricing, case.sides), strict=True))
    best, *_, worst = sorted(gains, key=lambda gain: -gain.total)
    outcome, gap = edge([best, worst], best), best.total - worst.total
    fate = trade_gains.shared_fate(gains, "The trade")
    opening = fate or ("A close call" if outcome.is_close else f"The trade favours {names[best]}")
    leader = names[best] if fate or outcome.is_close else "it"
    win, loss, tie = chances(outcome)
    result = f"{leader} gains more than {names[worst]} {win} of the time"
    if tie:
        result += f", and less {loss}"
    if outcome.is_certain:
        result = sure_gain(outcome, f"{leader} gains")
    headline = f"{opening}: {result}."
    tables = [
        Table(
            names[gain],
            [
                [f"Gets {trade_gains.contents(state, gain.side.gets)}"],
                *([[f"Cuts {trade_gains.cuts(state, gain)}"]] if gain.drops else []),
                trade_gains.gain_cells(pricing, gain),
            ],
        )
        for gain in gains
    ]
    drawn = dict(zip(gains, side_names(pricing, case.sides, chart_name), strict=True))
    wider = sum(other > gap for other in gaps)
    return Reply(
        headline,
        [] if outcome.is_certain else [_picture(outcome, drawn[best], drawn[worst], headline)],
        [_rank(gap, wider, len(gaps)), *trade_gains.faab_line(pricing, gains)],
        tables,
        [*case.notes, *trade_gains.horizon(pricing, gains), "Points are over a free agent's."],
        data={
            "teams": [
                trade_gains.gain_data(state, gain) | {"win_probability": edge(gains, gain).win}
                for gain in gains
            ],
            "gap": round(gap, 2),
            "trades_compared": len(gaps),
            "trades_more_uneven": wider,
        },
    )


def _rank(gap: float, wider: int, compared: int) -> str:
    """Say how uneven a trade is, among the league's others."""
    size = f"about {count(round(gap), 'point')}" if gap >= 1 else "under a point"
    if compared < _FEWEST_TO_RANK:
        return f"The gap is {size}. This league has too few other trades to rank it."
    others = f"Of this league's latest {compared} other trades"
    return f"The gap is {size}. {others}, {wider or 'none'} had a wider one."


def _picture(outcome: TradeOutcome, first: str, second: str, headline: str) -> Image:
    win, loss, tie = chances(outcome)
    return picture(
        "trade-review",
        f"Histogram of simulated seasons, coloured by who gains more. {headline}",
        lambda: outcome_histogram(
            outcome.margins * 2,
            title="Who gains more from this trade",
            ahead=f"{win} {first}",
            behind=f"{loss} {second}",
            tied=f"{tie} tie" if tie else "",
            x_label="The gap between their gains, in points",
        ),
    )
