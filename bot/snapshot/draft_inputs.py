"""From the store to the draft engine's inputs, for commands and backtests alike."""

from dataclasses import dataclass, replace

from analytics.draft.board import Board, board_of
from analytics.draft.coefficients import Coefficients, shipped_coefficients
from analytics.draft.habits import Habits, habits_of
from analytics.draft.kernel import Room
from analytics.draft.prospects import Prospects, assess
from analytics.draft.room import room_for
from analytics.errors import InputError
from analytics.league.draft import Draft
from analytics.league.history import League, Season
from analytics.league.nfl import weeks_in
from analytics.league.player_news import with_releases
from analytics.league.rules import Rules
from analytics.league.scoring import StatLines
from analytics.league.slots import started_positions
from analytics.players.model import PlayerModel, shipped_model
from analytics.players.outlook import opponents_by_week
from analytics.words import count, listing
from bot.snapshot.view import Snapshot
from storage.store.nfl import NflStore

# Projections cover one season, and only dynasty ADP speaks for the years after it.
_DYNASTY_MARKET_WEIGHT = 0.8


@dataclass(frozen=True, eq=False)
class DraftInputs:
    season: Season
    draft: Draft
    prospects: Prospects
    board: Board
    habits: Habits
    room: Room
    # For the small print: where the numbers came from.
    source: str


def draft_inputs(
    snapshot: Snapshot, season: Season, draft: Draft, team: int | None = None
) -> DraftInputs:
    """`team` is whose advice they are for, which matters only until the order is drawn."""
    inputs = read_inputs(
        snapshot.nfl, snapshot.league, season, draft, team, shipped_model(), shipped_coefficients()
    )
    if not inputs.prospects.points.any():
        raise InputError(
            f"I have no {draft.season} projections or recent scores to go by."
            f" Try {snapshot.spell('admin sync')} closer to the draft."
        )
    return inputs


def read_inputs(
    nfl: NflStore,
    league: League,
    season: Season,
    draft: Draft,
    team: int | None,
    model: PlayerModel,
    fit: Coefficients,
) -> DraftInputs:
    """This is where projections and ADP come in."""
    rules, year = season.rules, draft.season
    lines, calendar, players = nfl.projections(year), nfl.calendar(), nfl.players()
    scored = lines.points(rules.scoring) if lines else {}
    projections = {id_: points for id_, points in scored.items() if points > 0 and id_ in players}
    market, adp = average_picks(lines, rules)
    projected = {players[id_].position for id_ in projections}
    lacking = [p for p in started_positions(rules.slots) if p not in projected]
    last_season = [nfl.stats(year - 1, w) for w in range(1, weeks_in(year - 1) + 1) if lacking]
    if not (calendar and calendar.season == year and calendar.week <= 1):
        # Today's injuries say nothing of another September.
        players = {i: replace(p, injury=None) if p.injury else p for i, p in players.items()}
    elif lines:
        players = with_releases(players, lines.teams)
    held = {player for each in season.teams for player in (*each.players, *each.keepers)}
    prospects = assess(
        model,
        rules,
        players,
        projections,
        adp,
        opponents_by_week(nfl.games(year), rules.weeks or range(1, weeks_in(year))),
        games=weeks_in(year) - 1,
        fit=replace(fit, market_weight=_DYNASTY_MARKET_WEIGHT) if "dynasty" in market else fit,
        last_season=filter(None, last_season),
        include=held.union(
            (pick.player for pick in draft.picks if pick.player),
            (p.id for p in players.values() if draft.rookies and p.rookie_season == year),
        ),
    )
    board, habits = board_of(prospects, season, draft, team), habits_of(league, draft, players)

    basis = ["projections" if projected else "recent scoring"]
    basis += ["dynasty ADP" if "dynasty" in market else "ADP"] * bool(adp)
    basis += [f"{count(len(habits.drafts), 'past draft')} of this league"] * bool(habits.drafts)
    basis += [f"recent scoring for {listing(lacking)}"] * bool(projected and lacking)
    source = f"{'From' if projected else f'No {year} projections came, so this rests on'} "
    room = room_for(prospects, board, habits, fit)
    return DraftInputs(season, draft, prospects, board, habits, room, f"{source}{listing(basis)}.")


def average_picks(lines: StatLines | None, rules: Rules) -> tuple[str, dict[str, float]]:
    """The name of Sleeper's list that is nearest to this league's format, and that list."""
    reception = rules.scoring.get("rec", 0)
    worths = {"ppr": 1.0, "half_ppr": 0.5, "std": 0.0}
    formats = sorted(worths, key=lambda name: abs(worths[name] - reception))
    two_quarterbacks = sum(slot in ("QB", "SUPER_FLEX") for slot in rules.slots) > 1
    formats = ["2qb"] * two_quarterbacks + formats
    dynasty = [f"dynasty_{name}" for name in formats if rules.kind == "dynasty"]
    defenders = "LB" in started_positions(rules.slots)
    with_defenders = ["idp" if two_quarterbacks else "idp_1qb"] * defenders
    for name in (*dynasty, *with_defenders, *formats):
        if lines and (adp := lines.column(f"adp_{name}")):
            return name, adp
    return "", {}
