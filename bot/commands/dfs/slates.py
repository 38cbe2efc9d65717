"""Which slate a question is about: an upload, or one that the server remembers."""

from analytics.dfs.rules_text import slate_names
from analytics.dfs.slate import SlatePlayer
from analytics.dfs.timing import injuries_last
from analytics.errors import InputError
from analytics.league.names import describe
from bot.commands.context import Context
from bot.jobs.refresh import refresh_nfl
from bot.replies.reply import File
from bot.replies.slate_label import slate_label
from bot.snapshot.dfs import ChosenSlate, place_slate
from storage.sources.files.salaries import read_salaries
from storage.store import slates
from storage.store.dfs_switch import dfs_is_on
from storage.store.slates import SlateEntry


def require_dfs(context: Context) -> None:
    """Raise InputError if the commissioner has switched daily fantasy off in this server."""
    if not dfs_is_on(context.store, context.caller.server):
        raise InputError(
            "Daily fantasy is switched off in this server. The commissioner can switch it on with"
            f" {context.spell('admin rules', dfs='on')}."
        )


def choose(context: Context, upload: File | None, wanted: str | None) -> ChosenSlate:
    """Read and remember an uploaded salary file, or else find the remembered one that is wanted."""
    if upload and wanted:
        raise InputError("Give either a salary file or a remembered slate, not both.")
    chosen = _uploaded(context, upload) if upload else _remembered(context, wanted)
    if chosen.stored and wanted:
        slates.choose_slate(context.store, chosen.stored, context.caller.member, context.now)
    return chosen


def complete_slates(context: Context, typed: str) -> list[str]:
    """Suggest the remembered slates that fit what was typed."""
    return [choice(entry) for entry in _slates_like(context, typed)]


def complete_players(context: Context, typed: str) -> list[str]:
    """Complete the last name in a list, from the asker's default slate."""
    known = _slates_like(context, "")
    slate = slates.load_slate(context.store, known[0], context.caller.member) if known else None
    before, _, last = typed.rpartition(",")
    players: list[SlatePlayer] = slate_names(slate).like(last)[:25] if slate else []
    return [f"{before}, {describe(player)}".removeprefix(", ") for player in players]


def choice(entry: SlateEntry) -> str:
    """Label a remembered slate as the slate option takes it."""
    return f"#{entry.id} {entry.label}"


def _slates_like(context: Context, text: str) -> list[SlateEntry]:
    known = slates.slates_for(
        context.store, context.caller.server, context.caller.member, context.now
    )
    sites = {"dk": "draftkings", "fd": "fanduel"}
    words = [sites.get(word, word) for word in text.casefold().split()]
    if words and (text.isdecimal() or words[0].startswith("#")):
        return [entry for entry in known if words[0].removeprefix("#") == str(entry.id)]
    return [entry for entry in known if all(word in entry.label.casefold() for word in words)]


def _remembered(context: Context, wanted: str | None) -> ChosenSlate:
    slates.forget_old(context.store, context.now)
    known, found = _slates_like(context, ""), _slates_like(context, wanted or "")
    if wanted and known and len(found) != 1:
        problem = "fits several slates" if found else "is no slate that I remember"
        options = "; ".join(choice(entry) for entry in found or known)
        raise InputError(f'"{wanted}" {problem}. Give the number of one of these: {options}.')
    slate = slates.load_slate(context.store, found[0], context.caller.member) if found else None
    if slate is None:
        raise InputError(
            "I have no salary file for games still to come. Download the player list from the"
            " contest's page on DraftKings or FanDuel, and send it with"
            f" {context.spell('dfs lineups', salaries='FILE')}."
        )
    if slate.world == "demo":
        return ChosenSlate(slate, "current", found[0])
    refresh_nfl(context.app, injuries_last(slate, context.now))
    return ChosenSlate(slate, "current" if slate.kickoffs or slate.week else "unknown", found[0])


def _uploaded(context: Context, upload: File) -> ChosenSlate:
    read = read_salaries(upload.name, upload.content)
    slate, timing, until = place_slate(context.store, read, context.now)
    if timing != "past":
        refresh_nfl(context.app, injuries_last(slate, context.now))
        slate, timing, until = place_slate(context.store, read, context.now)
    stored = None
    if timing != "past":
        server, member = context.caller.server, context.caller.member
        stored = slates.remember_slate(
            context.store, server, slate, slate_label(slate), context.now, until, member
        )
    return ChosenSlate(slate, timing, stored, read.entries, read)
