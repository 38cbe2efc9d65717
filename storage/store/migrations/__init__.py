"""The schema, as numbered steps: one module a step, each with an `apply(db)`.

A released step never changes. Add the next number instead.
"""

import importlib
import pkgutil

from sqlite_utils import Database, Migrations

NAMES = sorted(module.name for module in pkgutil.iter_modules(__path__))
MIGRATIONS = Migrations("frontoffice")

for _name in NAMES:
    MIGRATIONS(name=_name)(importlib.import_module(f"{__name__}.{_name}").apply)


def is_from_newer_release(db: Database) -> bool:
    """Tell whether a store has had a migration that this release does not know."""
    return any(step.name not in NAMES for step in MIGRATIONS.applied(db))
