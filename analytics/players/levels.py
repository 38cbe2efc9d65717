"""Each player's present level, from whatever is known of him."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from analytics.league.nfl import WHOLE_SEASON, Player
from analytics.league.scoring import StatLines
from analytics.players.absence import LONG_GONE
from analytics.players.calibration import Floats, opening_levels, weekly_means
from analytics.players.model import PlayerModel, PositionModel
from analytics.players.outlook import Line, Outlook
from analytics.players.scaling import scoring_ratios
from analytics.players.tables import projected_points, scored_points
from analytics.players.tracking import Tracker

# Leaving a player out of a shorter list of projections says nothing about him.
_FULL_LIST = 32


def weekly_outlooks(
    model: PlayerModel,
    players: Sequence[Player],
    projections: Sequence[float],
    scoring: Mapping[str, float],
    lines: Mapping[str, Line],
) -> list[Outlook]:
    """Build players' outlooks for one week, from its projections alone, as in DFS.

    The means are calibrated, with their teams' betting `lines` where those are known. At a
    projection of 0 or less a player does not play.
    """
    points, means = np.array(projections, float), np.zeros(len(players))
    positions = np.array([player.position for player in players])
    in_doubt = np.array([player.injury == "Questionable" for player in players])
    totals = np.array([lines.get(player.team or "", (np.nan, np.nan)) for player in players])
    for position in np.unique(positions).tolist():
        fit, rows = model.of(position), (positions == position) & (points > 0)
        unit, _ = scoring_ratios(fit, scoring)
        means[rows] = unit * weekly_means(fit, points[rows] / unit, in_doubt[rows], totals[rows])
    return [
        Outlook(player.id, player.position, player.team, mean, mean, player.injury)
        for player, mean in zip(players, means.tolist(), strict=True)
    ]


def weekly_outlook(
    model: PlayerModel,
    player: Player,
    projection: float,
    scoring: Mapping[str, float],
    line: Line | None = None,
) -> Outlook:
    """Build one player's outlook as `weekly_outlooks` does, with his team's betting line."""
    lines = {player.team or "": line} if line else {}
    return weekly_outlooks(model, [player], [projection], scoring, lines)[0]


def estimate_outlooks(
    model: PlayerModel,
    players: Iterable[Player],
    scoring: Mapping[str, float],
    week: int,
    projections: Mapping[int, StatLines],
    stats: Mapping[int, StatLines],
    *,
    last_season: Iterable[StatLines] = (),
    games: int = 17,
    lines: Mapping[str, Line] | None = None,
) -> dict[str, Outlook]:
    """Every given player's outlook before `week` (1 in the preseason), by id.

    `projections` and `stats` are this season's, by week, with season projections under
    WHOLE_SEASON; any may be missing. Projections after `week` and stats from `week` on are never
    read. `last_season` is that season's weekly stats in order, which matter where projections are
    missing. `lines` are this week's `betting_lines`, which sharpen this week's projections.
    A player of whom nothing is known has level 0.
    """
    players, week = list(players), max(week, 1)
    ids = [player.id for player in players]
    listed = projections[week].teams if week in projections else {}
    teams = [None if p.released else p.team or listed.get(p.id) for p in players]
    lists = [projections.get(w) for w in range(WHOLE_SEASON, week + 1)]
    lengths = [int(np.count_nonzero(one.totals(scoring))) if one else 0 for one in lists]
    # A defence's id is its team's code, so a week that lists defences shows who was on bye.
    codes, sides = np.unique([team or "" for team in teams], return_inverse=True)
    wanted = [*ids, *codes.tolist()]
    projected = projected_points(lists, scoring, wanted)
    scored = scored_points([stats.get(w) for w in range(1, week)], scoring, wanted)
    seen = (np.isfinite(scored) | np.isfinite(projected[1:-1]))[:, len(ids) :]
    recorded = np.array([bool(lengths[w] or stats.get(w)) for w in range(1, week)], bool)
    had_game = np.where(seen.any(axis=1, keepdims=True), seen | (codes == ""), recorded[:, None])
    evidence = _Evidence(
        season=projected[0] / games,
        season_is_listed=lengths[0] >= _FULL_LIST,
        projected=projected[1:],
        week_is_listed=lengths[-1] >= max(_FULL_LIST, max(lengths[1:]) / 2),
        scored=scored,
        had_game=had_game[:, sides],
        last_season=scored_points(list(last_season), scoring, ids),
        teams=teams,
    )
    outlooks: dict[str, Outlook] = {}
    positions = [player.position for player in players]
    for position in set(positions):
        chosen = [index for index, own in enumerate(positions) if own == position]
        found = _estimate(model.of(position), players, chosen, evidence, scoring, lines or {})
        outlooks.update((outlook.id, outlook) for outlook in found)
    return {id_: outlooks[id_] for id_ in ids}


@dataclass(frozen=True)
class _Evidence:
    """League points by [week, player], NaN where there are none. This week's are projected last."""

    season: Floats
    season_is_listed: bool
    projected: Floats
    week_is_listed: bool
    scored: Floats
    had_game: NDArray[np.bool_]
    last_season: Floats
    teams: list[str | None]


