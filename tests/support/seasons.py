"""Small invented seasons for the simulator. A player's projection is in points."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import numpy as np

from analytics.league.history import Season, Team, TeamWeek
from analytics.league.nfl import Game, Player
from analytics.league.rules import Playoffs, Rules
from analytics.league.scoring import StatLines
from analytics.players.model import shipped_model
from analytics.players.scaling import REFERENCE_SCORING
from analytics.season.standings import Standings
from analytics.season.state import NflKnowledge, build_state

SUNDAY = datetime(2025, 9, 7, 17, tzinfo=UTC)
MONDAY = SUNDAY + timedelta(hours=31)
_STAT = {
    "QB": "pass_yd",
    "K": "xpm",
    "DEF": "sack",
    **dict.fromkeys(("DL", "LB", "DB"), "idp_sack"),
}


def playoffs(teams, first_week, round_weeks=None, reseed=False):
    rounds = (teams - 1).bit_length() if teams else 0
    return Playoffs(teams, first_week, round_weeks or (1,) * rounds, reseed)


def season(teams, bracket_rules, slots=("QB",), bench=2, scored=0, weeks=(), bracket=(), **rules):
    """`teams` is a number, or each team's fields. Ids run from 1."""
    fields = [{}] * teams if isinstance(teams, int) else teams
    listed = tuple(
        Team(number, f"Team {number}", **{"starters": (None,) * len(slots)} | own)
        for number, own in enumerate(fields, 1)
    )
    return Season(
        *("1", 2025, "League", "in_season"),
        Rules(len(listed), slots, bench, REFERENCE_SCORING, bracket_rules, **rules),
        teams=listed,
        team_weeks=tuple(weeks),
        bracket=tuple(bracket),
        last_scored_week=scored,
    )


def schedule(week, *pairs, idle=(), points=None):
    games = {team: number for number, pair in enumerate(pairs, 1) for team in pair}
    return [TeamWeek(week, t, games.get(t), (points or {}).get(t, 0.0)) for t in (*games, *idle)]


def finish(league, *weeks):
    """Each week's scores by team: (ids by seed, wins by team, the champion's id)."""
    scores = np.array(weeks, np.float32).reshape(-1, len(league.teams)).T[:, :, None].copy()
    found = Standings.of(league).settle(scores)
    seeds = (np.argsort(found.seed[0, :, 0]) + 1).tolist()
    return seeds, (found.half_wins[0, :, 0] / 2).tolist(), found.champion[0, :, 0].argmax() + 1


def state_of(league, projections, *, now=None, injuries=None, byes=(), late=(), mates=None):
    """`projections` is by id, such as "RB1" or "DL/LB 2". Everyone has an NFL team to himself.

    Those in `late` play on Monday, and those in `byes` rest this week. `mates` moves a player to
    another's team.
    """
    week = league.last_scored_week + 1
    players = {
        id_: Player(
            id_,
            id_,
            tuple(id_.rstrip("0123456789 ").split("/")),
            (mates or {}).get(id_, id_),
            (injuries or {}).get(id_),
        )
        for id_ in projections
    }
    games = [
        Game(
            2025,
            w,
            id_,
            f"not {id_}",
            (MONDAY if id_ in late else SUNDAY) + timedelta(weeks=w - week),
        )
        for w in range(week, 19)
        for id_ in players
        if w > week or id_ not in byes
    ]
    stats = {id_: _STAT.get(player.position, "rec_yd") for id_, player in players.items()}
    lines = {id_: {s: projections[id_] / REFERENCE_SCORING[s]} for id_, s in stats.items()}
    nfl = NflKnowledge(players, games, {week: StatLines.of(lines)}, {})
    return build_state(league, nfl, shipped_model(), now, now)


def with_points(league, team, starters, **scored):
    """This week's entry of one team, in mid-week."""
    week = league.last_scored_week + 1
    total = sum(scored.get(player, 0) for player in starters)
    entries = (
        replace(e, points=total, starters=starters, player_points=scored)
        if (e.week, e.team) == (week, team)
        else e
        for e in league.team_weeks
    )
    return replace(league, team_weeks=tuple(entries))
