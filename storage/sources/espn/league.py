"""An ESPN league and its seasons, which all share the league's id."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from analytics.league.history import Season
from storage.errors import UnavailableError
from storage.sources.calls import RefusedError, together
from storage.sources.espn import shapes
from storage.sources.espn.api import FIRST_MODERN_SEASON, SIGN_IN_NEEDED, Espn, IncompleteError
from storage.sources.espn.players import Directory
from storage.sources.espn.season import read_season

FIRST_SEASON = 2004


@dataclass(frozen=True)
class Newest:
    """The outcome of a search for a league's latest season."""

    year: int = 0
    settings: shapes.League | None = None
    # Later years that ESPN shows only to somebody who is signed in.
    private: tuple[int, ...] = ()


def league_id_of(season: Season) -> str:
    return season.id.partition("-")[0]


async def find_newest(espn: Espn, first: int, last: int) -> Newest:
    """Nothing names a league's latest season, so ask for the likeliest years first."""
    private: list[int] = []

    async def settings(year: int) -> shapes.League | None:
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
) -> tuple[Season, ...]:
    """The newest season and all before it, oldest first. One that is refused is left out."""
    assert newest.settings is not None
    seasons = {season.year: season for season in stored}
    earlier = {
        y for y in newest.settings.status.previous_seasons if FIRST_SEASON <= y < newest.year
    }
    # The season that was connected first has the bare id, by which the league is looked up.
    season_id = f"{espn.league_id}-{newest.year}" if stored else espn.league_id
    report(f"Reading the {newest.year} season")
    seasons[newest.year] = await read_season(
        espn, directory, newest.settings, newest.year, season_id, seasons.get(newest.year)
    )
    for year in sorted(earlier, reverse=True):
        before = seasons.get(year)
        if before and before.status == "complete" and not (before.missing or before.unmatched):
            continue
        report(f"Reading the {year} season")
        if found := await espn.if_offered(year, "mSettings"):
            with suppress(RefusedError, IncompleteError):
                season_id = f"{espn.league_id}-{year}"
                seasons[year] = await read_season(espn, directory, found, year, season_id, before)
    *past, current = (season for _, season in sorted(seasons.items()))
    withheld = sorted({*(earlier - seasons.keys()), *newest.private})
    return (*past, replace(current, withheld=tuple(withheld)))


async def refetch_season(espn: Espn, directory: Directory, before: Season) -> Season:
    found = await espn.view(before.year, ["mSettings"])
    if found is None:
        raise UnavailableError(f"ESPN no longer finds {before.name}. Try again later.")
    return await read_season(espn, directory, found, before.year, before.id, before)
