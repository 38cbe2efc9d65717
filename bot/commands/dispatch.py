"""The one way in to a handler: who may run it and what it accepts are checked here."""

import errno
import logging
import math
import pkgutil
import sqlite3
from collections.abc import Callable, Mapping
from dataclasses import replace

from analytics.errors import InputError
from analytics.words import listing
from bot.commands.catalog import BUTTONS, COMMANDS
from bot.commands.catalog.types import (
    LEAGUE_OPTION,
    MAX_FILE_BYTES,
    MAX_TEXT_LENGTH,
    Access,
    Button,
    Command,
    Needs,
    Option,
)
from bot.commands.context import Context
from bot.commands.needs import answer_for_files
from bot.replies.data_age import oldest_overdue_input
from bot.replies.reply import File, Reply
from bot.runtime.runner import StoppedError
from storage.errors import UnavailableError

# These sync by themselves, or need nothing from the platform.
_WITHOUT_CATCHING_UP = ("admin sync", "admin disconnect", "admin pause", "admin log")

log = logging.getLogger(__name__)


def run_command(context: Context, command: Command, given: Mapping[str, object]) -> Reply:
    """Check the caller's rights and options, and run the command's handler.

    `given` is keyed by each option's `parameter`; absent and None both mean the default.
    """
    check_access(context, command)
    options = {o.parameter: _checked(o, given.get(o.parameter)) for o in command.options}
    if command.takes_league and (league := options.pop(LEAGUE_OPTION.parameter, None)):
        context.choose_league(str(league))
    if command.needs >= Needs.LEAGUE and command.name not in _WITHOUT_CATCHING_UP:
        context.catch_up()
    reply = answer_for_files(context, command, options)
    if reply is None:
        reply = pkgutil.resolve_name(command.handler)(context, **options)
    return _with_age_first(context, reply)


def press_button(context: Context, button: Button, argument: str, *chosen: object) -> Reply:
    """Check the caller's rights, and run the handler of a button or menu."""
    check_access(context, button)
    handler = pkgutil.resolve_name(button.handler)
    return _with_age_first(context, handler(context, argument, *chosen))


def _with_age_first(context: Context, reply: Reply) -> Reply:
    """Nobody reads the small print before acting on a verdict."""
    overdue = oldest_overdue_input(context.snapshot) if context.used.fresh_data else None
    if overdue is None:
        return reply
    return replace(reply, headline=f"This is old, from {overdue}. {reply.headline}")


def complete(context: Context, command: Command, option: Option, typed: str) -> list[str]:
    """Suggest values for an option that is being typed, best first."""
    if option.complete is None:
        return []
    try:
        check_access(context, command)
        return list(pkgutil.resolve_name(option.complete)(context, typed[:MAX_TEXT_LENGTH]))
    except InputError:
        return []


def check_access(context: Context, declared: Command | Button) -> None:
    """Refuse a caller who may not use that command or button."""
    if declared.access is Access.ADMIN and not context.caller.is_admin:
        raise InputError("That needs the Manage Server permission. Ask the commissioner.")


def check_file_size(name: str, size: int) -> None:
    """Refuse an upload that is too large. Front ends call this before they read one."""
    if size > MAX_FILE_BYTES:
        raise InputError(
            f"{name} is {size / 2**20:.1f} MB, and the limit is {MAX_FILE_BYTES // 2**20} MB."
            " Check that it is the right file."
        )


def explain(error: Exception) -> str:
    """Say what went wrong, for the user. Our own bugs are logged, never shown."""
    if isinstance(error, InputError | UnavailableError):
        return str(error)
    if isinstance(error, StoppedError):
        return "Stopped before it was done."
    if isinstance(error, sqlite3.Error | OSError) and (trouble := _disk_trouble(error)):
        log.error("%s (%s)", trouble, error)
        return trouble
    log.error("A command failed", exc_info=error)
    return "Something went wrong on my side. The details are in the host's log."


def _disk_trouble(error: sqlite3.Error | OSError) -> str | None:
    code = getattr(error, "sqlite_errorname", "")
    if (
        code.startswith(("SQLITE_FULL", "SQLITE_IOERR"))
        or getattr(error, "errno", 0) == errno.ENOSPC
    ):
        return "The host's disk is full or failing, so that was not saved. Free some room there."
    if code.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
        return "The store is damaged. The host can put back a backup with frontoffice restore."
    if code.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN")) or isinstance(
        error, PermissionError
    ):
        return "I may not write to my own folder. The host can check FRONTOFFICE_HOME."
    return None


def load_handlers() -> None:
    """Import every handler, and run its module's `warm_up`, so no first answer is slow."""
    for warm_up in handler_hooks("warm_up"):
        warm_up()


def handler_hooks(name: str) -> list[Callable[..., None]]:
    """Find the function of this name in each module of handlers that has one."""
    declared: list[Command | Button] = [*COMMANDS.values(), *BUTTONS.values()]
    modules = sorted({each.handler.partition(":")[0] for each in declared})
    found = (getattr(pkgutil.resolve_name(module), name, None) for module in modules)
    return [hook for hook in found if hook]


def _checked(option: Option, value: object) -> object:
    if isinstance(value, str):
        value = value.strip() or None
    if value is None:
        if option.required:
            raise InputError(f"The option {option.name} is missing. {option.help}")
        return option.default
    if isinstance(value, File):
        check_file_size(value.name, len(value.content))
    elif isinstance(value, str):
        if len(value) > MAX_TEXT_LENGTH:
            raise InputError(f"{option.name} is over {MAX_TEXT_LENGTH} characters. Shorten it.")
        if option.choices:
            value = value.casefold()
            if value not in option.choices:
                raise InputError(f"{option.name} must be {listing(option.choices, 'or')}.")
    elif isinstance(value, int | float):
        low = -math.inf if option.minimum is None else option.minimum
        high = math.inf if option.maximum is None else option.maximum
        if not low <= value <= high:
            raise InputError(f"{option.name} must be from {low:,} to {high:,}, not {value}.")
    return value
