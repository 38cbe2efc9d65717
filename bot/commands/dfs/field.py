"""Lineups against a simulated field: choosing them, and telling the asker how they stand."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from analytics.dfs.arena import TO_CHOOSE, Arena, Method, Verdict
from analytics.dfs.contest import MOST_ENTRIES, PRESETS, Contest, Kind
from analytics.dfs.crowd import shipped_crowd
from analytics.dfs.duplicates import expected_duplicates
from analytics.dfs.entries import Approach
from analytics.dfs.late_swap import late_swap
from analytics.dfs.market import Market
from analytics.dfs.play import Played, Portfolio
from analytics.dfs.quadratic import MeanVariance
from analytics.dfs.slate import Lineup, Slate, SlatePlayer, Wishes
from analytics.dfs.solver import Picker
from analytics.errors import InputError
from analytics.players.model import shipped_model
from analytics.seeds import fingerprint, generator_for
from analytics.words import chance, dollars, with_article
from bot.commands.context import Context
from bot.commands.dfs.verdict import basis_facts, verdict_picture
from bot.jobs.ownership import server_crowd
from bot.replies.reply import Reply, Table

NO_FORECAST = "This is no forecast of profit: most entrants lose money."
_MOST_USED = 6


class Opposition:
    def __init__(self, context: Context, market: Market, contest: Contest, entries: int) -> None:
        if entries > MOST_ENTRIES:
            raise InputError(
                f"I play at most {MOST_ENTRIES} entries against a field, the most that the sites"
                f" allow in a contest, and that is {entries:,}. Ask for fewer, or split the file."
            )
        self._context, self._slate, self.contest = context, market.slate, contest
        crowd = server_crowd(context.store, context.caller.server)
        self._arena = Arena(market, contest, entries, crowd, shipped_model())
        self._seed = fingerprint(market.points, self._arena.owned.round(6), contest, entries)

    def aim(self, goal: str | None) -> Kind:
        """Tell which kind of lineup the asker's goal, or else the prizes, call for."""
        is_flat = goal == "double-up" or (goal is None and self.contest.is_flat)
        return "double-up" if is_flat else "tournament"

    def approach(
        self, numbers: Sequence[int], usual: Wishes, goal: str | None, method: Method | None
    ) -> Approach:
        """Say how these entries are chosen. The field is simulated only once one needs it."""
        context, arena, aim = self._context, self._arena, self.aim(goal)
        # Members who ask the same must not all be sent to the same few lineups.
        who = () if aim == "double-up" else (context.caller.server, context.caller.member)
        rng = generator_for(self._seed, "choosing", *who)

        def progress(done: float) -> None:
            context.progress("Simulating the field", done)

        @cache
        def picker() -> Picker:
            return arena.picker(aim, rng, method, progress)

        @cache
        def simulated() -> tuple[Played, MeanVariance]:
            played = arena.play(TO_CHOOSE[aim], rng, progress)
            return played, arena.problem(played, aim)

        return Approach(
            numbers,
            lambda solver, count, earlier, progress, steps: picker()(
                solver, count, earlier, progress, steps
            ),
            usual,
            lambda held: late_swap(*simulated(), held),
        )

    def beside(self, lineups: Mapping[int, Lineup]) -> dict[int, tuple[Sequence[float], float]]:
        """Give each lineup the field's ownership of every player, and its expected duplicates."""
        arena, contest = self._arena, self.contest
        opponents, own = contest.size - arena.entries, [*lineups.values()]
        copies = expected_duplicates(arena.ownership, contest.kind, own, opponents).tolist()
        owned = arena.owned.tolist()
        return {number: (owned, each) for number, each in zip(lineups, copies, strict=True)}

    def verdict(self, lineups: Sequence[Lineup]) -> Verdict:
        """Play these lineups in fresh simulations."""
        context, arena = self._context, self._arena
        return arena.judge(
            lineups,
            # Nothing that the asker supplied may move the chance, even by way of the seed.
            generator_for(arena.market.public.points, arena.contest, "judging"),
            lambda done: context.progress("Playing fresh contests", done),
        )

    def judged(self, reply: Reply, lineups: Sequence[Lineup], terms: str) -> Reply:
        """The reply about these lineups, now led by how they fare in fresh simulations."""
        verdict, site = self.verdict(lineups), self._slate.format.site
        cash, usual = with_article(chance(verdict.cash_chance)), chance(self.contest.cash_chance)
        whose = f"Your {site} lineup has"
        if len(lineups) > 1:
            whose = f"Your {len(lineups)} {site} lineups each have, on average,"
        exposure, exposure_data = self.exposure(lineups)
        simulations = f"I played the contest out {len(verdict.outcomes.prizes):,} times."
        return replace(
            reply,
            headline=f"{whose} about {cash} chance to cash; the usual entry has {usual}.",
            images=[verdict_picture(verdict)],
            facts=[*self.money(verdict), *self.basis(verdict, lineups), *reply.facts],
            tables=[reply.tables[0], exposure],
            notes=[" ".join([NO_FORECAST, *reply.notes])],
            details=[terms, simulations, *reply.details],
            data={**reply.data, **self.figures(verdict), "exposure": exposure_data},
        )

    def figures(self, verdict: Verdict) -> dict[str, object]:
        """Give the contest and the chances for JSON."""
        contest = self.contest
        return {
            "contest": {"field": contest.size, "fee": contest.fee, "paid": contest.paid},
            "rake": round(contest.rake, 4),
            "cash_probability": round(verdict.cash_chance, 4),
            "loss_probability": round(verdict.outcomes.loss_chance, 4),
        }

    def basis(self, verdict: Verdict, lineups: Sequence[Lineup]) -> list[str]:
        """Say what the chance rests on."""
        return basis_facts(verdict, self._arena.market, lineups)

    def money(self, verdict: Verdict) -> list[str]:
        """Say what is at stake, unless the contest is free."""
        outcomes, rake = verdict.outcomes, self.contest.rake
        if not outcomes.fee:
            return []
        stake = dollars(outcomes.entries * outcomes.fee)
        site = f"keeps {rake:.0%} of" if rake >= 0 else f"adds {-rake:.0%} to"
        return [
            f"You stake {stake}, with {with_article(chance(outcomes.loss_chance))} chance of"
            f" losing money. The site {site} all fees."
        ]

    def exposure(self, lineups: Sequence[Lineup]) -> tuple[Table, list[dict[str, object]]]:
        """Set the asker's most used players beside the field's shares, as a table and for JSON."""
        players, owned, number = self._slate.players, self._arena.owned, len(lineups)
        uses = Counter(index for lineup in lineups for index in lineup).most_common()
        data: list[dict[str, object]] = [
            {
                "id": players[index].id,
                "name": players[index].name,
                "yours": round(used / number, 4),
                "field": round(float(owned[index]), 4),
            }
            for index, used in uses
        ]
        if number == 1:
            ranked = sorted((index for index, _ in uses), key=lambda index: -owned[index])
            rows = [(players[i].name, chance(owned[i])) for i in ranked]
            return Table("How much of the field has him", rows, ["Player", "Owned"], 0), data
        most = [
            (players[i].name, f"{n / number:.0%}", chance(owned[i])) for i, n in uses[:_MOST_USED]
        ]
        return Table("Most used", most, ["Player", "You", "Field"], player_column=0), data


def rehearse() -> None:
    """Compiles the simulator."""
    players = [SlatePlayer(str(i), str(i), "WR", "AB"[i % 2], 8300, "BA"[i % 2]) for i in range(8)]
    slate = Slate("dk-showdown", tuple(players))
    market, rng = Market(slate, np.arange(1.0, len(slate.players) + 1)), generator_for()
    arena = Arena(market, PRESETS["fifty-fifty"].contest(), 1, shipped_crowd(), shipped_model())
    played, lineup = arena.play(1, rng), tuple(range(slate.format.size))
    played.outcomes([lineup])
    Portfolio(played, 1).gain(lineup)
