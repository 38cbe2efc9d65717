"""/admin player: saying that a player is out, where no feed knows for how long."""

import re

from analytics.errors import InputError
from analytics.league.names import injury_tag, tagged_name
from analytics.league.nfl import NEXT_SEASON, weeks_in
from analytics.words import count
from bot.commands.context import Context
from bot.commands.players import find_player
from bot.replies.reply import Reply
from storage.store.absences import clear_absence, set_absence

_SEASON = "season"


def player(context: Context, name: str | None, until: str | None, clear: bool) -> Reply:
    """Say that a player is out until a week, take that back, or list who is said to be out."""
    if until is None and not clear and name is None:
        return _listed(context)
    if name is None:
        raise InputError("Add the player's name.")
    if until is not None and clear:
        raise InputError("Give until or clear, not both.")
    found = find_player(context, name)
    if clear:
        if not found.out_until:
            raise InputError(f"No admin has said that {found.name} is out, so nothing is to clear.")
        clear_absence(context.store, context.entry.id, found.id)
        context.record(f"Took back that {found.name} is {injury_tag(found)}.")
        named = tagged_name(context.nfl.players()[found.id])
        return Reply(f"{named} goes by the injury reports again.", data=_data(context))
    if until is None:
        raise InputError(f'Add until: the week in which {found.name} is back, or "{_SEASON}".')
    year, back = context.league.current.week_ahead[0], _week_back(context, until)
    set_absence(context.store, context.entry.id, year, found.id, back)
    context.forget_snapshot()
    tag = injury_tag(context.nfl.players()[found.id])
    context.record(f"Said that {found.name} is {tag}.")
    then = "" if back == NEXT_SEASON else f" through week {back - 1}"
    return Reply(
        f"{found.name} is {tag}.",
        facts=[f"This league's lineups, waivers, trades, odds and alerts count him out{then}."],
        notes=[f"To take it back: {context.spell('admin player', name=found.name, clear=True)}"],
        data=_data(context),
    )


def complete_until(context: Context, typed: str) -> list[str]:
    """Suggest the weeks in which a player could be back."""
    choices = [_SEASON, *(f"week {week}" for week in _weeks_back(context))]
    return [choice for choice in choices if typed.strip().casefold() in choice]


def _weeks_back(context: Context) -> range:
    year, week = context.league.current.week_ahead
    return range(week + 1, weeks_in(year) + 1)


def _week_back(context: Context, text: str) -> int:
    """Read "12", "week 12" or "season" as the week of a player's return."""
    typed, weeks = text.strip().casefold(), _weeks_back(context)
    if re.fullmatch(r"((for )?the |(rest|end) of (the )?|next )?(season|year)|ros", typed):
        return NEXT_SEASON
    number = re.fullmatch(r"(?:week|wk|w)? ?([0-9]{1,2})", typed)
    if number and int(number[1]) in weeks:
        return int(number[1])
    option = f"the week in which he is back, from {weeks[0]} to {weeks[-1]}, or " if weeks else ""
    raise InputError(f'For until, give {option}"{_SEASON}".')


def _listed(context: Context) -> Reply:
    players = context.nfl.players()
    out = [tagged_name(players[id_]) for id_ in context.nfl.out_until if id_ in players]
    who = count(len(out), "player") if out else "nobody"
    return Reply(
        f"Admins have ruled out {who}.",
        facts=out,
        notes=[f"To rule one out: {context.spell('admin player', name='NAME', until='WEEK')}"],
        data=_data(context),
    )


def _data(context: Context) -> dict[str, object]:
    """List who is out, each with his week of return, which is null if that is next season."""
    out = context.nfl.out_until.items()
    return {"out": [{"id": p, "until": None if w == NEXT_SEASON else w} for p, w in out]}
