"""How uneven the league's latest trades were, which a review ranks a trade among."""

from bisect import bisect
from collections.abc import Sequence

from analytics.seeds import fingerprint
from analytics.trades.appraise import rough_totals
from bot.app import App
from bot.commands.context import Caller, Context
from bot.commands.trade.completed import PastTrade, past_trades
from bot.commands.trade.then import Archive
from bot.runtime.runner import Job, Progress
from bot.snapshot.keepers import confirmed_rules
from storage.store.leagues import LeagueEntry, league_by_id
from storage.store.verdicts import gaps_of, save_gap

_COMPARED = 50


def latest_gaps(archive: Archive, without: PastTrade | None) -> list[float]:
    """In points, between each trade's best-off and worst-off side."""
    trades = past_trades(archive.context.league)
    others = [trade for trade in trades if not without or trade.topic != without.topic]
    return _weigh(archive, others[-_COMPARED:])


def start_weighing(app: App, entry: LeagueEntry) -> Job[None]:
    """For the running bot, queued behind the league's fits so that no review has to wait."""

    def work(progress: Progress) -> None:
        def give_way(step: str, done: float | None = None, /) -> None:
            app.askers.give_way()
            progress(step, done)

        if latest := league_by_id(app.store, entry.id):
            context = Context(app, Caller(latest.server, "", ""), give_way)
            context.entry = latest
            _weigh(Archive(context), past_trades(context.league)[-_COMPARED - 1 :])

    return app.jobs.start("fit", ("trade gaps", entry.id), work)


def _weigh(archive: Archive, trades: Sequence[PastTrade]) -> list[float]:
    """Each is worked out once, and stored. Those that cannot be weighed are left out."""
    context = archive.context
    known, topics = gaps_of(context.store, context.entry.id), _topics(context, trades)
    for done, (trade, topic) in enumerate(zip(trades, topics, strict=True)):
        if topic not in known:
            context.progress("Weighing the league's past trades", done / len(trades))
            setting, gap = archive.setting(trade, may_be_live=False), None
            if not setting.obstacle:
                totals = rough_totals(setting.market, setting.valued)
                gap = max(totals) - min(totals)
            known[topic] = gap
            save_gap(context.store, context.entry.id, topic, gap)
    return [gap for topic in topics if (gap := known[topic]) is not None]


def _topics(context: Context, trades: Sequence[PastTrade]) -> list[str]:
    """What their gaps are stored under. Keeper rules, and data that came late, make new ones."""
    rules, nfl = confirmed_rules(context.snapshot), context.nfl
    held = sorted([*nfl.fetched("stats"), *nfl.fetched("projections")])
    return [
        f"{trade.topic} {fingerprint(rules, held[: bisect(held, when)])}"
        for trade in trades
        for when in [(trade.season.year, trade.move.week)]
    ]
