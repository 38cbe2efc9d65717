"""From ESPN's settings to the rules of a season."""

import math
from datetime import UTC, date, datetime, timedelta

from analytics.errors import InputError
from analytics.league.nfl import weeks_in
from analytics.league.rules import Playoffs, Rules, Tiebreak
from analytics.league.slots import started_positions
from analytics.words import listing
from storage.sources.espn import shapes
from storage.sources.espn.api import IncompleteError
from storage.sources.espn.players import POSITIONS
from storage.sources.espn.scoring import scoring
from storage.sources.espn.settings import LEAGUE

# In the order in which a lineup is shown.
SLOTS = {
    0: "QB", 2: "RB", 4: "WR", 6: "TE", 3: "WRRB_FLEX", 5: "REC_FLEX", 23: "FLEX", 7: "SUPER_FLEX",
    17: "K", 16: "DEF", 8: "DL", 9: "DL", 11: "DL", 24: "DL", 10: "LB", 12: "DB", 13: "DB",
    14: "DB", 15: "IDP_FLEX",
}  # fmt: skip
BENCH, RESERVE = 20, 21

_TIEBREAKS: dict[str, tuple[Tiebreak, ...]] = {
    "TOTAL_POINTS_SCORED": ("points for", "head to head", "division record", "points against"),
    "H2H_RECORD": ("head to head", "points for", "division record", "points against"),
    "INTRA_DIVISION_RECORD": ("division record", "head to head", "points for", "points against"),
    "TOTAL_POINTS_AGAINST": ("points against", "head to head", "points for", "division record"),
}
_UNPLAYED_SLOTS = {1: "team QB", 18: "punter", 19: "head coach", 25: "rookie"}
_NARROW_SLOTS = {8: "DT", 9: "DE", 24: "edge rusher", 12: "CB", 13: "S"}


class UnknownFormatError(InputError):
    """A season is played in a way that no answer allows for."""


def periods(found: shapes.EspnLeague) -> dict[int, list[int]]:
    """Return the weeks of each matchup period, in order."""
    schedule = found.settings.schedule_settings
    listed = schedule.matchup_periods if schedule else {}
    return {period: sorted(weeks) for period, weeks in sorted(listed.items()) if weeks}


def rules(found: shapes.EspnLeague, year: int) -> tuple[Rules, tuple[str, ...]]:
    """Convert ESPN's settings to rules, with sentences on what those do not take over exactly."""
    settings, weeks = found.settings, periods(found)
    schedule, points = settings.schedule_settings, settings.scoring_settings
    if not (schedule and points and settings.roster_settings and weeks):
        raise IncompleteError("ESPN", f"no settings for {year}")
    if points.scoring_type != "H2H_POINTS":
        raise UnknownFormatError(
            f"This league has a format that I don't know (ESPN's {points.scoring_type}), so my"
            " advice would be wrong. On ESPN I know leagues of head-to-head games on points."
            " Please report it to Front Office's developers."
        )
    counts = {slot: n for slot, n in settings.roster_settings.lineup_slot_counts.items() if n}
    slots = tuple(name for slot, name in SLOTS.items() for _ in range(counts.get(slot, 0)))
    rates, caveats = scoring(points.scoring_items, started_positions(slots))
    drafting, waivers = settings.draft_settings, settings.acquisition_settings
    keepers = drafting.keeper_count
    if found.draft_detail.drafted and drafting.keeper_count_future is not None:
        keepers = drafting.keeper_count_future
    faab = waivers.is_using_acquisition_budget
    roster, trading = settings.roster_settings, settings.trade_settings
    deadline = trading.deadline_date if trading.max else 0
    adds_a_matchup = math.ceil(waivers.matchup_acquisition_limit)
    converted = Rules(
        teams=settings.size,
        slots=slots,
        bench=counts.get(BENCH, 0),
        scoring=rates,
        playoffs=_playoffs(schedule, weeks),
        kind="keeper" if keepers or drafting.keeper_count else "redraft",
        long_games=tuple(
            tuple(each)
            for period, each in weeks.items()
            if len(each) > 1 and period <= schedule.matchup_period_count
        ),
        first_week=max(min(map(min, weeks.values())), found.status.first_scoring_period),
        reserve=counts.get(RESERVE, 0),
        keepers=keepers,
        divisions=len(schedule.divisions) if len(schedule.divisions) > 1 else 0,
        tiebreaks=_TIEBREAKS.get(schedule.playoff_seeding_rule, _TIEBREAKS["TOTAL_POINTS_SCORED"]),
        median_game=points.scoring_enhancement_type == "WIN_BONUS_TOP_HALF",
        faab_budget=waivers.acquisition_budget if faab else None,
        faab_minimum=waivers.minimum_bid if faab else 0,
        trade_deadline_week=_last_whole_week(deadline, year),
        trade_deadline=moment(deadline) if deadline > 0 else None,
        trades_allowed=trading.max != 0,
        pick_trading=drafting.is_trading_enabled,
        adds_allowed=waivers.acquisition_limit != 0,
        waivers_only=waivers.acquisition_type == "WAIVERS_CONTINUOUS",
        most_trades=trading.max if trading.max > 0 else None,
        most_adds=waivers.acquisition_limit if waivers.acquisition_limit > 0 else None,
        most_adds_a_matchup=adds_a_matchup if adds_a_matchup > 0 else None,
        position_limits=_position_limits(roster.position_limits),
        undroppable_list=roster.is_using_undroppable_list,
        bench_locks=True,
        lineups_lock_together=roster.lineup_locktime_type.startswith("FIRSTGAME"),
        reserve_tags=("IR", "PUP", "Out", "COV"),
        reserve_stay_tags=("Doubtful", "Questionable"),
    )
    caveats += LEAGUE.caveats(settings.sent)
    return converted, (*caveats, *_slot_caveats(counts), *_game_caveats(schedule, points, weeks))


