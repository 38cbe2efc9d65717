"""How often the data behind a league's answers has changed, whichever process wrote it."""

from typing import NamedTuple

from storage.store.database import Store
from storage.store.leagues import LeagueEntry


class Revision(NamedTuple):
    """Counts of changes. They only rise, so a change that is undone counts twice."""

    seasons: int
    # To what the league adds to them: settings, keepers, projections, absences and fits.
    edits: int
    nfl: int


def revision_of(store: Store, entry: LeagueEntry) -> Revision:
    """Read the revision of a league's data, whose seasons are those that `entry` names."""
    query = "SELECT (SELECT edits FROM leagues WHERE id = ?), number FROM nfl_revision"
    edits, nfl = store.db.execute(query, [entry.id]).fetchone()
    return Revision(entry.revision, edits or 0, nfl)
