"""/admin rules."""

from dataclasses import asdict, replace
from datetime import UTC, datetime
from typing import Any

from analytics.errors import InputError
from analytics.league.draft import Draft
from analytics.league.keepers import KeeperRules, PriceRules
from analytics.league.keepers_proposal import past_keepers, propose, propose_prices
from analytics.picks.drafts import next_draft
from analytics.seeds import fingerprint
from analytics.words import count, listing
from bot.commands.admin.deadline import parse_deadline
from bot.commands.admin.reveal import consequence, reveals_early, tell_league
from bot.commands.context import Context
from bot.posts.kinds import WEEKLY
from bot.posts.weeks import NFL_ZONE
from bot.replies.keeper_words import cost_words, deadline_words, describe_keeper_rules
from bot.replies.league_rules import describe_rules
from bot.replies.reply import Action, Field, Reply, Table
from bot.replies.when import parse_zone
from bot.snapshot.keepers import coming_deadline, stored_settings
from storage.store.dfs_switch import switch_dfs
from storage.store.keepers import Deadline, save_keeper_settings
from storage.store.schedules import find_schedule

# The options that are named otherwise than the rules that they set.
_FIELDS = {"keepers": "most", "years": "most_years"}
_OF_PRICES = set(asdict(PriceRules()))
_OF_ANY_DRAFT = {"most", "most_years", "dropped"}


def rules(
    context: Context,
    *,
    dfs: str | None,
    deadline: str | None,
    zone: str | None,
    confirm: bool,
    reveal: bool,
    **options: Any,
) -> Reply:
    """Show the league's rules, after any change to keepers, their deadline or daily fantasy."""
    changes = {_FIELDS.get(k, k): value for k, value in options.items() if value is not None}
    about_keepers = bool(changes or deadline or zone or confirm)
    told: list[str] = []
    held_back = None
    with context.store.writing():
        if about_keepers:
            _change(context, changes, confirm=confirm)
        if deadline or zone:
            wanted = _deadline(context, deadline, zone)
            if reveals_early(context, wanted) and not reveal:
                held_back = wanted
            else:
                told = _set_deadline(context, wanted)
        switched = [_set_dfs(context, dfs)] if dfs else []
        if switched and context.find_entry():
            context.record(switched[0])
    if held_back:
        saved = ["Your other changes are saved."] if changes or confirm else []
        return _ask_to_reveal(context, held_back, [*switched, *saved])
    if switched and not about_keepers:
        return Reply(switched[0])
    reply = _describe(context)
    league_rules = [] if about_keepers else describe_rules(context.league.current)
    return replace(reply, facts=[*told, *switched, *league_rules, *reply.facts])


def confirm_shown(context: Context, argument: str) -> Reply:
    """Confirm the keeper rules from their button, unless they have changed since."""
    league_id, _, shown = argument.partition(" ")
    context.turn_to(league_id)
    with context.store.writing():
        if shown != _stamp(_standing(context)):
            raise InputError(
                f"The rules have changed since. See them with {context.spell('admin rules')}."
            )
        _change(context, {}, confirm=True)
    return _describe(context)


def confirm_reveal(context: Context, argument: str) -> Reply:
    """Set the deadline that `_ask_to_reveal` held back, unless another has been set since."""
    league_id, stamp, at, zone = argument.split()
    context.turn_to(league_id)
    with context.store.writing():
        if stamp != _deadline_stamp(context):
            raise InputError(
                f"The deadline has changed since. See it with {context.spell('admin rules')}."
            )
        moment = datetime.fromtimestamp(int(at), UTC)
        deadline = Deadline(next_draft(context.league).season, moment, zone)
        told = _set_deadline(context, deadline)
    return Reply(f"The keeper deadline is now {deadline_words(deadline)}.", facts=told)


def _set_dfs(context: Context, setting: str) -> str:
    """Switch daily fantasy "on" or "off" for the server, and say so."""
    switch_dfs(context.store, context.caller.server, on=setting == "on")
    return f"Daily fantasy is {setting} for this whole server."


def _ask_to_reveal(context: Context, wanted: Deadline, also: list[str]) -> Reply:
    """Ask before setting a deadline that would show secret keepers early."""
    how = "add --reveal" if context.caller.in_terminal else "press the button"
    at = int(wanted.at.timestamp())
    argument = f"{context.entry.id} {_deadline_stamp(context)} {at} {wanted.zone}"
    return Reply(
        f"Reveal keepers early, with a deadline of {deadline_words(wanted)}?",
        facts=[
            consequence(context, wanted),
            f"The deadline is not changed yet. To go ahead, {how}, and I will tell the league.",
            *also,
        ],
        tone="caution",
        actions=[Action("keeper-reveal", "Reveal early", argument)],
    )


def _deadline_stamp(context: Context) -> str:
    """Fingerprint the deadline, so that a button can tell if it has changed."""
    deadline = coming_deadline(context.snapshot)
    return fingerprint(next_draft(context.league).season, str(deadline))[:8]


def _set_deadline(context: Context, deadline: Deadline | None) -> list[str]:
    """Store the deadline, and return what the admin should know of the league being told."""
    told = []
    if deadline and reveals_early(context, deadline):
        told.append(tell_league(context, deadline))
    settings = replace(stored_settings(context.snapshot), deadline=deadline)
    save_keeper_settings(context.store, context.entry.id, settings)
    context.record(f"Set the keeper deadline: {deadline_words(deadline) if deadline else 'none'}.")
    return told


def _standing(context: Context) -> KeeperRules:
    """Return the stored keeper rules, or those that past drafts suggest."""
    league, draft = context.league, next_draft(context.league)
    rules = stored_settings(context.snapshot).rules or propose(league, draft.rounds)
    if draft.style == "auction" and rules.prices is None:
        return replace(rules, prices=propose_prices(league, rules))
    return rules


