"""/admin import: tells what a file is, and hands it to the importer of that kind."""

import pkgutil
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, cast

from analytics.errors import InputError
from analytics.words import listing
from bot.commands.context import Context
from bot.commands.imports.projections import forget, held_projections
from bot.replies.reply import File, Reply, Table
from storage.sources.files.drafts import holds_draft, is_surely_draft
from storage.sources.files.league_projections import holds_projections
from storage.sources.files.rosters import holds_rosters
from storage.sources.files.standings import is_standings
from storage.sources.files.tables import Sheet, read_tops


@dataclass(frozen=True)
class Importer:
    """One kind of file that /admin import takes, and the handler that reads it."""

    # Also a choice of the option `kind`, in the catalog.
    kind: str
    # The columns that it needs.
    needs: str
    # Judges a table by its first rows.
    recognises: Callable[[Sheet], bool]
    # "module:function" taking (context, file, **options) and returning a Reply.
    handler: str
    options: tuple[str, ...] = ()


_LEAGUE = ("season", "name", "slots", "scoring", "last_week", "dynasty", "here", "default")

IMPORTERS = (
    Importer(
        "standings",
        "a DraftKings contest's standings, as exported; they refit this server's ownership model",
        is_standings,
        "bot.commands.dfs.results:import_standings",
    ),
    Importer(
        "drafts",
        "season, pick (or round and pick), player, position; points and keeper if you have them",
        holds_draft,
        "bot.commands.imports.drafts:import_drafts",
        (*_LEAGUE, "teams"),
    ),
    Importer(
        "rosters",
        "team (the fantasy team), player, position",
        holds_rosters,
        "bot.commands.imports.rosters:import_rosters",
        _LEAGUE,
    ),
    Importer(
        "projections",
        "player, and stats or points or ADP, as FantasyPros, FFToday and FFA export them",
        holds_projections,
        "bot.commands.imports.projections:import_projections",
        ("season", "week", "span"),
    ),
)
_FORGETTING = ("season", "week")


def import_file(
    context: Context,
    file: File | None,
    kind: str | None,
    forget_projections: bool | None,
    **options: object,
) -> Reply:
    """Answer /admin import: tell what kind of file it is and hand it to that importer."""
    if forget_projections:
        if file:
            raise InputError("Give a file or forget-projections, one at a time.")
        return forget(context, **_only(options, _FORGETTING, "forgetting projections"))
    if file is None:
        return _explain(context)
    importer = next((each for each in IMPORTERS if each.kind == kind), None)
    importer = importer or _recognise(context, file, options)
    chosen = _only(options, importer.options, f"a file of {importer.kind}")
    return cast(Reply, pkgutil.resolve_name(importer.handler)(context, file, **chosen))


def _recognise(context: Context, file: File, options: dict[str, object]) -> Importer:
    sheets = read_tops(file.name, file.content)
    priced = {"salary": ("Salary",), "game": ("Game Info", "Game")}
    if any(sheet.find_table(priced, priced) for sheet in sheets):
        raise InputError(
            f"{file.name} is a salary file. Give it to {context.spell('dfs lineups')}."
        )
    kinds = {kind for sheet in sheets for kind in _kinds_of(sheet)}
    fitting = [importer for importer in IMPORTERS if importer.kind in kinds]
    # An option that only one of them takes settles it.
    fitting = [each for each in fitting if _given(options) <= {*each.options}] or fitting
    if len(fitting) == 1:
        return fitting[0]
    if fitting:
        choices = listing([importer.kind for importer in fitting], "or")
        raise InputError(
            f"{file.name} could be {choices}, so I stored nothing. Which is it? Import it again"
            " with kind set to that."
        )
    raise InputError(
        f"I can't tell what {file.name} holds. It needs a header with player and then pick (for"
        " drafts), fantasy team (for rosters) or points (for projections), with rows under it."
    )


def _kinds_of(sheet: Sheet) -> list[str]:
    """Standings and drafts also have players, teams and points, but their own columns decide."""
    if is_standings(sheet):
        return ["standings"]
    if is_surely_draft(sheet):
        return ["drafts"]
    return [importer.kind for importer in IMPORTERS if importer.recognises(sheet)]


def _given(options: dict[str, Any]) -> set[str]:
    return {name for name, value in options.items() if value is not None and value is not False}


def _only(options: dict[str, Any], wanted: tuple[str, ...], use: str) -> dict[str, Any]:
    if others := _given(options) - {*wanted}:
        raise InputError(f"{min(others).replace('_', '-')} does not apply to {use}. Leave it out.")
    return {name: options[name] for name in wanted}


def _explain(context: Context) -> Reply:
    tables = [
        Table("Columns", [(each.kind.capitalize(), each.needs) for each in IMPORTERS]),
        Table("This league's own", held_projections(context)),
    ]
    return Reply(
        f"Give me a CSV or xlsx file: {context.spell('admin import', file='FILE')}.",
        tables=[table for table in tables if table.rows],
        title="What I can import",
        tone="info",
    )
