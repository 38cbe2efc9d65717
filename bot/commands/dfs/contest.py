"""Which contest a question is about: a preset, or the asker's own size, fee and prizes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import mean

from analytics.dfs.contest import PRESETS, Contest, Tiers
from analytics.dfs.contest_kinds import EntryBatch, fees_of
from analytics.dfs.slate import Entry
from analytics.errors import InputError
from analytics.words import count, dollars
from bot.replies.reply import File
from storage.sources.files.prizes import parse_prizes, read_prizes

# Sites keep 5 to 20% of the fees, and now and then add a little.
_USUAL_RAKE = (-0.25, 0.35)


@dataclass(frozen=True)
class ContestOptions:
    """What the asker said of the contest."""

    contest: str | None = None
    field: int | None = None
    fee: float | None = None
    prizes: str | None = None
    prize_file: File | None = None

    @property
    def are_given(self) -> bool:
        """Whether the asker said anything of it."""
        return self != ContestOptions()

    @property
    def _has_prizes(self) -> bool:
        return bool(self.contest or self.prizes or self.prize_file)

    def tiers(self) -> Tiers | None:
        """Read the asker's own prizes, if he gave any."""
        if self.prizes and self.prize_file:
            raise InputError("Give the prizes either pasted or as a file, not both.")
        if self.prize_file:
            return read_prizes(self.prize_file.name, self.prize_file.content)
        return parse_prizes(self.prizes) if self.prizes else None

    def fit_none(self, batches: Sequence[EntryBatch], goal: str | None) -> bool:
        """Tell whether the asker described a contest of another kind than all of these."""
        taken = (self.for_batch(batch, goal, is_alone=False)[0] for batch in batches)
        return self._has_prizes and self not in taken

    def for_batch(
        self, batch: EntryBatch, goal: str | None, *, is_alone: bool
    ) -> tuple["ContestOptions", str | None]:
        """Work out the options and the goal for a batch of entries.

        The asker's own describe a lone contest, and among several those of the same kind.
        """
        if batch.preset is None or (is_alone and (goal or self._has_prizes)):
            return self, goal
        preset, field = batch.preset, None
        if preset == "head-to-head" and len(batch.numbers) > 1:
            # Many contests of two are much like one in which half win.
            preset = "fifty-fifty"
        if PRESETS[preset].size < 2 * len(batch.numbers):
            field = 2 * len(batch.numbers)
        is_like = PRESETS[preset].contest().is_flat == self._is_flat(goal)
        if is_like and self._has_prizes:
            return self, goal
        if is_like or is_alone:
            return replace(self, contest=preset, field=self.field or field), None
        return ContestOptions(preset, field), None

    def _is_flat(self, goal: str | None) -> bool:
        if tiers := self.tiers():
            return Contest(max(tiers[-1][0], 2), 0, tiers).is_flat
        return PRESETS[self._preset(goal)].contest().is_flat

    def contest_for(self, goal: str | None, entries: Sequence[Entry]) -> Contest:
        """Make the contest that the options, the goal and the entries' fees describe."""
        tiers = self.tiers()
        fees = fees_of(entries) if self.fee is None else [self.fee]
        if tiers is None:
            if self.fee == 0:
                raise InputError("A free contest has no usual prizes. Give its field and prizes.")
            # The mean keeps the stake true where a file's fees differ.
            fee = mean(fees) if fees else None
            contest = PRESETS[self._preset(goal)].contest(self.field, fee)
            if fee == 0:
                contest = replace(contest, fee=0.0)
        elif self.contest:
            raise InputError("Give either a usual kind of contest or your own prizes, not both.")
        elif self.field is None or len(set(fees)) != 1:
            raise InputError(
                "With your own prizes I also need field, the number of entries, and fee."
                " Both are on the contest's page."
            )
        else:
            contest = Contest(self.field, fees[0], tiers)
        if goal == "double-up" and not contest.is_flat:
            raise InputError(
                "Those prizes rise towards the top, which a double-up's do not. Set goal to"
                " tournament."
            )
        return contest

    def describe(self, contest: Contest, goal: str | None) -> str:
        """Say a contest's size, fee and prizes, and whether they were assumed."""
        top = dollars(contest.tiers[0][1])
        are_equal = len(contest.tiers) == 1 and contest.paid > 1
        paying = f"{top} each" if are_equal else f"{top} for first"
        terms = (
            f"{contest.size:,} entries at {dollars(contest.fee)},"
            f" {count(contest.paid, 'place')} paid, {paying}."
        )
        if not (self.prizes or self.prize_file):
            kind = self._preset(goal).replace("-tournament", " tournament")
            return f"I assumed a usual {kind}: {terms} Set field, fee and prizes for yours."
        if not _USUAL_RAKE[0] <= contest.rake <= _USUAL_RAKE[1]:
            pool = dollars(contest.cumulative()[-1])
            terms += f" That is {pool} in all, which is far from the fees: check the three."
        return f"Your contest: {terms}"

    def _preset(self, goal: str | None) -> str:
        return self.contest or goal or "tournament"