def _stamp(shown: KeeperRules) -> str:
    """Fingerprint the rules, so that a button can tell if they have changed."""
    return fingerprint(asdict(shown))[:12]


def _change(context: Context, changes: dict[str, Any], *, confirm: bool) -> None:
    """Store changes to the keeper rules, and confirm them if asked."""
    if context.league.current.rules.kind == "dynasty":
        raise InputError("This is a dynasty league: every player stays, so it has no keeper rules.")
    old = new = stored_settings(context.snapshot)
    if changes or confirm:
        draft = next_draft(context.league)
        standing = _changed(_standing(context), changes, draft)
        if not standing.most and "most" not in changes:
            example = context.spell("admin rules", keepers=3)
            raise InputError(f"First say how many players a team may keep, as in {example}.")
        new = replace(new, rules=standing, confirmed=old.confirmed or confirm)
        if new.confirmed and new != old:
            words = " ".join(line for _, line in describe_keeper_rules(standing, draft))
            context.record(f"{'Changed' if old.confirmed else 'Confirmed'} keeper rules. {words}")
    save_keeper_settings(context.store, context.entry.id, new)
    context.forget_snapshot()


def _changed(rules: KeeperRules, changes: dict[str, Any], draft: Draft) -> KeeperRules:
    """Apply changes to keeper rules, or raise an error if they do not suit the draft."""
    if max(changes.get(key, 0) for key in ("most", "undrafted", "flat_round")) > draft.rounds:
        rounds = count(draft.rounds, "round")
        raise InputError(f"The draft has {rounds}: give no number above that.")
    if draft.style == "auction" and rules.prices:
        if changes.keys() - _OF_PRICES - _OF_ANY_DRAFT:
            raise InputError(
                "The draft is an auction, so keepers cost dollars and not rounds. Use"
                " extra-dollars, extra-percent and undrafted-price."
            )
        prices = replace(rules.prices, **{key: changes[key] for key in changes.keys() & _OF_PRICES})
        changes = {key: changes[key] for key in changes.keys() - _OF_PRICES} | {"prices": prices}
    elif changes.keys() & _OF_PRICES:
        raise InputError(
            "The draft is no auction, so keepers cost rounds and not dollars. Use earlier and"
            " undrafted."
        )
    elif "earlier" in changes:
        changes = {"earlier_again": changes["earlier"], "flat_round": 0} | changes
    return replace(rules, **changes)


def _deadline(context: Context, text: str | None, zone: str | None) -> Deadline | None:
    """Read the deadline and zone that an admin typed. "none" clears it."""
    if text is None:
        raise InputError("A time zone goes with a deadline. Give both.")
    if text.casefold() in ("none", "off"):
        return None
    before = stored_settings(context.snapshot).deadline
    usual = before or find_schedule(context.store, context.entry.id, WEEKLY.name)
    usual_zone = usual.zone if usual else NFL_ZONE
    zone = parse_zone(zone) if zone else usual_zone
    return parse_deadline(text, zone, next_draft(context.league).season, context.now)


def _describe(context: Context) -> Reply:
    """Show the keeper rules, and how well they explain past keepers."""
    league, standing = context.league, _standing(context)
    settings = stored_settings(context.snapshot)
    if league.current.rules.kind == "dynasty" or not standing.most:
        start = context.spell("admin rules", keepers=3)
        hint = [f"If teams keep players, say how many, as in {start}."]
        return Reply(
            f"{league.name} has no keeper rules.",
            facts=[] if league.current.rules.kind == "dynasty" else hint,
            title="League rules",
            tone="info",
            data={"keeper_rules": None},
        )
    draft, deadline = next_draft(league), coming_deadline(context.snapshot)
    past = past_keepers(league, auction=draft.style == "auction")
    misfits = [keeper for keeper in past if not keeper.fits(standing)]
    explained = len(past) - len(misfits)
    fit = f"The rules below explain {explained} of the league's {count(len(past), 'past keeper')}."
    if not past:
        fit = "No past keepers show what they cost here, so check every line."
    odd = [f"{k.name} ({k.year}, {cost_words(draft, k.paid)})" for k in reversed(misfits)]
    notes = [f"Not explained: {listing(odd, most=4)}."] if odd else []
    rows = [(f"{option}:", line) for option, line in describe_keeper_rules(standing, draft)]
    due = "are due by" if deadline and context.now < deadline.at else "were due by"
    when = f"Keepers {due} {deadline_words(deadline)}." if deadline else "No deadline is set."
    # Rules that were confirmed without prices are only proposed for an auction.
    confirmed = settings.confirmed and settings.rules == standing
    if confirmed:
        headline, facts, actions = "The keeper rules are confirmed.", [fit] if past else [], []
    else:
        headline = "Are these your keeper rules? I give no keeper advice until you confirm them."
        how = "frontoffice admin rules --confirm" if context.caller.in_terminal else "the button"
        facts = [fit, f"Change a rule with the option named before it, then confirm with {how}."]
        actions = [Action("keeper-rules", "Confirm", f"{context.entry.id} {_stamp(standing)}")]
    return Reply(
        headline,
        facts=facts,
        tables=[Table("Keepers", [*rows, ("deadline:", when)])],
        title="League rules",
        tone="good" if confirmed else "caution",
        fields=[Field("Keeper deadline", at=deadline.at, countdown=True)] if deadline else [],
        notes=notes,
        actions=actions,
        data={
            "keeper_rules": asdict(standing),
            "confirmed": confirmed,
            "deadline": deadline and deadline.at.isoformat(),
            "past_keepers": len(past),
            "explained": explained,
        },
    )
