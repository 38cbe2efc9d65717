"""Which contest a question is about: a preset, or the asker's own size, fee and prizes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from analytics.dfs.contest import PRESETS, Contest, Tiers
from analytics.dfs.slate import Entry
from analytics.errors import InputError
from analytics.words import count
from bot.reply import File
from storage.sources.files.prizes import parse_prizes, read_prizes

# Sites keep 5 to 20% of the fees, and now and then add a little.
_USUAL_RAKE = (-0.25, 0.35)


def dollars(amount: float) -> str:
    return f"${amount:,.2f}".removesuffix(".00")


@dataclass(frozen=True)
class ContestOptions:
    contest: str | None = None
    field: int | None = None
    fee: float | None = None
    prizes: str | None = None
    prize_file: File | None = None

    @property
    def are_given(self) -> bool:
        return self != ContestOptions()

    def tiers(self) -> Tiers | None:
        if self.prizes and self.prize_file:
            raise InputError("Give the prizes either pasted or as a file, not both.")
        if self.prize_file:
            return read_prizes(self.prize_file.name, self.prize_file.content)
        return parse_prizes(self.prizes) if self.prizes else None

    def contest_for(self, goal: str | None, entries: Sequence[Entry]) -> Contest:
        tiers = self.tiers()
        fee = _fee_in(entries) if self.fee is None else self.fee
        if tiers is None:
            if fee == 0:
                raise InputError("A free contest has no usual prizes. Give its field and prizes.")
            contest = PRESETS[self._preset(goal)].contest(self.field, fee)
        elif self.contest:
            raise InputError("Give either a usual kind of contest or your own prizes, not both.")
        elif self.field is None or fee is None:
            raise InputError(
                "With your own prizes I also need field, the number of entries, and fee."
                " Both are on the contest's page."
            )
        else:
            contest = Contest(self.field, fee, tiers)
        if goal == "double-up" and not contest.is_flat:
            raise InputError(
                "Those prizes rise towards the top, which a double-up's do not. Set goal to"
                " tournament."
            )
        return contest

    def describe(self, contest: Contest, goal: str | None) -> str:
        top = dollars(contest.tiers[0][1])
        paying = f"{top} each" if len(contest.tiers) == 1 else f"{top} for first"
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


def _fee_in(entries: Sequence[Entry]) -> float | None:
    """An entries file names the fee last among each entry's details."""
    fees = {re.sub(r"[$,\s]", "", entry.details[-1]) for entry in entries}
    fee = fees.pop() if len(fees) == 1 else ""
    return float(fee) or None if re.fullmatch(r"\d{1,6}(\.\d+)?", fee) else None
