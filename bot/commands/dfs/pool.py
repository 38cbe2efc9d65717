"""The asker's own projections and ownership: reading them, keeping them and saying so."""

from collections.abc import Collection
from dataclasses import replace

from analytics.dfs.points import ownership_shares
from analytics.dfs.pool import PlayerPool
from analytics.dfs.slate import Projection
from analytics.errors import InputError
from analytics.words import count
from bot.commands.context import Context
from bot.replies.dfs_sources import SourceNotes, source_notes
from bot.replies.reply import File
from bot.snapshot.dfs import ChosenSlate, load_pool
from storage.sources.files.projections import read_ownership, read_projection_file
from storage.store import slates
from storage.store.nfl import NflStore


def member_pool(
    context: Context,
    chosen: ChosenSlate,
    projections: File | None = None,
    ownership: File | None = None,
    locked: Collection[int] = (),
    *,
    forget: bool = False,
) -> tuple[PlayerPool, SourceNotes]:
    """Build a slate's pool with the files just sent, which are then kept, or the earlier ones."""
    store, member, slate, stored = context.store, context.caller.member, chosen.slate, chosen.stored

    def earlier(figures: slates.Figures) -> tuple[Projection, ...]:
        return slates.load_projections(store, stored, member, figures) if stored else ()

    def keep(rows: tuple[Projection, ...], figures: slates.Figures) -> None:
        if stored:
            slates.save_projections(store, stored, member, rows, context.now, figures)

    site, read = slate.format.site, None
    rows = () if forget else earlier("projections")
    if projections:
        read = read_projection_file(projections.name, projections.content, site)
        rows = read.rows
    # Built first, so that a file which is refused does not replace a good one.
    pool = load_pool(context.app, context.now, chosen, rows, locked)
    said = source_notes(pool, chosen.timing, NflStore(store, slate.world), context.now)
    if forget:
        keep((), "ownership")
    if read or forget:
        keep(rows, "projections")
    elif rows:
        said.notes.insert(0, "That is your earlier upload; forget-projections drops it.")

    if chosen.read:
        what = count(len(slate.players), "salary", "salaries")
        if chosen.entries:
            what += f" and {count(len(chosen.entries), 'entry', 'entries')}"
        said.add_file(what, chosen.read)
    elif stored and not stored.is_demo and not slates.has_own_copy(store, stored, member):
        said.add_borrowed(pool)
    if read:
        said.add_file(count(len(rows), "projection"), read)
    if ownership:
        read = read_ownership(ownership.name, ownership.content, site)
        said.add_file(f"the ownership of {count(len(read.ownership), 'player')}", read)
    sent = read.ownership if read else ()
    try:
        shares = ownership_shares(slate, sent or earlier("ownership"))
    except InputError as error:
        if ownership:
            raise
        said.warnings.append(f"{error} I did not use it.")
        return pool, said
    if sent:
        keep(sent, "ownership")
    return replace(pool, ownership=shares), said
