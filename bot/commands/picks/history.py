"""/picks history."""

from collections.abc import Sequence
from statistics import fmean

from analytics.charts.drafters import drafters_chart
from analytics.errors import InputError
from analytics.picks.curve import Curve
from analytics.picks.drafts import next_draft, require_picks
from analytics.picks.managers import DrafterStandings, JudgedPick, judge_picks, standings
from analytics.picks.past_trades import PickTrade, TradingUp, trading_up
from analytics.seeds import generator_for
from analytics.words import chance, count, listing, signed, signed_points
from bot.commands.context import Context
from bot.replies.data_age import data_age
from bot.replies.pick_basis import basis_data, small_print_on, units
from bot.replies.pictures import picture
from bot.replies.reply import NextQuestion, Reply, Table
from bot.snapshot.curves import find_curve
from bot.snapshot.shared import once_per_revision
from bot.snapshot.view import Snapshot

# Gaps that luck opens more often than this are called luck.
_NOISE = 0.05
_TRADES_SHOWN = 3


def history(context: Context) -> Reply:
    """Answer /picks history: who has drafted best, and whether trading up has paid."""
    return _reply(context.snapshot)


def prepare(snapshot: Snapshot) -> None:
    """Judge the league's past picks, and draw its drafters."""
    _reply(snapshot)


@once_per_revision
def _judged(snapshot: Snapshot, curve: Curve) -> tuple[list[JudgedPick], DrafterStandings]:
    picks = judge_picks(snapshot.league, curve)
    return picks, standings(snapshot.league, picks, generator_for("drafters", len(picks)))


def _reply(snapshot: Snapshot) -> Reply:
    league = snapshot.league
    found = find_curve(snapshot, require_picks(next_draft(league)))
    picks, table = _judged(snapshot, found.curve)
    if not table.records:
        raise InputError(
            "No season has finished after a draft by these managers, so there is no history yet."
            f" {snapshot.spell('picks curve')} shows what picks are usually worth."
        )
    trades = trading_up(league, found.curve, picks)
    headline, luck = _verdict(table)
    steal = max(picks, key=lambda pick: pick.worth - pick.expected)
    biggest = sorted(trades.trades, key=lambda trade: -abs(trade.gain))[:_TRADES_SHOWN]
    notes, details = small_print_on(found, data_age(snapshot))
    details += [f"Par is what a pick usually brings, in {units(found.curve.history)}.", luck]
    details += _traded_picks([pick for pick in picks if pick.traded])
    if trades.left_out:
        details.append(
            f"Trading up leaves out {count(trades.left_out, 'trade')} with players or"
            " money in it, or with a pick that went on a keeper or has no result yet."
        )
    years = found.curve.history.years
    blind = [str(s.year) for s in league.seasons if "transactions" in s.missing and s.year in years]
    if blind:
        notes.insert(0, f"I have no trades of {listing(blind)}.")
    drafters = [[each.team.name, str(each.drafts), signed(each.raw)] for each in table.records]
    tables = [
        Table("Points a draft over par", drafters, ["Team", "Drafts", "Pts"]),
        Table("Biggest pick trades", [_row(trade) for trade in biggest]),
    ]
    return Reply(
        headline,
        [
            picture(
                "pick-history",
                f"Each team's drafts against par. {headline}",
                drafters_chart,
                table.records,
            )
        ],
        [
            *_short_record(table),
            f"Best pick: {steal.name or 'the player'} at pick {steal.number} in {steal.season},"
            f" {steal.worth - steal.expected:.0f} points over par.",
            *_trading_up(trades),
        ],
        [table for table in tables if table.rows],
        notes,
        title="Draft history",
        tone="info",
        details=details,
        questions=[NextQuestion("What picks are worth", "picks curve")],
        data={**basis_data(found), **_data(table, trades)},
    )


def _verdict(table: DrafterStandings) -> tuple[str, str]:
    leader = table.records[0]
    lead = f"{leader.team.name} has drafted best, {signed(leader.raw)} points a draft over par"
    often = f"Luck alone puts managers this far apart {chance(table.luck_chance)} of the time."
    if table.luck_chance > _NOISE:
        return f"{lead}, but that could well be luck.", often
    return (
        f"{lead}, of which about {signed(leader.estimate)} may be skill.",
        f"{often} The real edge is likely between {signed(leader.low)} and {signed(leader.high)}.",
    )


def _short_record(table: DrafterStandings) -> list[str]:
    """Name a team with a higher figure than the leader's, but from fewer drafts."""
    leader, highest = table.records[0], max(table.records, key=lambda record: record.raw)
    if highest.drafts >= leader.drafts:
        return []
    return [
        f"{highest.team.name} is at {signed(highest.raw)}, but from"
        f" {count(highest.drafts, 'draft')} against {leader.team.name}'s {leader.drafts}."
    ]


def _traded_picks(picks: Sequence[JudgedPick]) -> list[str]:
    if not picks:
        return []
    worth, expected = fmean(p.worth for p in picks), fmean(p.expected for p in picks)
    best = max(picks, key=lambda pick: pick.worth)
    return [
        f"{count(len(picks), 'pick')} changed hands and brought {worth:.0f} points on average,"
        f" against a par of {expected:.0f}. The best became {best.name or 'a player'} in"
        f" {best.season}."
    ]


def _trading_up(trades: TradingUp) -> list[str]:
    if not trades.trades:
        return ["No trade of picks for picks has a result, so I can't say if trading up pays."]
    if abs(trades.gain) <= trades.margin:
        verdict = "Too close to say if trading up has paid"
    else:
        verdict = f"Trading up has {'paid' if trades.gain > 0 else 'not paid'}"
    won = sum(trade.gain > 0 for trade in trades.trades)
    return [
        f"{verdict}: {signed_points(trades.gain)} a trade, give or take {trades.margin:.0f}. The"
        f" side that moved up won {won} of {count(len(trades.trades), 'trade')}, and par"
        f" for it was {signed(trades.expected_gain)}."
    ]


def _row(trade: PickTrade) -> tuple[str, ...]:
    def side(picks: Sequence[JudgedPick]) -> str:
        labels = [f"{pick.season} #{pick.number} {pick.name}".strip() for pick in picks]
        return listing(labels, most=2 if len(picks) < 3 else 1)

    return (
        trade.up.name,
        f"got {side(trade.got)} for {side(trade.gave)}",
        signed_points(trade.gain),
    )


def _data(table: DrafterStandings, trades: TradingUp) -> dict[str, object]:
    summary = None
    if trades.trades:
        summary = {k: round(getattr(trades, k), 2) for k in ("gain", "margin", "expected_gain")}
    return {
        "luck_chance": table.luck_chance,
        "managers": [
            {"id": r.team.id, "name": r.team.name, "drafts": r.drafts}
            | {key: round(getattr(r, key), 2) for key in ("raw", "estimate", "low", "high")}
            for r in table.records
        ],
        "trades": [
            {
                "season": trade.year,
                "up": trade.up.id,
                "down": trade.down.id,
                "got": [[pick.season, pick.number] for pick in trade.got],
                "gave": [[pick.season, pick.number] for pick in trade.gave],
                "gain": round(trade.gain, 2),
                "expected_gain": round(trade.expected_gain, 2),
            }
            for trade in trades.trades
        ],
        "trading_up": summary,
    }
