"""`frontoffice backup` and `frontoffice restore`."""

from datetime import UTC, datetime
from pathlib import Path

from analytics.errors import InputError
from bot.replies.reply import Reply
from bot.settings import load_settings
from bot.terminal import render
from storage.store import backups
from storage.store.database import sole_user

_LISTED = 10


def backup(to: Path | None, _json: bool) -> None:
    """Copy the store to a new file, by default in the backups folder."""
    store = load_settings().store_path
    if not store.exists():
        raise InputError(f"There is no store in {store.parent} yet. Check FRONTOFFICE_HOME.")
    target = backups.backup_path(store, "manual", datetime.now(UTC))
    if to is not None:
        target = to / target.name if to.is_dir() or not to.suffix else to
    if target.exists():
        raise InputError(f"{target} is there already. Give a new name with --to.")
    backups.back_up(store, target)
    reply = Reply("Backed up. The copy holds every league, but not the Discord token.")
    render.show(reply, [str(target.resolve())], _json)


def restore(file: Path | None, _json: bool) -> None:
    """Put a backup in the store's place, or list the backups if none is named."""
    store = load_settings().store_path
    if file is None:
        found = sorted(backups.backup_folder(store).glob("*.db"), key=lambda f: -f.stat().st_mtime)
        listed = "".join(f"\n  {each}" for each in found[:_LISTED])
        raise InputError(
            "Name the backup: frontoffice restore FILE."
            + (f" Newest first:{listed}" if found else f" There are none beside {store}.")
        )
    with sole_user(store):
        kept = backups.restore(store, file, datetime.now(UTC))
    facts = ["The store that it replaced is kept, in case you want it back."] if kept else []
    render.show(Reply(f"Restored {file.name}.", facts=facts), [str(kept)] if kept else [], _json)
