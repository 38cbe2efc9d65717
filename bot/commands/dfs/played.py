"""The contests that a question is about, each with its own field, and one reply about them all."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from analytics.dfs.contest_kinds import EntryBatch
from analytics.dfs.slate import Lineup
from analytics.words import chance, count, listing
from bot.commands.context import Context
from bot.commands.dfs.contest import ContestOptions
from bot.commands.dfs.field import NO_FORECAST, Opposition
from bot.commands.dfs.market import build_market
from bot.commands.dfs.pool import Pool
from bot.commands.dfs.slates import Chosen
from bot.commands.dfs.verdict import verdict_picture
from bot.replies.reply import File, Reply, Table


@dataclass(frozen=True)
class PlayedContest:
    batch: EntryBatch
    goal: str | None
    terms: str
    field: Opposition

    @property
    def name(self) -> str:
        return listing([name[:60] for name in self.batch.contests.values()], most=2)

    def own(self, lineups: Mapping[int, Lineup]) -> dict[int, Lineup]:
        """Pick out this contest's lineups."""
        return {number: lineups[number] for number in self.batch.numbers if number in lineups}


def played_contests(
    context: Context,
    chosen: Chosen,
    pool: Pool,
    batches: Sequence[EntryBatch],
    options: ContestOptions,
    goal: str | None,
    ownership: File | None,
) -> list[PlayedContest]:
    """Set up a field for each batch of entries."""
    context.progress("Forecasting ownership")
    market, played = build_market(context, chosen, pool, ownership), []
    for batch in batches:
        entries = [chosen.entries[number] for number in batch.numbers if chosen.entries]
        is_alone = len(batches) == 1 and len(batch.contests) <= 1
        own, own_goal = options.for_batch(batch, goal, is_alone=is_alone)
        contest = own.contest_for(own_goal, entries)
        terms = own.describe(contest, own_goal)
        if len(batch.contests) > 1:
            terms += f" That stands for {len(batch.contests)} contests, at their average fee."
        field = Opposition(context, market, contest, len(batch.numbers))
        played.append(PlayedContest(batch, own_goal, terms, field))
    return played


def judged(reply: Reply, played: Sequence[PlayedContest], lineups: Mapping[int, Lineup]) -> Reply:
    """Lead a reply with how its lineups fare in fresh simulations of their contests."""
    played = [each for each in played if each.own(lineups)]
    largest = max(played, key=lambda each: len(each.own(lineups)))
    if len(played) == 1:
        return largest.field.judged(reply, [*lineups.values()], largest.terms)
    rows, facts, contests, images, cashing = [], [], [], [], 0.0
    for each in played:
        own = [*each.own(lineups).values()]
        verdict, contest = each.field.verdict(own), each.field.contest
        odds = f"{chance(verdict.cash_chance)} to cash (usual {chance(contest.cash_chance)})"
        rows.append((each.name, count(len(own), "entry", "entries"), odds))
        facts += [f"{each.name}: {fact}" for fact in each.field.money(verdict)]
        facts += each.field.basis(verdict, own)
        about = {"ids": [*each.batch.contests], "kind": contest.kind, "entries": len(own)}
        contests.append(about | each.field.figures(verdict))
        cashing += verdict.cash_chance * len(own)
        if each is largest:
            images = [verdict_picture(verdict)]
            overall = each.field.figures(verdict)
    in_all = sum(len(each.batch.contests) for each in played)
    exposure, exposure_data = largest.field.exposure([*lineups.values()])
    return replace(
        reply,
        headline=(
            f"Of your {len(lineups)} entries in {count(in_all, 'contest')}, {cashing:.1f} should"
            " cash on average."
        ),
        images=images,
        facts=[*dict.fromkeys(facts), *reply.facts],
        tables=[Table("Contests", rows), reply.tables[0], exposure],
        notes=[" ".join([NO_FORECAST, *reply.notes])],
        details=[
            f"The picture and the field's shares are for {largest.name}.",
            *(f"{each.name}: {each.terms}" for each in played),
            *reply.details,
        ],
        data={
            **reply.data,
            **overall,
            "cash_probability": round(cashing / len(lineups), 4),
            # The contests are simulated apart, so their losses cannot be added up.
            "loss_probability": None,
            "contests": contests,
            "exposure": exposure_data,
        },
    )
