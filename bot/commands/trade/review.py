"""/trade review: a neutral reading of a trade, which is stored and never changes."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from operator import attrgetter

from analytics.charts.names import chart_name
from analytics.charts.outcomes import outcome_histogram
from analytics.errors import InputError
from analytics.league.history import Team, Transaction
from analytics.league.team_names import find_team
from analytics.seeds import fingerprint
from analytics.trades.appraise import Gain, Market, appraise, edge
from analytics.trades.deal import Side
from analytics.trades.picks import TradeOutcome
from analytics.trades.text import parse_package
from analytics.words import count, listing
from bot.commands.context import Context
from bot.commands.trade import gains as trade_gains
from bot.commands.trade import votes as trade_votes
from bot.commands.trade.check import names_in
from bot.commands.trade.completed import PastTrade, find_trade
from bot.commands.trade.gaps import latest_gaps
from bot.commands.trade.players import require_a_team, shared_fate, typed_sides, what_ifs
from bot.commands.trade.then import Archive, Setting
from bot.commands.trade.words import chances, sure_gain
from bot.replies.data_age import data_age
from bot.replies.packing import pack, unpack
from bot.replies.pictures import picture
from bot.replies.reply import Image, Reply, Table
from bot.snapshot.season import still_wanted
from bot.snapshot.trade_inputs import present_market, season_ahead
from storage.store.verdicts import Details, Verdict, find_verdict, keep_verdict

_FEWEST_TO_RANK = 5
_NAME_THEM = "Name both teams, as proposer and partner."


def review(
    context: Context,
    trade: str | None,
    give: str | None,
    get: str | None,
    proposer: str | None,
    partner: str | None,
    vote: bool,
) -> Reply:
    if vote and not context.caller.is_admin:
        raise InputError("Only the commissioner can open a vote. Leave out vote to see the review.")
    if any((give, get, proposer, partner)) and (trade or not (give and get)):
        raise InputError("Choose a completed trade, or type a proposed one with both give and get.")
    context.refresh()
    if give and get:
        verdict = _on_proposal(context, give, get, proposer, partner, needs_teams=vote)
    else:
        verdict = _on_completed(context, find_trade(context, trade))
    if vote:
        trade_votes.open_vote(context, verdict)
    return _reply(context, verdict)


def review_post(context: Context, transaction: Transaction) -> Reply:
    """The same for whoever asks, and for nobody."""
    seasons = context.league.seasons[::-1]
    made_in = (s for s in seasons if any(move.id == transaction.id for move in s.transactions))
    return _reply(
        context, _on_completed(context, PastTrade(next(made_in, seasons[0]), transaction))
    )


def _reply(context: Context, verdict: Verdict) -> Reply:
    reply = replace(unpack(verdict.body), data=verdict.details.data)
    if context.league.world == "demo":
        reply = replace(reply, notes=[*reply.notes, data_age(context.snapshot)])
    return trade_votes.with_vote(context, verdict, reply)


def _on_completed(context: Context, trade: PastTrade) -> Verdict:
    found = find_verdict(context.store, context.entry.id, trade.topic)
    if found and found.details.gains:
        return found
    archive = Archive(context)
    setting = archive.setting(trade)
    day = f"{trade.move.time.day} {trade.move.time:%B %Y}"
    notes = [f"Traded on {day}, and judged by the rosters and knowledge of then.", *setting.notes]
    return _judge(context, trade.topic, archive, replace(setting, notes=notes), trade)


def _on_proposal(
    context: Context, give: str, get: str, first: str | None, second: str | None, needs_teams: bool
) -> Verdict:
    """Who asks plays no part. The verdict stands for the week, whichever way round it is typed."""
    league, names = context.league, names_in(context)
    out, back = (parse_package(text, league, names) for text in (give, get))
    proposer = find_team(league.current.teams, first).id if first else None
    typed = typed_sides(context, out, back, proposer, second)
    if needs_teams and any(side.team is None for side in typed):
        raise InputError(f"For a vote I must know who is trading. {_NAME_THEM}")
    sides = sorted(typed, key=_identity)
    season, plays = season_ahead(league.current)
    week = season.last_scored_week + 1
    topic = f"proposed {fingerprint(season.year, week, plays, [*map(_identity, sides)])}"
    if found := find_verdict(context.store, context.entry.id, topic):
        return found
    archive = Archive(context)
    market = present_market(context.snapshot, archive.curves)
    require_a_team(market, sides, _NAME_THEM)
    notes = [
        f"A proposal, judged on {context.now.day} {context.now:%B %Y}.",
        *what_ifs(league, market, sides, _names(market, sides)),
    ]
    return _judge(context, topic, archive, Setting(market, week, sides, sides, notes, ""), None)


def _identity(side: Side) -> tuple[object, ...]:
    gives = side.gives
    picks = sorted(pick.label for pick in gives.picks)
    return side.team is None, side.team or 0, sorted(gives.players), picks, gives.faab


def _names(
    market: Market, sides: Sequence[Side], name: Callable[[Team], str] = attrgetter("name")
) -> list[str]:
    return [
        f"Side {number}" if side.team is None else name(market.state.season.team(side.team))
        for number, side in enumerate(sides, 1)
    ]


def _judge(
    context: Context, topic: str, archive: Archive, setting: Setting, trade: PastTrade | None
) -> Verdict:
    market, sides = setting.market, setting.sides
    gains = []
    if setting.obstacle:
        pairs = zip(_names(market, sides), sides, strict=True)
        paid = {each.receiver for each in trade.move.faab if not each.amount} if trade else set()
        facts = []
        for name, side in pairs:
            gets = trade_gains.labels(market.state, side.gets)
            if side.team in paid:
                gets.append("some FAAB")
            facts.append(f"{name} gets {listing(gets) or 'nothing'}.")
        reply = Reply(f"I can't weigh this trade: {setting.obstacle}.", facts=facts)
    else:
        found = appraise(market, setting.valued, check=still_wanted(context.snapshot))
        gains = [replace(gain, side=side) for gain, side in zip(found, sides, strict=True)]
        reply = _reading(setting, gains, latest_gaps(archive, without=trade))
    details = Details(
        year=(trade.season if trade else context.league.current).year,
        week=setting.week,
        teams=tuple(side.team for side in sides),
        gains=tuple(gain.total for gain in gains),
        free_agents=market.state.stand_ins,
        data=dict(reply.data),
    )
    return keep_verdict(context.store, context.entry.id, topic, details, pack(reply))


def _reading(setting: Setting, gains: Sequence[Gain], gaps: Sequence[float]) -> Reply:
    market, state = setting.market, setting.market.state
    names = dict(zip(gains, _names(market, setting.sides), strict=True))
    best, *_, worst = sorted(gains, key=lambda gain: -gain.total)
    outcome, gap = edge([best, worst], best), best.total - worst.total
    fate = shared_fate(gains, "The trade")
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
                trade_gains.gain_cells(market, gain),
            ],
        )
        for gain in gains
    ]
    drawn = dict(zip(gains, _names(market, setting.sides, chart_name), strict=True))
    wider = sum(other > gap for other in gaps)
    return Reply(
        headline,
        [] if outcome.is_certain else [_picture(outcome, drawn[best], drawn[worst], headline)],
        [_rank(gap, wider, len(gaps)), *trade_gains.faab_line(market, gains)],
        tables,
        [*setting.notes, *trade_gains.horizon(market, gains), "Points are over a free agent's."],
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
