"""Reading and completing an option that names any player."""

from analytics.league.names import without_notes
from analytics.league.nfl import Player
from bot.commands.context import Context
from bot.snapshot.player_names import league_names, name_index, owned_suggestion

_SUGGESTIONS = 25


def find_player(context: Context, text: str) -> Player:
    """Find the player whom a name, nickname or suggestion means, or raise InputError."""
    active = league_names(context.snapshot).active
    if not active.candidates(text):
        # He may be between teams, or play where this league starts nobody.
        everyone = name_index(context.snapshot, context.nfl.players().values())
        if everyone.candidates(text):
            return everyone.find(text)
    return active.find(text)


def find_players(context: Context, text: str) -> list[Player]:
    """Find each of the players in a list with commas between them."""
    names = without_notes(text).split(",")
    return [find_player(context, name.strip()) for name in names if name.strip()]


def complete_player(context: Context, typed: str) -> list[str]:
    """Suggest the players who fit what is typed, the most notable first."""
    active = league_names(context.snapshot).active
    found = active.like(typed) or active.nearest(typed)
    return [owned_suggestion(context.snapshot, player) for player in found[:_SUGGESTIONS]]


def complete_players(context: Context, typed: str) -> list[str]:
    """Suggest the next player of a list with commas between them."""
    *done, last = (part.strip() for part in without_notes(typed).split(","))
    choices = complete_player(context, last)
    return [", ".join([*done, each]) for each in choices if without_notes(each) not in done]
