"""The grades of a draft. They are the same for whoever asks, so a post can send them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from analytics.draft.grades import (
    Haul,
    as_drafted,
    hauls,
    opening_board,
    strengths,
    with_unused_picks_passed,
)
from analytics.draft.pool import holdings
from analytics.draft.room import room_for
from analytics.errors import InputError
from analytics.league.draft import Draft
from analytics.league.history import Team
from analytics.season.odds import Odds, season_odds
from analytics.season.state import SeasonState, fresh_season
from analytics.words import chance, count, signed
from bot.replies.data_age import data_age
from bot.replies.draft_words import named, source_details, source_warnings
from bot.replies.reply import Reply, Table
from bot.snapshot.draft import season_and_draft
from bot.snapshot.draft_inputs import draft_inputs, opening_values
from bot.snapshot.season import league_state, still_wanted
from bot.snapshot.shared import once_per_revision
from bot.snapshot.view import Snapshot

_DEALS = 3
# Seasons simulated for the odds: fewer where rosters are so large that they would take a second.
_SIMULATIONS, _PLAYER_SEASONS = 4000, 1_300_000
# In points of value.
_CLOSE = 5


def draft_grades(snapshot: Snapshot) -> Reply:
    """Grade each team's picks in the latest draft, with its odds and the best and worst picks."""
    reply = _grades(snapshot)
    return replace(reply, notes=[*reply.notes, data_age(snapshot)])


@once_per_revision
def _grades(snapshot: Snapshot) -> Reply:
    """Write all of the answer that does not depend on the time of asking."""
    season, coming = season_and_draft(snapshot)
    draft = next((d for d in season.drafts if any(not pick.keeper for pick in d.picks)), None)
    if draft is None:
        raise InputError(
            f"No picks of a {season.year} draft are recorded, so there is nothing to grade yet."
            f" To prepare, try {snapshot.spell('draft board')}."
        )
    then, drafted = as_drafted(season, draft, coming)
    fresh = fresh_season(then, draft.season, holdings(then, drafted).by_team)
    begun = season.year == draft.season and season.last_scored_week > 0
    values = opening_values(snapshot, fresh) if begun else None
    inputs = draft_inputs(snapshot, then, drafted, values=values)
    prospects, board, odds = inputs.prospects, inputs.board, None
    if draft.status == "complete":
        board = with_unused_picks_passed(board)
        odds = _odds(snapshot, values.state if values else league_state(snapshot, fresh))
    room = room_for(prospects, opening_board(board), inputs.habits, inputs.sources.fit)
    points = strengths(prospects, board, inputs.room).tolist()
    graded = sorted(
        zip(season.teams, hauls(prospects, board, draft, room), points, strict=True),
        key=lambda each: (each[1].grade or "Z", -each[1].edge),
    )
    rows, data = [], []
    for team, haul, weekly in graded:
        rows.append([haul.grade or "-", team.name, signed(haul.edge) if haul.edges else "-"])
        figures = {
            "picks": len(haul.edges),
            "edge": round(haul.edge, 1),
            "points": round(weekly, 1),
        }
        data.append({"id": team.id, "name": team.name, "grade": haul.grade, **figures})
        if odds:
            own = odds.of(team.id)
            rows[-1].append(chance(own.title.value))
            data[-1] |= {"playoffs": own.playoffs.value, "title": own.title.value}

    edges = {number: edge for _, haul, _ in graded for number, edge in haul.edges.items()}
    ranked = sorted(edges, key=lambda number: (-edges[number], number))
    steals = {n: edges[n] for n in ranked[:_DEALS] if edges[n] >= _CLOSE}
    reaches = {n: edges[n] for n in ranked[::-1][:_DEALS] if edges[n] <= -_CLOSE}
    tables = [
        Table("Grades", rows, ["", "Team", "Edge", "Title"] if odds else ["", "Team", "Edge"]),
        Table("Best values", _pick_rows(snapshot, draft, steals)),
        Table("Biggest reaches", _pick_rows(snapshot, draft, reaches)),
    ]
    cost = "money usually buys" if draft.style == "auction" else "slots usually bring"
    facts = [f"Edge is the value of a team's picks over what its {cost}. B is par."]
    if begun:
        facts.append("Picks are judged as they looked before week 1, not by how they turned out.")
    if not odds:
        facts.append(f"Odds follow the last of {count(len(draft.open_numbers()), 'pick')} to come.")
    rosters = "today's rosters" if draft.rookies else "the rosters as drafted"
    return Reply(
        _verdict([each[:2] for each in graded], draft.season, over=odds is not None),
        title=f"{draft.season} draft grades",
        tone="info",
        facts=facts,
        tables=[table for table in tables if table.rows],
        notes=source_warnings(inputs),
        details=[
            f"Keepers are not graded. Odds are for {rosters}, before week 1.",
            *source_details(inputs),
        ],
        data={"season": draft.season, "teams": data},
    )


def _verdict(graded: Sequence[tuple[Team, Haul]], year: int, *, over: bool) -> str:
    """Name the team that got the most for its picks, which is the first."""
    (best, haul), *others = graded
    what = f"had the best {year} draft" if over else f"leads the {year} draft so far"
    close = [
        team.name
        for team, each in others
        if each.grade == haul.grade and haul.edge - each.edge < _CLOSE
    ]
    return f"{best.name} {what}, just ahead of {close[0]}." if close else f"{best.name} {what}."


def _odds(snapshot: Snapshot, state: SeasonState) -> Odds:
    """Simulate the season from its start."""
    held = sum(len(team.players) for team in state.season.teams)
    simulations = min(_SIMULATIONS, _PLAYER_SEASONS // max(held, 1))
    return season_odds(state, simulations, still_wanted(snapshot))


def _pick_rows(snapshot: Snapshot, draft: Draft, edges: Mapping[int, float]) -> list[list[str]]:
    """Word the picks with these numbers and edges, with today's news of their players."""
    picks, rows = {pick.number: pick for pick in draft.picks}, []
    names = {team.id: team.name for team in snapshot.league.current.teams}
    for number, edge in edges.items():
        pick = picks[number]
        paid = f"${pick.price or 0}" if draft.style == "auction" else f"pick {draft.label(number)}"
        player = named(snapshot.nfl.players()[pick.player or ""])
        rows.append([player, f"{paid} by {names.get(pick.team or 0, 'nobody')}", signed(edge)])
    return rows
