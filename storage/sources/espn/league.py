"""An ESPN league and its seasons, which all share the league's id."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from analytics.league.history import Season
from storage.errors import GoneError
from storage.sources.calls import RefusedError, together
from storage.sources.espn import shapes
from storage.sources.espn.api import FIRST_MODERN_SEASON, SIGN_IN_NEEDED, Espn, IncompleteError
from storage.sources.espn.players import Directory
from storage.sources.espn.rules import UnknownFormatError
from storage.sources.espn.season import read_season

FIRST_SEASON = 2004


@dataclass(frozen=True)
class Newest:
    """The outcome of a search for a league's latest season."""

    year: int = 0
    settings: shapes.EspnLeague | None = None
    # Later years that ESPN shows only to somebody who is signed in.
    private: tuple[int, ...] = ()


def league_id_of(season: Season) -> str:
    """Return the ESPN id of a stored season's league."""
    return season.id.partition("-")[0]


async def find_newest(espn: Espn, first: int, last: int) -> Newest:
    """Find a league's latest season by trying the likeliest years first, as nothing names it."""
    private: list[int] = []

    async def settings(year: int) -> shapes.EspnLeague | None:
        try:
            return await espn.view(year, ["mSettings"])
        except RefusedError as error:
            # A redirect says nothing about whether the season exists.
            if error.status < 400:
                raise
            if error.status in SIGN_IN_NEEDED:
                private.append(year)
            return None

    for oldest in (last - 1, FIRST_MODERN_SEASON, first):
        years = range(last, max(oldest, first) - 1, -1)
        for year, found in zip(years, await together(map(settings, years)), strict=True):
            if found:
                return Newest(year, found, tuple(sorted(y for y in private if y > year)))
        last = min(last, years.stop)
    return Newest(private=tuple(sorted(private)))


async def fetch_seasons(
    espn: Espn,
    directory: Directory,
    newest: Newest,
    stored: Sequence[Season],
    report: Callable[[str], None],
    reread: Collection[int] = (),
) -> tuple[Season, ...]:
    """Read the newest season and all before it, oldest first. One that is refused is left out.

    A whole, finished season of `stored` is read again only if its year is in `reread`.
    """
    assert newest.settings is not None
    status = newest.settings.status
    earlier = {y for y in status.previous_seasons if FIRST_SEASON <= y < newest.year}
    seasons = {season.year: season for season in stored}
    if "previous_seasons" in status.model_fields_set:
        seasons = {y: season for y, season in seasons.items() if y in earlier or y == newest.year}
    # The season that was connected first has the bare id.
    season_id = f"{espn.league_id}-{newest.year}" if stored else espn.league_id
    report(f"Reading the {newest.year} season")
    read = partial(read_season, espn, directory, recheck_trades=True)
    before = seasons.get(newest.year)
    seasons[newest.year] = await read(newest.settings, newest.year, season_id, before)
    for year in sorted(earlier, reverse=True):
        before = seasons.get(year)
        whole = before and before.status == "complete" and not (before.missing or before.unmatched)
        if whole and year not in reread:
            continue
        report(f"Reading the {year} season")
        if found := await espn.if_offered(year, "mSettings"):
            with suppress(RefusedError, IncompleteError, UnknownFormatError):
                season_id = f"{espn.league_id}-{year}"
                seasons[year] = await read(found, year, season_id, before)
    *past, current = (season for _, season in sorted(seasons.items()))
    withheld = sorted({*(earlier - seasons.keys()), *newest.private})
    past = [replace(season, withheld=()) for season in past]
    return (*past, replace(current, withheld=tuple(withheld)))


async def refetch_season(espn: Espn, directory: Directory, before: Season) -> Season:
    """Read one stored season again."""
    found = await espn.view(before.year, ["mSettings"])
    if found is None:
        raise GoneError("ESPN", before.name)
    return await read_season(espn, directory, found, before.year, before.id, before)
