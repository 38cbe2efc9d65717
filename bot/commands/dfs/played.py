"""The contests that a question is about, each with its own field, and one reply about them all."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from analytics.dfs.arena import Arena, Verdict
from analytics.dfs.contest import MOST_ENTRIES, ContestKind
from analytics.dfs.contest_kinds import EntryBatch
from analytics.dfs.pool import PlayerPool
from analytics.dfs.slate import Lineup
from analytics.errors import InputError
from analytics.players.model import shipped_model
from analytics.words import chance, count, dollars, listing, with_article
from bot.commands.context import Context
from bot.commands.dfs.contest import ContestOptions
from bot.jobs.ownership import server_crowd
from bot.replies.dfs_verdict import basis_facts, exposure_table, stake_facts, verdict_picture
from bot.replies.reply import Reply, Table
from bot.snapshot.dfs import load_market


@dataclass(frozen=True)
class PlayedContest:
    """A batch of entries, the kind of lineup that they aim for, and their contest."""

    batch: EntryBatch
    aim: ContestKind
    # The contest's size, fee and prizes, in words.
    terms: str
    arena: Arena

    @property
    def name(self) -> str:
        """What the entries file calls it."""
        return listing([name[:60] for name in self.batch.contests.values()], most=2)

    def own(self, lineups: Mapping[int, Lineup]) -> dict[int, Lineup]:
        """Pick out this contest's lineups."""
        return {number: lineups[number] for number in self.batch.numbers if number in lineups}


def played_contests(
    context: Context,
    pool: PlayerPool,
    batches: Sequence[EntryBatch],
    options: ContestOptions,
    goal: str | None,
) -> list[PlayedContest]:
    """Set up a field for each batch of the pool's entries."""
    context.progress("Forecasting ownership")
    market, played = load_market(context.store, pool), []
    crowd = server_crowd(context.store, context.caller.server)
    # A contest that is like none in the file would otherwise be ignored.
    is_what_if = options.fit_none(batches, goal)
    for batch in batches:
        if (number := len(batch.numbers)) > MOST_ENTRIES:
            raise InputError(
                f"I play at most {MOST_ENTRIES} entries against a field, the most that the sites"
                f" allow in a contest, and that is {number:,}. Ask for fewer, or split the file."
            )
        entries = [pool.entries[number] for number in batch.numbers if pool.entries]
        is_alone = is_what_if or (len(batches) == 1 and len(batch.contests) <= 1)
        own, own_goal = options.for_batch(batch, goal, is_alone=is_alone)
        contest = own.contest_for(own_goal, entries)
        terms = own.describe(contest, own_goal)
        if len(batch.contests) > 1:
            terms += f" That stands for {len(batch.contests)} contests, at their average fee."
        is_flat = own_goal == "double-up" or (own_goal is None and contest.is_flat)
        arena = Arena(market, contest, number, crowd, shipped_model())
        played.append(PlayedContest(batch, "double-up" if is_flat else "tournament", terms, arena))
    return played


def judged(
    context: Context,
    reply: Reply,
    pool: PlayerPool,
    played: Sequence[PlayedContest],
    lineups: Mapping[int, Lineup],
) -> Reply:
    """Lead a reply with how its lineups fare in fresh simulations of their contests."""

    def progress(done: float) -> None:
        context.progress("Playing fresh contests", done)

    played = [each for each in played if each.own(lineups)]
    own = [[*each.own(lineups).values()] for each in played]
    verdicts = [e.arena.judge(mine, None, progress) for e, mine in zip(played, own, strict=True)]
    largest = max(range(len(played)), key=lambda place: len(own[place]))
    arena, verdict, everyone = played[largest].arena, verdicts[largest], [*lineups.values()]
    exposure, exposure_data = exposure_table(pool, arena.owned, everyone)
    details = [f"I played the contest out {len(verdict.outcomes.prizes):,} times."]
    if pool.ownership:
        details.append("The field's picks are forecast with your projected ownership.")
    basis = [fact for each in verdicts for fact in basis_facts(each, arena.market, everyone)]
    reply = replace(
        reply,
        images=[verdict_picture(verdict)],
        facts=[*dict.fromkeys(basis), *reply.facts],
        tables=[reply.tables[0], exposure],
        notes=[*reply.notes, "This is no forecast of profit: most entrants lose money."],
        details=[*details, *reply.details],
        data={**reply.data, **_figures(arena, verdict), "exposure": exposure_data},
    )
    if len(played) > 1:
        return _of_several(reply, played, verdicts, played[largest])
    whose = f"Your {pool.slate.format.site} lineup has"
    if len(lineups) > 1:
        whose = f"Your {len(lineups)} {pool.slate.format.site} lineups average"
    cash, usual = with_article(chance(verdict.cash_chance)), chance(arena.contest.cash_chance)
    return replace(
        reply,
        headline=f"{whose} about {cash} chance to cash; the usual entry has {usual}.",
        facts=[*stake_facts(verdict, arena.contest), *reply.facts],
        notes=[played[0].terms, *reply.notes],
    )


def _of_several(
    reply: Reply, played: Sequence[PlayedContest], verdicts: Sequence[Verdict], shown: PlayedContest
) -> Reply:
    rows, details, contests = [], [f"The picture and the field's shares are for {shown.name}."], []
    for each, verdict in zip(played, verdicts, strict=True):
        contest, entries = each.arena.contest, verdict.outcomes.entries
        odds = f"{chance(verdict.cash_chance)} to cash (usual {chance(contest.cash_chance)})"
        rows.append([each.name, count(entries, "entry", "entries"), odds])
        if contest.fee:
            rows[-1].append(f"{chance(verdict.outcomes.loss_chance)} to lose money")
        details.append(" ".join([f"{each.name}:", each.terms, *stake_facts(verdict, contest)]))
        about = {"ids": [*each.batch.contests], "kind": contest.kind, "entries": entries}
        contests.append(about | _figures(each.arena, verdict))
    entries = sum(each.outcomes.entries for each in verdicts)
    cashing = sum(each.cash_chance * each.outcomes.entries for each in verdicts)
    stake = sum(each.outcomes.fee * each.outcomes.entries for each in verdicts)
    in_all = count(sum(len(each.batch.contests) for each in played), "contest")
    return replace(
        reply,
        headline=f"Of your {entries} entries in {in_all}, {cashing:.1f} should cash on average.",
        facts=[f"You stake {dollars(stake)} in all.", *reply.facts],
        tables=[Table("Contests", rows), *reply.tables],
        notes=["Where you gave no prizes, I assumed the usual ones.", *reply.notes],
        details=[*details, *reply.details],
        data={
            **reply.data,
            "cash_probability": round(cashing / entries, 4),
            # The contests are simulated apart, so their losses cannot be added up.
            "loss_probability": None,
            "contests": contests,
        },
    )


def _figures(arena: Arena, verdict: Verdict) -> dict[str, object]:
    contest = arena.contest
    return {
        "contest": {"field": contest.size, "fee": contest.fee, "paid": contest.paid},
        "rake": round(contest.rake, 4),
        "cash_probability": round(verdict.cash_chance, 4),
        "loss_probability": round(verdict.outcomes.loss_chance, 4),
    }
