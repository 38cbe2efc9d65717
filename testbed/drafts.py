"""Small invented drafts for the engine's tests."""

from dataclasses import replace
from datetime import date
from functools import cache

import numpy as np

from analytics.draft.board import board_of
from analytics.draft.coefficients import shipped_coefficients
from analytics.draft.habits import DraftHabits
from analytics.draft.prospects import assess
from analytics.draft.room import room_for
from analytics.league.adp import adp_ranks
from analytics.league.draft import Draft
from analytics.league.history import Season, Team
from analytics.league.market import Opinions
from analytics.league.nfl import WHOLE_SEASON, Player
from analytics.league.rules import Playoffs, Rules
from analytics.league.scoring import GIVEN_POINTS, StatLines
from analytics.players.model import shipped_model
from analytics.players.scaling import REFERENCE_SCORING
from analytics.season.state import NflKnowledge, build_state
from analytics.value.coefficients import shipped_value_model
from analytics.value.rest_of_season import with_opinions
from analytics.value.values import values_of

SLOTS = ("QB", "RB", "RB", "WR", "WR", "TE", "FLEX", "K", "DEF")
TEAMS = 8
FIT = shipped_coefficients()

# The best player's season, the share that each next one loses, and where the market draws its line.
_LADDERS = {
    "QB": (380, 0.025, 300),
    "RB": (330, 0.035, 90),
    "WR": (320, 0.025, 110),
    "TE": (240, 0.06, 120),
    "K": (145, 0.005, 145),
    "DEF": (125, 0.01, 125),
    "DL": (150, 0.02, 150),
    "LB": (200, 0.02, 200),
    "DB": (160, 0.01, 160),
}
# "RB3" is the third best running back. Every seventh player is a rookie.
PLAYERS = {
    f"{position}{n}": Player(
        f"{position}{n}", f"{position}{n}", (position,), f"T{n % 8}", None, 2026 - bool(n % 7)
    )
    for position in _LADDERS
    for n in range(1, 51)
}
PROJECTIONS = {
    f"{position}{n + 1}": best * (1 - loss) ** n
    for position, (best, loss, _) in _LADDERS.items()
    for n in range(50)
}
_MARKET = sorted(
    (i for i, p in PLAYERS.items() if p.position not in ("DL", "LB", "DB")),
    key=lambda i: _LADDERS[PLAYERS[i].position][2] - PROJECTIONS[i],
)
ADP = {id_: float(place) for place, id_ in enumerate(_MARKET, 1)}
# NFL teams T0 and T1 share a bye, as do T2 and T3, and so on.
WEEKS = [{f"T{t}": f"T{t ^ 1}" for t in range(8) if t // 2 != week - 4} for week in range(16)]


def rules_of(slots=SLOTS, bench=4, kind="redraft"):
    return Rules(TEAMS, slots, bench, REFERENCE_SCORING, Playoffs(4, 15, (1, 1)), kind)


def preseason_values(model, rules, year, players, projections, adp, weeks, adp_weight=0.5):
    """Value players before a season of these `weeks`, with ADP standing in for the experts."""
    rules = replace(rules, playoffs=Playoffs(0, len(weeks) + 1, ()))
    season = Season("", year, "", "pre_draft", rules, (Team(1, ""), Team(2, "")))
    lines = StatLines.of({id_: {GIVEN_POINTS: points} for id_, points in projections.items()})
    state = build_state(season, NflKnowledge(players, (), {WHOLE_SEASON: lines}, {}), model)
    opinions = Opinions(rest_of_season=adp_ranks(adp, projections, date(year, 9, 1)))
    experts = {"before the season": (1 - adp_weight, adp_weight)}
    # The shipped corrections were fitted on seasons that a backtest scores.
    fit = replace(shipped_value_model(), experts=experts, free_agents={}, scales=(1.0, 1.0))
    state = with_opinions(replace(state, nfl_weeks=weeks), opinions, fit=fit)
    return values_of(state, opinions, fit=fit)


@cache
def prospects_of(slots=SLOTS, bench=4, kind="redraft"):
    rules = rules_of(slots, bench, kind)
    return assess(
        preseason_values(shipped_model(), rules, 2026, PLAYERS, PROJECTIONS, ADP, WEEKS), ADP
    )


def season_of(rules, **changes):
    teams = tuple(Team(n, f"Team {n}", accounts=(str(n),)) for n in range(1, TEAMS + 1))
    given = {"id": "1", "year": 2026, "name": "", "status": "drafting", "teams": teams}
    return Season(rules=rules, **given | changes)


def draft_of(rules, **changes):
    given = {"id": "1", "season": 2026, "style": "snake", "status": "drafting", "teams": TEAMS}
    given |= {"rounds": rules.roster_size, "order": {n: n for n in range(1, TEAMS + 1)}}
    return Draft(**given | changes)


def setting(slots=SLOTS, bench=4, season=None, habits=None, **changes):
    """(prospects, board, room), with `changes` to the draft. Team n is in row n - 1."""
    prospects = prospects_of(slots, bench, season.rules.kind if season else "redraft")
    season = season or season_of(prospects.rules)
    board = board_of(prospects, season, draft_of(prospects.rules, **changes))
    return prospects, board, room_for(prospects, board, habits or DraftHabits(), FIT)


def rows(prospects, *ids):
    return np.array([prospects.index[id_] for id_ in ids], np.int64)
