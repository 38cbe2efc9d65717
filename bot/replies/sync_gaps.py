"""What a sync did not bring, and what that costs."""

from analytics.league.history import League
from analytics.words import count, listing
from storage.store.nfl import NflStore


def describe_gaps(league: League, nfl: NflStore) -> list[str]:
    """Write a sentence on each thing that a sync did not bring."""
    # For a league from files, the NFL's data is fetched only once a command needs it.
    feeds = [] if league.platform == "files" else _nfl_gaps(league, nfl)
    return [*_league_gaps(league), *_unmatched(league), *feeds]


def _league_gaps(league: League) -> list[str]:
    years: dict[str, list[str]] = {}
    for season in league.seasons:
        for feed in season.missing:
            if season.last_scored_week or feed in ("rosters", "draft picks"):
                years.setdefault(feed, []).append(str(season.year))
    feeds: dict[str, list[str]] = {}
    for feed, lacking in years.items():
        feeds.setdefault(listing(lacking), []).append(feed)
    gaps = [f"{league.service} left out {listing(f)} for {when}." for when, f in feeds.items()]
    if withheld := [str(year) for year in league.current.withheld]:
        gaps.append(
            f"{league.service} would not share {listing(withheld)}. If a sign-in is what it wants,"
            " the host can add one (docs/espn.md); then connect again."
        )
    return gaps


def _unmatched(league: League) -> list[str]:
    names = {p: name for season in league.seasons[::-1] for p, name in season.unmatched.items()}
    held = [names[p] for team in league.current.teams for p in team.players if p in names]
    gaps = []
    if names:
        gaps.append(
            f"I could not match {count(len(names), 'player')} to the NFL's stats:"
            f" {listing([*names.values()], most=3)}."
            " Picks spent on them are left out of pick values."
        )
    if held:
        gaps.append(f"On a roster now, with no forecast: {listing(held, most=8)}.")
    return gaps


def _nfl_gaps(league: League, nfl: NflStore) -> list[str]:
    current = league.current
    gaps = []
    stored = nfl.fetched("stats")
    unscored = [
        str(season.year)
        for season in league.seasons
        if any(
            (season.year, w) not in stored
            for w in season.rules.weeks
            if w <= season.last_scored_week
        )
    ]
    if unscored:
        gaps.append(f"Some weekly stats are missing for {listing(unscored)}.")
    if not any(year >= current.year for year, _ in nfl.fetched("projections")):
        gaps.append("No projections came, so advice rests on recent scoring until they do.")
    if not nfl.fetched("games"):
        gaps.append("The NFL schedule did not come, so kickoffs and later byes are unknown.")
    return gaps