def _estimate(
    fit: PositionModel,
    players: Sequence[Player],
    chosen: list[int],
    evidence: _Evidence,
    scoring: Mapping[str, float],
    lines: Mapping[str, Line],
) -> Iterable[Outlook]:
    unit, _ = scoring_ratios(fit, scoring)
    season = evidence.season[chosen] / unit
    projected, scored = evidence.projected[:, chosen] / unit, evidence.scored[:, chosen] / unit
    last_season = evidence.last_season[:, chosen] / unit
    teams = [evidence.teams[index] for index in chosen]
    has_season, has_week = season > 0, np.isfinite(projected[-1])
    if evidence.season_is_listed and has_season.any():
        # Whoever is left out of the season's projections has lost last season's role.
        last_season = last_season[:0]

    tracker = Tracker.after(fit, last_season)
    openings = opening_levels(fit, season)
    tracker.restart(has_season, openings, fit.start.variance)
    means = weekly_means(fit, projected.ravel()).reshape(projected.shape)
    missed = np.zeros(len(chosen), int)
    for mean, points, had_game in zip(means, scored, evidence.had_game, strict=False):
        tracker.read_projections(mean)
        tracker.play_week(points, mean)
        missed = np.where(np.isfinite(mean) | np.isfinite(points), 0, missed + had_game[chosen])
    tracker.read_projections(means[-1])

    ever_projected, played = np.isfinite(projected).any(axis=0), np.isfinite(scored).any(axis=0)
    playing = played & (missed < LONG_GONE)
    known = has_season | ever_projected | played | np.isfinite(last_season).any(axis=0)
    signed = np.array([bool(team) for team in teams]) | has_week | playing
    signed |= has_season & (len(scored) == 0)
    released = np.array([players[index].released for index in chosen])
    signed &= ~released
    estimates = unit * tracker.estimates() * (known & signed)[:, None]

    questionable = [players[index].injury == "Questionable" for index in chosen]
    own_lines = np.array([lines.get(team or "", (np.nan, np.nan)) for team in teams])
    this_week = unit * weekly_means(fit, projected[-1], questionable, own_lines)
    if evidence.week_is_listed and has_week.any():
        # A player who keeps playing without ever being projected is only beyond the list's end.
        this_week[~has_week & (ever_projected | ~playing)] = 0
    this_week[released] = 0
    figures = np.column_stack([estimates, this_week, np.where(has_season, unit * openings, 0)])
    for index, team, (level, doubt, now, opening), gone in zip(
        chosen, teams, figures.tolist(), missed.tolist(), strict=True
    ):
        player = players[index]
        now = None if math.isnan(now) else now
        status = player.injury
        yield Outlook(
            player.id, player.position, team, level, now, status, doubt, gone, opening or None
        )
