"""What the market, the experts and the league's admins had said by a snapshot's time."""

from collections.abc import Mapping
from datetime import date

from analytics.league.adp import adp_ranks, choose_adp
from analytics.league.market import Opinions, RankList
from analytics.league.nfl import WHOLE_SEASON
from analytics.league.rank_lists import (
    LATER_WEEKS_LAST,
    ListKind,
    dynasty_kind,
    football_day,
    is_current,
    week_begins,
)
from analytics.league.scoring import StatLines
from bot.snapshot.shared import once_per_revision
from bot.snapshot.view import Snapshot
from storage.store.nfl import NflStore
from storage.store.opinions import END_OF_TIME, OpinionStore

_DYNASTY_ADP = {"dynasty 1qb": "adp_dynasty_ppr", "dynasty 2qb": "adp_dynasty_2qb"}
# Fewer players than this with an ADP are strays, and no list.
_FEWEST_WITH_ADP = 50


@once_per_revision
def opinions_of(snapshot: Snapshot) -> Opinions:
    """Gather the ranks and later weeks' projections that were current at a snapshot's time."""
    year, _ = snapshot.league.current.week_ahead
    stored = OpinionStore(snapshot.store, snapshot.league.world)
    later: dict[int, StatLines] = {}
    for week in _later_weeks_fetched(snapshot):
        if lines := stored.later_week(year, week, snapshot.as_of or END_OF_TIME):
            later[week] = lines
    kind = dynasty_kind(snapshot.league.current.rules)
    experts = current_list(snapshot, "rest of season") or current_list(snapshot, "draft")
    return Opinions(
        dynasty=current_list(snapshot, kind),
        rest_of_season=experts or _season_adp(snapshot),
        later_weeks=later,
        dynasty_adp=_dynasty_adp(snapshot, kind),
    )


def out_until(snapshot: Snapshot) -> Mapping[str, int]:
    """Return the week of return, or NEXT_SEASON, of each player who an admin says is out."""
    return snapshot.nfl.out_until


def opinion_day(snapshot: Snapshot) -> date:
    """Return the day against which the age of a snapshot's opinions is judged."""
    if snapshot.as_of:
        return snapshot.as_of.date()
    # The demo league never plays on, so its clock stands still too.
    now = snapshot.entry.synced_at if snapshot.league.world == "demo" else snapshot.now
    return football_day(now.date(), snapshot.nfl.calendar())


def current_list(snapshot: Snapshot, kind: ListKind) -> RankList | None:
    """Read the last list of a kind that had been published, unless it was out of date."""
    # A list bears no hour, so an earlier time sees none of its own day.
    before = snapshot.as_of.date() if snapshot.as_of else date.max
    found = OpinionStore(snapshot.store, snapshot.league.world).ranks(kind, before)
    year, week = snapshot.league.current.week_ahead
    if found and is_current(kind, found.published, opinion_day(snapshot), year, week):
        return found
    return None


def _later_weeks_fetched(snapshot: Snapshot) -> dict[int, str]:
    """Find the later weeks that had recent projections, with when each had been fetched."""
    year, this_week = snapshot.league.current.week_ahead
    stored, day = OpinionStore(snapshot.store, snapshot.league.world), opinion_day(snapshot)
    return {
        week: at.isoformat()
        for week, at in stored.weeks_fetched(year, snapshot.as_of or END_OF_TIME).items()
        if week > this_week and day - at.date() <= LATER_WEEKS_LAST
    }


def _season_adp(snapshot: Snapshot) -> RankList | None:
    """Rank players by ADP, which stands in for the experts until the season begins."""
    year, week = snapshot.league.current.week_ahead
    lines = snapshot.nfl.projections(year) if week == 1 else None
    _, adp = choose_adp(lines, snapshot.league.current.rules, dynasty=False)
    if lines is None or len(adp) < _FEWEST_WITH_ADP:
        return None
    return adp_ranks(adp, lines.players, opinion_day(snapshot))


def _dynasty_adp(snapshot: Snapshot, kind: ListKind) -> RankList | None:
    """Rank players by the dynasty ADP in Sleeper's projections for the season ahead."""
    year, _ = snapshot.league.current.week_ahead
    nfl = NflStore(snapshot.store, snapshot.league.world)
    fetched = nfl.fetched("projections").get((year, WHOLE_SEASON))
    if fetched is None or fetched > (snapshot.as_of or END_OF_TIME):
        return None
    lines = nfl.projections(year)
    adp = lines.column(_DYNASTY_ADP[kind]) if lines else {}
    if len(adp) < _FEWEST_WITH_ADP:
        return None
    order = sorted(adp.keys() & nfl.players().keys(), key=lambda player: (adp[player], player))
    # Drafts end when the season begins, however lately their averages were fetched.
    published = min(fetched.date(), week_begins(year, 1), opinion_day(snapshot))
    ranks = {player: float(rank) for rank, player in enumerate(order, 1)}
    return RankList("Sleeper's dynasty ADP", published, ranks)
