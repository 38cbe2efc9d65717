"""Lineups against a simulated field: choosing them, and telling the asker how they stand."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from analytics.dfs.arena import Arena, Method, Verdict, usual_overlap
from analytics.dfs.contest import MOST_ENTRIES, PRESETS, Contest, Kind
from analytics.dfs.crowd import shipped_crowd
from analytics.dfs.market import Market
from analytics.dfs.play import Portfolio
from analytics.dfs.slate import Lineup, Slate, SlatePlayer, Wishes
from analytics.dfs.solver import Picker
from analytics.errors import InputError
from analytics.players.model import shipped_model
from analytics.seeds import fingerprint, generator_for
from analytics.words import chance, count, dollars
from bot.commands.context import Context
from bot.commands.dfs.market import build_market
from bot.commands.dfs.pool import Pool
from bot.commands.dfs.slates import Chosen
from bot.commands.dfs.verdict import basis_facts, verdict_picture
from bot.jobs.ownership import server_crowd
from bot.reply import File, Reply, Table

_MOST_USED = 6


class Opposition:
    def __init__(
        self,
        context: Context,
        chosen: Chosen,
        pool: Pool,
        contest: Contest,
        entries: int,
        ownership: File | None,
    ) -> None:
        if entries > MOST_ENTRIES:
            raise InputError(
                f"I play at most {MOST_ENTRIES} entries against a field, the most that the sites"
                f" allow in a contest, and that is {entries:,}. Ask for fewer, or split the file."
            )
        context.progress("Forecasting ownership")
        self._context, self._chosen, self._pool = context, chosen, pool
        market = build_market(context, chosen, pool, ownership)
        crowd = server_crowd(context.store, context.caller.server)
        self._arena = Arena(market, contest, entries, crowd, shipped_model())
        self._seed = fingerprint(market.points, self._arena.owned.round(6), contest, entries)

    def with_usual_overlap(self, wishes: Wishes, wanted: int) -> Wishes:
        """Locked players use up the usual limit, so it leaves room beside them."""
        size = self._chosen.slate.format.size
        usual = usual_overlap(size)
        if wishes.overlap is not None or usual is None or wanted == 1 or self._pool.started:
            return wishes
        overlap = max(usual, min(len(wishes.locked) + 3, size - 1))
        self._pool.notes.append(
            f"No two lineups share more than {overlap} players; overlap sets that."
        )
        return replace(wishes, overlap=overlap)

    def picker(self, goal: str | None, method: Method | None) -> Picker:
        context = self._context
        is_flat = goal == "double-up" or (goal is None and self._arena.contest.is_flat)
        aim: Kind = "double-up" if is_flat else "tournament"
        # Members who ask the same must not all be sent to the same few lineups.
        who = () if is_flat else (context.caller.server, context.caller.member)
        return self._arena.picker(
            aim,
            generator_for(self._seed, "choosing", *who),
            method,
            lambda done: context.progress("Simulating the field", done),
        )

    def judged(self, reply: Reply, lineups: Sequence[Lineup], terms: str) -> Reply:
        """The reply about these lineups, now led by how they fare in fresh simulations."""
        context, arena, slate = self._context, self._arena, self._chosen.slate
        verdict = arena.judge(
            lineups,
            # Nothing that the asker supplied may move the chance, even by way of the seed.
            generator_for(arena.market.public.points, arena.contest, "judging"),
            lambda done: context.progress("Playing fresh contests", done),
        )
        outcomes, contest = verdict.outcomes, arena.contest
        cash, usual = chance(verdict.cash_chance), chance(contest.cash_chance)
        whose = f"Your {slate.format.site} lineup has"
        if len(lineups) > 1:
            whose = f"Your {len(lineups)} {slate.format.site} lineups each have, on average,"
        uses = Counter(index for lineup in lineups for index in lineup).most_common()
        return replace(
            reply,
            headline=f"{whose} about {_a(cash)} chance to cash; the usual entry has {usual}.",
            images=[verdict_picture(verdict)],
            facts=[
                *self._money(verdict),
                *basis_facts(verdict, arena.market, lineups),
                *reply.facts,
            ],
            tables=[reply.tables[0], self._exposure(uses, len(lineups))],
            notes=[
                terms,
                f"From {len(outcomes.prizes):,} simulations. They are no forecast of profit:"
                " most entrants lose money.",
                *reply.notes,
            ],
            data={
                **reply.data,
                "contest": {"field": contest.size, "fee": contest.fee, "paid": contest.paid},
                "rake": round(contest.rake, 4),
                "cash_probability": round(verdict.cash_chance, 4),
                "loss_probability": round(outcomes.loss_chance, 4),
                "exposure": [
                    {
                        "id": slate.players[index].id,
                        "name": slate.players[index].name,
                        "yours": round(used / len(lineups), 4),
                        "field": round(float(arena.owned[index]), 4),
                    }
                    for index, used in uses
                ],
            },
        )

    def _money(self, verdict: Verdict) -> list[str]:
        outcomes, rake = verdict.outcomes, self._arena.contest.rake
        facts = []
        if outcomes.fee:
            stake = dollars(outcomes.entries * outcomes.fee)
            site = f"keeps {rake:.0%} of" if rake >= 0 else f"adds {-rake:.0%} to"
            facts.append(
                f"You stake {stake}, with {_a(chance(outcomes.loss_chance))} chance of losing"
                f" money. The site {site} all fees."
            )
        contests = {entry.details[1:] for entry in self._chosen.entries}
        if len(contests) > 1:
            facts.append(
                f"Your file has {count(len(contests), 'contest')}, which I played as one."
                " Send each alone for lineups that suit it."
            )
        return facts

    def _exposure(self, uses: Sequence[tuple[int, int]], lineups: int) -> Table:
        players, owned = self._chosen.slate.players, self._arena.owned
        if lineups == 1:
            ranked = sorted((index for index, _ in uses), key=lambda index: -owned[index])
            rows = [(players[i].name, f"{chance(owned[i])} of the field") for i in ranked]
            return Table("Expected ownership", rows)
        return Table(
            "Most used",
            [
                (players[i].name, f"{n / lineups:.0%} of yours", f"{chance(owned[i])} of the field")
                for i, n in uses[:_MOST_USED]
            ],
        )


def rehearse() -> None:
    """Compiles the simulator."""
    players = [SlatePlayer(str(i), str(i), "WR", "AB"[i % 2], 8300, "BA"[i % 2]) for i in range(8)]
    slate = Slate("dk-showdown", tuple(players))
    market, rng = Market(slate, np.arange(1.0, len(slate.players) + 1)), generator_for()
    arena = Arena(market, PRESETS["fifty-fifty"].contest(), 1, shipped_crowd(), shipped_model())
    played, lineup = arena.play(1, rng), tuple(range(slate.format.size))
    played.outcomes([lineup])
    Portfolio(played, 1).gain(lineup)


def _a(percentage: str) -> str:
    return f"{'an' if percentage.startswith(('8', '11%', '18%')) else 'a'} {percentage}"
