"""From a league, projections and ADP to everything that the draft engine takes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from analytics.draft.board import Board, board_of
from analytics.draft.coefficients import Coefficients
from analytics.draft.habits import DraftHabits, habits_of
from analytics.draft.kernel import Room
from analytics.draft.prospects import Prospects, assess
from analytics.draft.room import room_for
from analytics.league.draft import Draft
from analytics.league.history import League, Season
from analytics.league.nfl import Calendar, Game, Player, weeks_in
from analytics.league.player_news import with_releases
from analytics.league.rules import Rules
from analytics.league.scoring import StatLines
from analytics.league.slots import started_positions
from analytics.players.model import PlayerModel
from analytics.players.outlook import opponents_by_week

# Projections cover one season, and only dynasty ADP speaks for the years after it.
_DYNASTY_MARKET_WEIGHT = 0.8


@dataclass(frozen=True, eq=False)
class DraftSources:
    """What is known of the league and the NFL for one year's draft, and the fitted models."""

    league: League
    calendar: Calendar | None
    players: Mapping[str, Player]
    games: Sequence[Game]
    # The season's projections, with ADP among their stats.
    lines: StatLines | None
    # Weekly stats, which are needed only if some position has no projections.
    last_season: Sequence[StatLines]
    model: PlayerModel
    fit: Coefficients


@dataclass(frozen=True, eq=False)
class DraftInputs:
    """A draft as it stands, in the forms that the engine takes, and what they were made from."""

    season: Season
    draft: Draft
    prospects: Prospects
    board: Board
    habits: DraftHabits
    room: Room
    has_projections: bool
    # Positions that are rated on last season's scoring.
    unprojected: Sequence[str]
    # Sleeper's name for the ADP that was used, such as "dynasty_ppr". Empty if there was none.
    adp_list: str


def prepare_draft(
    sources: DraftSources, season: Season, draft: Draft, team: int | None = None
) -> DraftInputs:
    """Rate the players, lay out the board and model the other managers for a draft.

    `team` is whose advice it is for, which matters only until the order is drawn.
    """
    rules, year, fit = season.rules, draft.season, sources.fit
    lines, calendar, players = sources.lines, sources.calendar, sources.players
    projections, unprojected = projected_points(lines, rules, players)
    adp_list, adp = choose_adp(lines, rules)
    if not (calendar and calendar.season == year and calendar.week <= 1):
        # Today's injuries say nothing of another September.
        players = {i: replace(p, injury=None) if p.injury else p for i, p in players.items()}
    elif lines:
        players = with_releases(players, lines.teams)
    held = {player for each in season.teams for player in (*each.players, *each.keepers)}
    prospects = assess(
        sources.model,
        rules,
        players,
        projections,
        adp,
        opponents_by_week(sources.games, rules.weeks or range(1, weeks_in(year))),
        games=weeks_in(year) - 1,
        fit=replace(fit, market_weight=_DYNASTY_MARKET_WEIGHT) if "dynasty" in adp_list else fit,
        last_season=sources.last_season,
        include=held.union(
            (pick.player for pick in draft.picks if pick.player),
            (p.id for p in players.values() if draft.rookies and p.rookie_season == year),
        ),
    )
    board = board_of(prospects, season, draft, team)
    habits = habits_of(sources.league, draft, players)
    room = room_for(prospects, board, habits, fit)
    engine = prospects, board, habits, room
    return DraftInputs(season, draft, *engine, bool(projections), unprojected, adp_list)


def projected_points(
    lines: StatLines | None, rules: Rules, players: Mapping[str, Player]
) -> tuple[dict[str, float], list[str]]:
    """Score the projections by a league's rules, and list its positions that have none."""
    scored = lines.points(rules.scoring) if lines else {}
    projections = {id_: points for id_, points in scored.items() if points > 0 and id_ in players}
    projected = {players[id_].position for id_ in projections}
    return projections, [p for p in started_positions(rules.slots) if p not in projected]


def choose_adp(lines: StatLines | None, rules: Rules) -> tuple[str, dict[str, float]]:
    """Choose the ADP list that is nearest to a league's format, and return its name and picks."""
    reception = rules.scoring.get("rec", 0)
    worths = {"ppr": 1.0, "half_ppr": 0.5, "std": 0.0}
    formats = sorted(worths, key=lambda name: abs(worths[name] - reception))
    two_quarterbacks = sum(slot in ("QB", "SUPER_FLEX") for slot in rules.slots) > 1
    if two_quarterbacks:
        formats.insert(0, "2qb")
    special = [f"dynasty_{name}" for name in formats if rules.kind == "dynasty"]
    if "LB" in started_positions(rules.slots):
        special.append("idp" if two_quarterbacks else "idp_1qb")
    for name in (*special, *formats):
        if lines and (adp := lines.column(f"adp_{name}")):
            return name, adp
    return "", {}
