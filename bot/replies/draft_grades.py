"""The grades of a draft. They are the same for whoever asks, so a post can send them."""

from dataclasses import replace

import numpy as np

from analytics.charts.draft import grades_chart
from analytics.charts.names import chart_name
from analytics.draft.grades import (
    Deal,
    as_drafted,
    deals,
    grade,
    strengths,
    with_unused_picks_passed,
)
from analytics.draft.inputs import DraftInputs
from analytics.errors import InputError
from analytics.league.nfl import WHOLE_SEASON
from analytics.players.model import shipped_model
from analytics.season.odds import Odds, season_odds
from analytics.season.state import build_state, fresh_season
from analytics.words import count, listing, signed
from bot.replies.data_age import data_age
from bot.replies.draft_words import named, source_note
from bot.replies.pictures import picture
from bot.replies.reply import Reply, Table
from bot.snapshot.draft import season_and_draft
from bot.snapshot.draft_inputs import draft_inputs
from bot.snapshot.past import rewound
from bot.snapshot.season import read_nfl, still_wanted
from bot.snapshot.view import Snapshot

_DEALS = 3
# Seasons simulated for the odds: fewer where rosters are so large that they would take a second.
_SIMULATIONS, _PLAYER_SEASONS = 4000, 1_300_000
# In points a week.
_CLOSE = 1.0


def draft_grades(snapshot: Snapshot) -> Reply:
    """Grade each team's latest draft, with its odds and the best and worst picks."""
    season, coming = season_and_draft(snapshot)
    draft = next((d for d in season.drafts if any(not pick.keeper for pick in d.picks)), None)
    if draft is None:
        raise InputError(
            f"No picks of a {season.year} draft are recorded, so there is nothing to grade yet."
            f" To prepare, try {snapshot.spell('draft board')}."
        )
    inputs = draft_inputs(snapshot, *as_drafted(season, draft, coming))
    if over := draft.status == "complete":
        inputs = with_unused_picks_passed(inputs)
    points = strengths(inputs.prospects, inputs.board, inputs.room)
    odds = _odds(snapshot, inputs) if over else None
    order = np.argsort(-points, kind="stable")
    teams, points = [season.teams[row] for row in order], points[order]
    letters = [grade(each, points.mean()) for each in points]
    rows, data = [], []
    for team, letter, weekly in zip(teams, letters, points.tolist(), strict=True):
        rows.append([f"{letter}: {team.name}", f"{weekly:.0f} pts a week"])
        data.append({"id": team.id, "name": team.name, "grade": letter, "points": round(weekly, 1)})
        if odds:
            own = odds.of(team.id)
            if season.rules.playoffs.teams:
                rows[-1].append(f"{own.playoffs} playoffs")
            rows[-1].append(f"{own.title} title")
            data[-1] |= {"playoffs": own.playoffs.value, "title": own.title.value}

    names, leads = [team.name for team in teams], (points - points.mean()).tolist()
    what = "has the strongest roster after the" if draft.rookies else "had the best"
    what = f"{what} {draft.season} draft" if over else f"leads the {draft.season} draft so far"
    close = f", just ahead of {names[1]}" if names[1:] and points[0] - points[1] < _CLOSE else ""
    spoken = listing([f"{n} {signed(x, 1)}" for n, x in zip(names, leads, strict=True)], most=12)
    alt = f"Projected points a week against the league's average: {spoken}."
    found = deals(inputs.prospects, inputs.board, draft)
    tables = [
        Table("Grades", rows),
        Table("Best values", [_deal(inputs, d) for d in found[:_DEALS] if d.merit > 0]),
        Table("Biggest reaches", [_deal(inputs, d) for d in found[::-1][:_DEALS] if d.merit < 0]),
    ]
    left = count(len(draft.open_numbers()), "pick")
    facts = [] if over else [f"I played out the {left} to come. Odds follow the last."]
    if odds and season.rules.kind == "dynasty":
        facts.append("Grades and points lean towards later years. The odds are for this one alone.")
    rosters = "Today's rosters" if draft.rookies else "Rosters as drafted"
    drawn = list(map(chart_name, teams))
    return Reply(
        f"{names[0]} {what}{close}.",
        images=[picture("grades", alt, lambda: grades_chart(drawn, letters, leads))],
        facts=facts,
        tables=[table for table in tables if table.rows],
        notes=[f"{rosters}, seen from before week 1.", source_note(inputs), data_age(snapshot)],
        data={"season": draft.season, "teams": data},
    )


def _odds(snapshot: Snapshot, inputs: DraftInputs) -> Odds:
    """Simulate the season from the rosters as drafted, knowing nothing after week 1 began."""
    season, board, players = inputs.season, inputs.board, inputs.prospects.players
    rosters = {team: [players[p].id for p in board.roster(row)] for team, row in board.row.items()}
    fresh = fresh_season(season, inputs.draft.season, rosters)
    begun = season.year == fresh.year and season.last_scored_week > 0
    # Only projections say whom a player was with back then.
    opening = snapshot.nfl.projections(fresh.year)
    if begun and opening is not None:
        nfl = read_nfl(rewound(snapshot, fresh).nfl, fresh)
    else:
        nfl = read_nfl(snapshot.nfl, fresh, snapshot.now)
    nfl = replace(nfl, projections={WHOLE_SEASON: opening} if opening else {}, stats={})
    state = build_state(fresh, nfl, shipped_model())
    simulations = min(_SIMULATIONS, _PLAYER_SEASONS // max(sum(map(len, rosters.values())), 1))
    return season_odds(state, simulations, still_wanted(snapshot))


def _deal(inputs: DraftInputs, deal: Deal) -> list[str]:
    """Word one bargain or reach as a row of a table."""
    pick, draft, prospects = deal.pick, inputs.draft, inputs.prospects
    player = named(prospects.players[prospects.index[pick.player or ""]])
    team = next((team.name for team in inputs.season.teams if team.id == pick.team), "nobody")
    if draft.style == "auction":
        return [player, f"${pick.price or 0} by {team}", f"worth ${deal.usual}"]
    usual = (
        f"usually {draft.label(deal.usual)}" if deal.usual <= draft.size else "usually undrafted"
    )
    return [player, f"{draft.label(pick.number)} by {team}", usual]
