"""From the rows of a file to the seasons of a league, new or stored."""

import math
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from analytics.errors import InputError
from analytics.league.draft import Draft, DraftStyle, Pick
from analytics.league.history import Season, Team
from analytics.league.nfl import Calendar
from analytics.league.rules import Rules
from analytics.league.typed_rules import TypedRules, rules_for
from storage.sources.files.drafts import FileDraft

# A rookie draft does not show the size of a roster.
_DYNASTY_BENCH = 15


def is_over(year: int, today: date) -> bool:
    """Tell by the date alone whether a season is over, as each is by the tenth of January."""
    return today > date(year + 1, 1, 10)


def nearest(stored: Sequence[Season], year: int) -> Season | None:
    """Find the stored season closest to a year, the later of two."""
    return min(stored, key=lambda season: (abs(season.year - year), -season.year), default=None)


def season_of_draft(
    read: FileDraft,
    blank: Season,
    stored: Sequence[Season],
    earlier: Season | None,
    typed: TypedRules,
    today: date,
) -> Season:
    """Build a season from one draft of a file.

    `blank` gives the season's id, year and name, and `earlier` is the file's season before it.

    Its picks have no players yet.
    """
    near, year = nearest(stored, read.season), read.season
    same = near if near and near.year == year else None
    rounds = math.ceil(read.picks[-1].number / read.teams)
    positions = [pick.player.position for pick in read.picks]
    rules = rules_for(year, read.teams, positions, typed, near)
    rookies = rules.kind == "dynasty" and rounds < len(rules.slots)
    neighbour = same or earlier or near
    if rookies:
        rules = replace(rules, bench=neighbour.rules.bench if neighbour else _DYNASTY_BENCH)
    if (kept := sum(pick.keeper for pick in read.picks)) and rules.kind != "dynasty":
        rules = replace(rules, kind="keeper", keepers=math.ceil(kept / read.teams))

    if same and any(team.players for team in same.teams) and len(same.teams) == read.teams:
        rules = replace(rules, bench=max(same.rules.roster_size - len(rules.slots), 0))
        teams = tuple(replace(team, starters=(None,) * len(rules.slots)) for team in same.teams)
    else:
        owners = [pick.owner for pick in read.picks if pick.owner]
        teams = seated(neighbour.teams if neighbour else (), owners, rules)
    ids = {team.name.casefold(): team.id for team in teams}
    picks = tuple(
        Pick(
            pick.number,
            ids.get(pick.owner.casefold()),
            None,
            pick.player.name,
            pick.player.position,
            pick.keeper,
            pick.price,
        )
        for pick in read.picks
    )
    style: DraftStyle = "linear" if rookies else "snake"
    if 2 * sum(bool(pick.price) for pick in picks) > len(picks):
        style = "auction"
    draft = Draft(blank.id, year, style, "complete", read.teams, rounds, 0, rookies, picks=picks)
    over = is_over(year, today) or bool(same and same.status == "complete")
    # Points so far would pass for a whole season's, and a dynasty's picks count three seasons.
    counts = over and rules.kind != "dynasty"
    points = {p.number: p.points for p in read.picks if counts and p.points is not None}
    return replace(
        blank,
        status="complete" if over else "in_season",
        rules=rules,
        teams=teams,
        drafts=(draft,),
        last_scored_week=rules.weeks[-1] if over and not points else 0,
        pick_points=points,
    )


def year_of_rosters(
    asked: int | None, stored: Sequence[Season], calendar: Calendar, today: date
) -> int:
    """Decide which season uploaded rosters are for, and refuse any but the present one."""
    last = max((season.year for season in stored), default=0)
    # Until a draft or week 1 shows otherwise, they are those of the season that has ended.
    ended = min(today.year - 1, calendar.season - (calendar.phase == "pre"))
    year = asked or max(calendar.season if calendar.week else ended, last)
    if not last <= year <= calendar.season + 1:
        raise InputError(f"Rosters are for the present season, not {year}. Leave out season.")
    return year


def season_of_rosters(
    rosters: dict[str, list[str]],
    positions: Sequence[str],
    roster_size: int,
    blank: Season,
    stored: Sequence[Season],
    typed: TypedRules,
) -> Season:
    """Build a season from uploaded rosters. `blank` gives a new one's id, year and name.

    A stored season's draft stays, but no longer names a team whose seat has changed hands.
    """
    near = nearest(stored, blank.year)
    rules = rules_for(blank.year, len(rosters), positions, typed, near)
    rules = replace(rules, bench=max(roster_size - len(rules.slots), 0))
    if near and near.rules.kind == "keeper" and rules.kind != "dynasty":
        rules = replace(rules, kind="keeper", keepers=near.rules.keepers)
    season = replace(blank, teams=near.teams if near else ())
    if near and near.year == blank.year:
        season = near
    held = {name.casefold(): tuple(players) for name, players in rosters.items()}
    teams = seated(season.teams, list(rosters), rules)
    teams = tuple(replace(team, players=held[team.name.casefold()]) for team in teams)
    gone = {None, *renamed(season.teams, teams)}
    drafts = tuple(
        replace(d, picks=tuple(replace(p, team=None) if p.team in gone else p for p in d.picks))
        for d in season.drafts
    )
    return replace(season, rules=rules, teams=teams, drafts=drafts)


def seated(before: Sequence[Team], names: Sequence[str], rules: Rules) -> tuple[Team, ...]:
    """Give team names their roster numbers: a known name keeps its own, and new ones the rest."""
    wanted = {name.casefold(): name for name in reversed(names)}
    order = list(dict.fromkeys(name.casefold() for name in names))[: rules.teams]
    old = {team.id: team.name for team in before if team.id <= rules.teams}
    seats = {id_: wanted[name.casefold()] for id_, name in old.items() if name.casefold() in order}
    new = (wanted[key] for key in order if wanted[key] not in seats.values())
    return tuple(
        Team(
            id_,
            seats.get(id_) or next(new, None) or old.get(id_, f"Team {id_}"),
            starters=(None,) * len(rules.slots),
        )
        for id_ in range(1, rules.teams + 1)
    )


def renamed(before: Sequence[Team], after: Sequence[Team]) -> set[int]:
    """Return the roster numbers whose teams have another name now, or are gone."""
    names = {team.id: team.name.casefold() for team in after}
    return {team.id for team in before if names.get(team.id) != team.name.casefold()}
