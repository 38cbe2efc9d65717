"""/admin keeper: the exceptions that every league has."""

import re
from dataclasses import replace

from analytics.errors import InputError
from analytics.league.draft import USUAL_BUDGET, Draft, Pick
from analytics.league.keepers import main_drafts, rosters_of
from analytics.league.names import NameIndex, tagged_name
from analytics.league.nfl import Player
from analytics.picks.drafts import next_draft
from analytics.words import count, listing
from bot.commands.context import Context
from bot.replies.keeper_words import cost_data, cost_words
from bot.replies.reply import Reply
from bot.snapshot.keepers import confirmed_rules, rounds_or_dollars
from bot.snapshot.player_names import name_index, owned_suggestion
from storage.store.keeper_marks import as_listed, save_mark
from storage.store.keepers import override_cost


def keeper(
    context: Context,
    player: str | None,
    cost: int | None,
    pick: str | None,
    season: int | None,
    undo: bool,
) -> Reply:
    """Set a player's keeper cost by hand, or mark a past pick as a keeper."""
    if cost is None and (pick or (season and player)):
        return _mark(context, _past_draft(context, season), pick, player, undo=undo)
    coming = next_draft(context.league)
    if player and not pick and season in (None, coming.season) and undo == (cost is None):
        return _set_cost(context, coming, player, cost)
    raise InputError(
        "Give a player and his cost, as in"
        f" {context.spell('admin keeper', player='Sam Reed', cost=5)}, or a past pick to mark, as"
        f" in {context.spell('admin keeper', pick=46)}."
    )


def complete_player(context: Context, typed: str) -> list[str]:
    """Suggest rostered players who fit what is typed."""
    return [owned_suggestion(context.snapshot, p) for p in _rostered(context).like(typed)]


def _rostered(context: Context) -> NameIndex[Player]:
    players, rosters = context.nfl.players(), rosters_of(context.league).values()
    return name_index(
        context.snapshot, (players[p] for held in rosters for p in held if p in players)
    )


def _set_cost(context: Context, draft: Draft, text: str, cost: int | None) -> Reply:
    """Set what a player costs at the coming draft. None hands him back to the rules."""
    budget = draft.budget or USUAL_BUDGET
    if cost and draft.style == "auction" and cost > budget:
        raise InputError(f"A team has only ${budget}. Give a price within that.")
    if cost and draft.style != "auction" and cost > draft.rounds:
        raise InputError(f"The draft has only {count(draft.rounds, 'round')}. Give one of those.")
    player = _rostered(context).find(text, "on any roster")
    with context.store.writing():
        override_cost(context.store, context.entry.id, draft.season, player.id, cost)
        ruled = cost
        if cost is None:
            ruled = (rounds_or_dollars(context.snapshot, draft) or {}).get(player.id)
        verdict = f"costs {cost_words(draft, ruled)}" if ruled else "cannot be kept"
        name = tagged_name(player)
        headline = f"{name} {verdict} in {draft.season}"
        if cost is None:
            known = confirmed_rules(context.snapshot)
            headline = f"{headline}, by the rules" if known else f"{name} has no set cost"
        context.record(f"{headline}.")
    return Reply(f"{headline}.", data={"id": player.id} | cost_data(draft, ruled or None))


def _past_draft(context: Context, season: int | None) -> Draft:
    drafts = {draft.season: draft for draft in main_drafts(context.league)}
    if not drafts:
        raise InputError("This league has no finished draft, so there is no pick to mark.")
    if season not in (None, *drafts):
        years = listing([str(year) for year in drafts], "or")
        raise InputError(f"I have no finished {season} draft. Give {years}.")
    return drafts[season or max(drafts)]


def _mark(
    context: Context, draft: Draft, numbers: str | None, name: str | None, *, undo: bool
) -> Reply:
    """Mark picks of a past draft as keepers, or undo that, and refit the pick curve."""
    named = _find_anybody(context, draft, name) if name else None
    taken_at = next((p for p in draft.picks if named and p.player == named.id), None)
    if numbers:
        picks = list(dict.fromkeys(_pick_at(draft, part) for part in numbers.split(",")))
    elif taken_at:
        picks = [taken_at]
    else:
        raise InputError(f"{name} was not drafted in {draft.season}. Add the pick that stood in.")
    if named and len(picks) > 1:
        raise InputError("A player goes with one pick. Mark them one at a time.")
    if taken_at and taken_at != picks[0]:
        raise InputError(f"{taken_at.name} went at pick {taken_at.number}. Mark that one.")

    marked = []
    with context.store.writing():
        for pick in picks:
            listed = as_listed(context.store, context.entry.id, draft, pick)
            mark = replace(listed, keeper=False) if undo else replace(pick, keeper=True)
            if named and not undo:
                mark = replace(mark, player=named.id, name=named.name, position=named.position)
            save_mark(context.store, context.entry.id, draft, listed, mark)
            marked.append(f"pick {pick.number} ({mark.name or 'no player'})")
        kind = "keepers" if len(picks) > 1 else "a keeper"
        if undo:
            kind = "ordinary"
        headline = f"Marked {listing(marked)} of the {draft.season} draft as {kind}."
        context.record(headline)
    context.turn_to(context.entry.id)
    context.app.after_sync(context.entry)
    follows = "The pick curve is refitted, and keeper costs follow. Syncs leave the mark alone."
    return Reply(headline, facts=[follows], data={"picks": [pick.number for pick in picks]})


def _find_anybody(context: Context, draft: Draft, name: str) -> Player:
    """Find a player by name, among today's and those whom the draft names."""
    drafted = {p.player: Player(p.player, p.name, (p.position,)) for p in draft.picks if p.player}
    return NameIndex({**drafted, **context.nfl.players()}.values()).find(name)


def _pick_at(draft: Draft, text: str) -> Pick:
    """Find the pick that text such as "46" or "5.06" names, or raise an error."""
    if typed := re.fullmatch(r"#?(\d{1,4})(?:\.(\d{1,2}))?", text.strip(), re.ASCII):
        wanted = f"{int(typed[1])}.{int(typed[2]):02}" if typed[2] else int(typed[1])
        for pick in draft.picks:
            if wanted in (pick.number, draft.label(pick.number)):
                return pick
    raise InputError(
        f'The {draft.season} draft has no pick "{text.strip()}". Give a number from 1 to'
        f" {draft.picks[-1].number}, or a round and pick such as 5.06."
    )
