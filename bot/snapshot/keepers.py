"""The league's keeper rules as they stand, for any command. Nothing here is secret."""

from collections.abc import Mapping
from datetime import datetime
from itertools import chain

from analytics.errors import InputError
from analytics.league.draft import Draft
from analytics.league.history import League
from analytics.league.keepers import KeeperRules, Tenure, rosters_of, tenures
from analytics.picks.drafts import next_draft
from bot.snapshot.view import Snapshot
from storage.store.keepers import Deadline, cost_overrides, keeper_settings


def confirmed_rules(snapshot: Snapshot) -> KeeperRules | None:
    """None until an admin confirms them, and in a league that keeps nobody, or everybody."""
    settings = keeper_settings(snapshot.store, snapshot.entry.id)
    rules, dynasty = settings.rules, snapshot.league.current.rules.kind == "dynasty"
    return rules if rules and rules.most and settings.confirmed and not dynasty else None


def require_rules(snapshot: Snapshot) -> KeeperRules:
    if rules := confirmed_rules(snapshot):
        return rules
    if snapshot.league.current.rules.kind == "dynasty":
        raise InputError("This is a dynasty league: every player stays, so there are no keepers.")
    who = "Set and confirm them" if snapshot.viewer.is_admin else "The commissioner can do that"
    raise InputError(
        f"Nobody has confirmed keeper rules for this league. {who} with"
        f" {snapshot.spell('admin rules')}."
    )


def coming_deadline(snapshot: Snapshot) -> Deadline | None:
    deadline = keeper_settings(snapshot.store, snapshot.entry.id).deadline
    return deadline if deadline and deadline.year == next_draft(snapshot.league).season else None


def keeper_deadline(snapshot: Snapshot) -> datetime | None:
    """When keepers are due for the next draft, if an admin has said. It may have passed."""
    deadline = coming_deadline(snapshot)
    return deadline.at if deadline else None


def keeper_costs(snapshot: Snapshot) -> Mapping[str, int] | None:
    """`rounds_or_dollars` where they are rounds, and None for an auction."""
    draft = next_draft(snapshot.league)
    return None if draft.style == "auction" else rounds_or_dollars(snapshot, draft)


def rounds_or_dollars(snapshot: Snapshot, draft: Draft) -> Mapping[str, int] | None:
    """What each rostered player would cost at the coming `draft`, by his id.

    One who cannot be kept is left out. None until an admin confirms the rules.
    """
    rules, league, auction = confirmed_rules(snapshot), snapshot.league, draft.style == "auction"
    if rules is None or (auction and rules.prices is None):
        return None
    known = tenures(league, draft.season, auction=auction)
    by_hand = cost_overrides(snapshot.store, snapshot.entry.id, draft.season)

    def cost_of(player: str) -> int | None:
        if player in by_hand:
            return by_hand[player] if auction else min(by_hand[player], draft.rounds)
        # Without last year's draft, nobody can be told from an undrafted player.
        if known is None and (auction or not rules.flat_round):
            return None
        tenure = (known or {}).get(player, Tenure())
        return rules.price(tenure) if auction else rules.cost(tenure, draft.rounds)

    rostered = chain.from_iterable(rosters_of(league).values())
    return {player: cost for player in rostered if (cost := cost_of(player))}


def keepers_on_platform(league: League) -> bool:
    """Whether managers choose them there, which leaves nothing to declare here."""
    season = league.current
    keeping = bool(season.rules.keepers) or any(team.keepers for team in season.teams)
    return keeping and league.platform != "files"
