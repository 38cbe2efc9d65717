"""A draft that is held away from the platform, or whose picks are recorded by hand."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Self

from analytics.league.draft import Draft, DraftStyle, Pick


@dataclass(frozen=True)
class Setup:
    """The settings of a draft that an admin can choose."""

    style: DraftStyle
    rounds: int
    reversal_round: int
    order: Mapping[int, int]
    budget: int | None

    @classmethod
    def of(cls, draft: Draft) -> Self:
        """Take the settings that a draft has now."""
        return cls(draft.style, draft.rounds, draft.reversal_round, draft.order, draft.budget)

    def would_move(self, draft: Draft, last_pick: int) -> bool:
        """Say whether these settings would shift or cut off a draft's picks up to that number."""
        reordered = replace(self, rounds=draft.rounds, budget=draft.budget) != self.of(draft)
        return reordered or draft.round_of(last_pick) > self.rounds


@dataclass(frozen=True)
class DraftRecord:
    """What managers have told the bot about a draft."""

    # None where the draft is the platform's, and the picks only stand in for its feed.
    setup: Setup | None = None
    # Tells the real draft from a rehearsal that was called off.
    started: datetime | None = None
    # In the order in which they were recorded.
    picks: tuple[Pick, ...] = ()
    # Where the rules had put the keepers at the latest of those picks: for the league's history.
    keepers: tuple[Pick, ...] = ()

    def ahead_of(self, draft: Draft) -> tuple[Pick, ...]:
        """List the picks that the platform's draft has not overruled, by number or by player."""
        numbers = {pick.number for pick in draft.picks}
        players = {pick.player for pick in draft.picks if pick.player}
        return tuple(p for p in self.picks if p.number not in numbers and p.player not in players)

    def laid_over(self, draft: Draft) -> Draft:
        """Return the platform's draft as under way, with this record's setup and picks."""
        if self.setup and draft.status == "pre_draft":
            draft = replace(draft, **vars(self.setup))
        return replace(draft.with_picks(self.ahead_of(draft)), status="drafting")
