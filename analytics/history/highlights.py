"""The few things about a finished week that are worth arguing over.

Each candidate has a weight: 1 for what is just worth a line, and 2 for what is rare.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import inf, sqrt
from statistics import fmean
from typing import Literal

from analytics.history.games import past_games
from analytics.history.records import Mark, record_book
from analytics.league.history import Season, Team, TeamWeek
from analytics.league.nfl import Player
from analytics.league.slots import can_fill, fill_slots
from analytics.season.recap import Result, Score, game_weeks, luck, outscored
from analytics.season.table import last_streak, outcomes_by_week

HighlightKind = Literal[
    "record", "upset", "lineup", "bench", "blowout", "close", "low score", "lucky", "unlucky",
    "winning streak", "losing streak", "streak ended", "drought ended",
]  # fmt: skip

_MOST = 4
_MOST_OF_A_GAME = 2
# With fewer games behind them, records fall every week.
_GAMES_FOR_RECORDS = 60
_SHORTEST_STREAK = 4
_UPSET = 0.35
# Nobody is blamed for benching a player who had averaged less than this share of the starter.
_FAIR_CALL = 0.8
# Kinds that would say much the same of one game.
_ALIKE = {
    "bench": "lineup",
    "closest game": "close",
    "best in a loss": "unlucky",
}


@dataclass(frozen=True)
class Highlight:
    """Something remarkable that a team did in a week."""

    kind: HighlightKind
    weight: float
    team: Team
    rival: Team
    # Points, a margin, a chance, or a number of games or teams, as the kind has it.
    figure: float
    # For "lineup": the player who sat and the one who started, with their points.
    players: tuple[tuple[Player, float], ...] = ()
    # For "record": the new one and the old.
    marks: tuple[Mark, ...] = ()


def highlights(
    seasons: Sequence[Season],
    week: int,
    results: Sequence[Result],
    players: Mapping[str, Player],
    win_chances: Mapping[int, float],
) -> list[Highlight]:
    """Choose what is most remarkable in a week's `results`, in the last of a league's `seasons`.

    `win_chances` are those forecast before the week, by team, if any were.
    """
    season = seasons[-1]
    decided = [result for result in results if result.has_winner and result.margin >= 0]
    usual = fmean(side.total for result in results for side in result.sides)
    if not decided or usual <= 0:
        return []
    found = [
        *_records(seasons, week),
        *_of_scores(results, decided, usual),
        *_streaks(season, week, decided),
    ]
    for result in decided:
        winner, loser = result.sides
        if (chance := win_chances.get(winner.team.id, 1)) < _UPSET:
            weight = 1.2 + 6 * (_UPSET - chance)
            found.append(Highlight("upset", weight, winner.team, loser.team, chance))
        if not season.rules.best_ball and len(game_weeks(season, week)) == 1:
            found += _of_lineup(season, result, players, usual)
    return _choose(found)


def _choose(found: list[Highlight]) -> list[Highlight]:
    """Take the weightiest, with no subject twice and no game hogging the recap."""
    chosen: dict[str, Highlight] = {}
    for each in sorted(found, key=lambda each: (-each.weight, each.team.id)):
        kind = each.marks[0].kind if each.marks else each.kind
        of_game = sum(each.team.id in (c.team.id, c.rival.id) for c in chosen.values())
        if each.weight >= 1 and of_game < _MOST_OF_A_GAME:
            chosen.setdefault(_ALIKE.get(kind, kind), each)
    # The lineup's story gives the margin too.
    if "close" in chosen and "lineup" in chosen and chosen["close"].rival == chosen["lineup"].team:
        del chosen["close"]
    return list(chosen.values())[:_MOST]


def _records(seasons: Sequence[Season], week: int) -> Iterator[Highlight]:
    """Yield the league's records that fell in that week of its latest season."""
    games, now = past_games(seasons), (seasons[-1].year, week)
    earlier = [game for game in games if (game.season.year, game.week) < now]
    if len(earlier) < _GAMES_FOR_RECORDS:
        return
    old = record_book((), earlier)
    for kind, mark in record_book((), [g for g in games if (g.season.year, g.week) == now]).items():
        if kind in old and mark.beats(old[kind]) and mark.rival:
            yield Highlight(
                "record", 9, mark.team, mark.rival, mark.figure, marks=(mark, old[kind])
            )


