"""What the store holds on a league's keepers and its coming draft, as one viewer may see it."""

from collections.abc import Mapping
from datetime import datetime

from analytics.errors import InputError
from analytics.league.draft import Draft
from analytics.league.draft_record import DraftRecord
from analytics.league.keepers import KeeperRules, keepers_on_platform, rostered_costs
from analytics.picks.drafts import next_draft
from bot.snapshot.view import Snapshot, once_per_snapshot
from storage.store.draft_records import find_record
from storage.store.keepers import (
    Deadline,
    KeeperSettings,
    cost_overrides,
    declarations,
    keeper_settings,
)


@once_per_snapshot
def draft_record(snapshot: Snapshot) -> DraftRecord | None:
    """Read what has been recorded by hand of the coming draft, if anything."""
    return find_record(snapshot.store, snapshot.entry.id, next_draft(snapshot.league))


@once_per_snapshot
def stored_settings(snapshot: Snapshot) -> KeeperSettings:
    """Read the keeper rules and deadline that an admin has set, confirmed or not."""
    return keeper_settings(snapshot.store, snapshot.entry.id)


def confirmed_rules(snapshot: Snapshot) -> KeeperRules | None:
    """Return the confirmed keeper rules, or None if there are none or nobody is ever let go."""
    settings = stored_settings(snapshot)
    rules, dynasty = settings.rules, snapshot.league.current.rules.kind == "dynasty"
    return rules if rules and rules.most and settings.confirmed and not dynasty else None


def require_rules(snapshot: Snapshot) -> KeeperRules:
    """Return the confirmed keeper rules, or raise an error that says why there are none."""
    if rules := confirmed_rules(snapshot):
        return rules
    if snapshot.league.current.rules.kind == "dynasty":
        raise InputError("This is a dynasty league: every player stays, so there are no keepers.")
    who = "Set and confirm them" if snapshot.viewer.is_admin else "The commissioner can do that"
    raise InputError(
        f"Nobody has confirmed keeper rules for this league. {who} with"
        f" {snapshot.spell('admin rules')}."
    )


def declared_here(snapshot: Snapshot) -> bool:
    """Say whether teams declare their keepers to the bot, and not on the platform."""
    return confirmed_rules(snapshot) is not None and not keepers_on_platform(snapshot.league)


def coming_deadline(snapshot: Snapshot) -> Deadline | None:
    """Return the keeper deadline of the next draft, if one is set. It may have passed."""
    deadline = stored_settings(snapshot).deadline
    return deadline if deadline and deadline.year == next_draft(snapshot.league).season else None


def keeper_deadline(snapshot: Snapshot) -> datetime | None:
    """Return the moment at which keepers are due for the next draft, if one is set."""
    deadline = coming_deadline(snapshot)
    return deadline.at if deadline else None


def keepers_are_final(snapshot: Snapshot) -> bool:
    """Say whether the deadline has passed or the draft begun, which fixes and shows all keepers."""
    begun = next_draft(snapshot.league).status != "pre_draft" or draft_record(snapshot) is not None
    deadline = keeper_deadline(snapshot)
    return begun or (deadline is not None and snapshot.now >= deadline)


def has_secret_keepers(snapshot: Snapshot) -> bool:
    """Say whether any team has declared keepers that the others cannot yet see."""
    return _declarations(snapshot) is not None and not keepers_are_final(snapshot)


def visible_declarations(snapshot: Snapshot) -> dict[int, list[str]] | None:
    """Return by team the declared keepers that the viewer may see, or None if none count."""
    if not declared_here(snapshot):
        return None
    declared = _declarations(snapshot)
    snapshot.used.secret |= bool(declared) and not keepers_are_final(snapshot)
    return declared


@once_per_snapshot
def _declarations(snapshot: Snapshot) -> dict[int, list[str]] | None:
    """Read the declarations, dropping other teams' secrets. None if no team has made one."""
    declared = declarations(snapshot.store, snapshot.entry.id, next_draft(snapshot.league).season)
    if not declared or keepers_are_final(snapshot):
        return declared or None
    mine = snapshot.find_my_team()
    return {team: players for team, players in declared.items() if mine and team == mine.id}


def keeper_costs(snapshot: Snapshot) -> Mapping[str, int] | None:
    """Give the round that each keepable player costs, or None without rules or in an auction."""
    draft = next_draft(snapshot.league)
    return None if draft.style == "auction" else rounds_or_dollars(snapshot, draft)


def rounds_or_dollars(snapshot: Snapshot, draft: Draft) -> Mapping[str, int] | None:
    """Give what each keepable player costs at the coming `draft`, or None without rules for it."""
    rules = confirmed_rules(snapshot)
    if rules is None or (draft.style == "auction" and rules.prices is None):
        return None
    return rostered_costs(snapshot.league, draft, rules, _costs_set_by_hand(snapshot))


@once_per_snapshot
def _costs_set_by_hand(snapshot: Snapshot) -> dict[str, int]:
    return cost_overrides(snapshot.store, snapshot.entry.id, next_draft(snapshot.league).season)