def moment(milliseconds: int) -> datetime:
    """Convert ESPN's milliseconds since 1970 to a time."""
    return datetime.fromtimestamp(milliseconds / 1000, UTC)


def _position_limits(by_id: dict[int, int]) -> dict[str, int]:
    """ESPN limits tackles and ends apart, and corners and safeties: we hold to their sums."""
    parts: dict[str, list[int]] = {}
    for number, position in POSITIONS.items():
        parts.setdefault(position, []).append(by_id.get(number, 0))
    return {p: sum(each) for p, each in parts.items() if min(each) >= 0 and any(each)}


def _playoffs(schedule: shapes.ScheduleSettings, weeks: dict[int, list[int]]) -> Playoffs:
    rounds = [each for period, each in weeks.items() if period > schedule.matchup_period_count]
    if not rounds or schedule.playoff_team_count < 2:
        return Playoffs(0, max(map(max, weeks.values())) + 1, ())
    played = rounds[: math.ceil(math.log2(schedule.playoff_team_count))]
    return Playoffs(
        schedule.playoff_team_count, played[0][0], tuple(map(len, played)), schedule.playoff_reseed
    )


def _last_whole_week(deadline: int, year: int) -> int | None:
    """The last week whose Sunday comes before the deadline, so that no reminder is late."""
    if deadline <= 0:
        return None
    labor_day = date(year, 9, 1) + timedelta(days=-date(year, 9, 1).weekday() % 7)
    week = (moment(deadline).date() - labor_day).days // 7
    return week if 1 <= week < weeks_in(year) else None


def _slot_caveats(counts: dict[int, int]) -> list[str]:
    unplayed = [
        _UNPLAYED_SLOTS.get(slot, f"number {slot}")
        for slot in counts
        if slot not in (*SLOTS, BENCH, RESERVE)
    ]
    narrow = [name for slot, name in _NARROW_SLOTS.items() if slot in counts]
    sentences = {
        "Lineup slots that I leave out": unplayed,
        "Slots that I fill with any lineman or any defensive back": narrow,
    }
    return [f"{lead}: {listing(names)}." for lead, names in sentences.items() if names]


def _game_caveats(
    schedule: shapes.ScheduleSettings, points: shapes.ScoringSettings, weeks: dict[int, list[int]]
) -> list[str]:
    regular = [each for period, each in weeks.items() if period <= schedule.matchup_period_count]
    assumptions = {
        "one game a week until the playoffs": any(len(each) > 1 for each in regular),
        "total points as the tiebreak": schedule.playoff_seeding_rule not in _TIEBREAKS,
        "no home bonus": bool(points.home_team_bonus or points.playoff_home_team_bonus),
    }
    untrue = [assumption for assumption, differs in assumptions.items() if differs]
    return [f"Unlike your settings, my odds assume {listing(untrue)}."] if untrue else []