def _of_scores(
    results: Sequence[Result], decided: Sequence[Result], usual: float
) -> Iterator[Highlight]:
    """Weigh margins, low scores and luck against the week's `usual` score."""
    rivals = {a.team.id: b.team for r in results for a, b in (r.sides, r.sides[::-1])}
    for result in decided:
        winner, loser = (side.team for side in result.sides)
        margin, low = result.margin, result.sides[1].total
        yield Highlight("blowout", sqrt(margin / (0.4 * usual)), winner, loser, margin)
        yield Highlight("close", 2 - margin / (0.04 * usual), winner, loser, margin)
        yield Highlight("low score", sqrt(max(usual - low, 0) / (0.35 * usual)), loser, winner, low)
    others = 2 * len(results) - 1
    kinds: tuple[HighlightKind, ...] = ("lucky", "unlucky")
    for kind, score in zip(kinds, luck(list(results)), strict=True):
        if score:
            beaten = outscored(list(results), score)
            weight = 0.5 + 3.5 * abs(beaten / others - 0.5)
            yield Highlight(kind, weight, score.team, rivals[score.team.id], beaten)


def _streaks(season: Season, week: int, decided: Sequence[Result]) -> Iterator[Highlight]:
    if week not in season.rules.regular_weeks:
        return
    outcomes = outcomes_by_week(season)
    kinds: dict[tuple[str, str], HighlightKind] = {
        ("W", "W"): "winning streak",
        ("L", "L"): "losing streak",
        ("W", "L"): "streak ended",
        ("L", "W"): "drought ended",
    }
    for own, other in (sides for r in decided for sides in (r.sides, r.sides[::-1])):
        by_week = outcomes[own.team.id]
        before = last_streak([outcome for w, outcome in by_week.items() if w < week])
        if before and (kind := kinds.get((before.outcome, by_week.get(week, "")))):
            goes_on = before.outcome == by_week[week]
            length = before.length + goes_on
            # A streak's end is news once, while the streak would be told every week.
            weight = 1 + (length - _SHORTEST_STREAK) * (0.05 if goes_on else 0.25)
            yield Highlight(kind, weight, own.team, other.team, length)


def _of_lineup(
    season: Season, result: Result, players: Mapping[str, Player], usual: float
) -> Iterator[Highlight]:
    """Find what the loser left on the bench, and the one swap that would have won the game."""
    winner, loser = result.sides
    points, starters = loser.entry.player_points, loser.entry.starters
    available = _available(loser, players)
    slots = season.rules.slots
    if len(starters) != len(slots) or not available:
        return
    averages = _averages(season, loser.entry)
    swaps = [
        (points[sat.id] - points.get(started, 0.0), sat.id, started)
        for sat in available
        if sat.id not in starters
        for slot, started in zip(slots, starters, strict=True)
        if started and started in players and can_fill(slot, sat.positions)
        if averages.get(sat.id, inf) >= _FAIR_CALL * averages.get(started, 0)
    ]
    gain, sat_id, started_id = max(swaps, default=(0.0, "", ""))
    if round(gain, 2) > result.margin:
        pair = tuple((players[id_], points.get(id_, 0.0)) for id_ in (sat_id, started_id))
        weight = 0.7 + sqrt(gain / (0.25 * usual))
        yield Highlight("lineup", weight, loser.team, winner.team, result.margin, pair)
    best = fill_slots(slots, ((player.id, player.positions) for player in available))
    # Only the starters whom the best lineup could have weighed.
    started = sum(points[player.id] for player in available if player.id in starters)
    left = sum(points[id_] for id_ in best if id_) - started
    if all(id_ is None or id_ in players for id_ in starters):
        yield Highlight("bench", sqrt(max(left, 0) / (0.35 * usual)), loser.team, winner.team, left)


def _averages(season: Season, entry: TeamWeek) -> dict[str, float]:
    """Find what a team's players had averaged before a week, in the weeks that they scored."""
    earlier = [each.player_points for each in season.team_weeks if each.week < entry.week]
    scored = {id_: [week[id_] for week in earlier if week.get(id_)] for id_ in entry.player_points}
    return {id_: fmean(points) for id_, points in scored.items() if points}


def _available(score: Score, players: Mapping[str, Player]) -> list[Player]:
    """List whom a team could have started, the top scorer first. Not today's taxi squad."""
    points, away = score.entry.player_points, set(score.team.taxi) - set(score.entry.starters)
    ranked = sorted(points.keys() - away, key=lambda id_: (-points[id_], id_))
    return [players[id_] for id_ in ranked if id_ in players]
