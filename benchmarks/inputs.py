"""The recorded leagues and slates on which commands are timed."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Inputs:
    # Sleeper's ids of 2025 seasons. Without one, the small league is the generated one.
    small_league: str | None
    large_league: str
    # The load benchmark makes its many leagues of this one. It has twelve teams.
    busy_league: str
    # Under dfs/slates, with the standings of a contest.
    small_slate: str
    large_slate: str
    # Under dfs, with the site's ids: for 150 lineups.
    salaries: str


INPUTS = {
    "usual": Inputs(
        small_league=None,
        large_league="905202500000000000",
        busy_league="903202500000000000",
        small_slate="2017-wk02-dk-primetime",
        large_slate="2017-wk02-dk",
        salaries="salaries/dk-classic-2025-wk01.csv",
    ),
    # For figures that are to be published. Never profile or tune on these.
    "other": Inputs(
        small_league="902202500000000000",
        large_league="911202500000000000",
        busy_league="911202500000000000",
        small_slate="2017-wk02-dk-afternoon",
        large_slate="2017-wk02-dk-thu-mon",
        salaries="slates/2019-wk14-dk/salaries.csv",
    ),
}
