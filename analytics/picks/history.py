"""How a league's past picks turned out, restated for the draft that is being valued."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from statistics import fmean

import numpy as np

from analytics.league.draft import Draft
from analytics.league.history import League, Season
from analytics.league.nfl import Player
from analytics.league.rules import Rules
from analytics.picks.drafts import (
    SEASONS_COUNTED,
    DraftKind,
    expected_keepers,
    held_drafts,
    kind_of,
)
from analytics.picks.worth import (
    Floats,
    Measure,
    Positions,
    Stats,
    Worth,
    season_worth,
    worth_of_totals,
)
from analytics.seeds import fingerprint

# Raise it when `season_worth` changes, so that stored curves are fitted again.
_MEASURE_VERSION = 3


@dataclass(frozen=True)
class PickBoard:
    """The size of a draft, and how far into the pool of players each of its picks reaches."""

    teams: int
    size: int
    # Starting slots of all teams together.
    starters: int
    keepers: int = 0

    def depth(self, picks: Floats) -> Floats:
        """Convert pick numbers to players gone, in units of the league's starters.

        That makes leagues of any size comparable. Keepers are off the board before their picks
        come, which matters most in mid-draft: at the start few are better than the player taken.
        """
        along = np.minimum(picks / self.size, 1)
        ahead: Floats = min(2 * self.keepers, self.size) * along * (1 - along)
        return (picks + ahead) / self.starters


@dataclass(frozen=True, slots=True)
class PickOutcome:
    """How one past pick turned out."""

    season: int
    number: int
    keeper: bool
    # Where the same number would come in a league of today's size.
    place: float
    depth: float
    # In points of today's rules, over the seasons played.
    worth: float
    seasons_played: int


@dataclass(frozen=True)
class History:
    """The outcomes of a league's past picks, which a curve is fitted to."""

    measure: Measure
    kind: DraftKind
    board: PickBoard
    # By year, the season of an average starter under today's rules.
    units: Mapping[int, float]
    outcomes: tuple[PickOutcome, ...] = ()
    # Where a file's points stood in for weekly stats, the latest such season's, as in `Worth`.
    free_agent_ranks: Mapping[str, int] = field(default_factory=dict)

    @property
    def unit(self) -> float | None:
        """The season of an average starter, in points, or None without stats."""
        return fmean(self.units.values()) if self.units else None

    @property
    def seasons_counted(self) -> int:
        """How many seasons of a player's career a pick is credited with."""
        return _seasons_counted(self.measure, self.kind)

    @property
    def used(self) -> list[PickOutcome]:
        """The outcomes without keepers, who are chosen for beating their pick."""
        return [outcome for outcome in self.outcomes if not outcome.keeper]

    @property
    def years(self) -> list[int]:
        """The years of the drafts that have outcomes."""
        return sorted({outcome.season for outcome in self.used})


def stats_years(league: League) -> list[int]:
    """List the seasons whose stats a history reads. A new league reads last year's."""
    return list(_finished(league)) or [league.current.year - 1]


def history_key(league: League, draft: Draft, measure: Measure) -> str:
    """Make a quick key that changes whenever `pick_history` might, stats aside."""
    kind = kind_of(league, draft)
    finished = _finished(league)
    return fingerprint(
        _MEASURE_VERSION,
        measure,
        kind,
        _board(draft, league.current.rules, measure, expected_keepers(league, draft)),
        _what_counts(league.current.rules),
        [(year, _what_counts(rules)) for year, rules in finished.items()],
        [held for held in held_drafts(league, kind) if held.season in finished],
        *((season.year, season.pick_points) for season in league.seasons if season.pick_points),
    )


def pick_history(
    league: League, draft: Draft, measure: Measure, stats: Stats, players: Mapping[str, Player]
) -> History:
    """Score every pick made in the league's finished drafts of the same kind as `draft`.

    A season is judged by the rules that it was drafted for, then rescaled to today's.
    """
    kind, today, finished = kind_of(league, draft), league.current.rules, _finished(league)
    league = replace(league, seasons=tuple(map(_by_pick, league.seasons)))
    positions = _positions(league, players)
    given = {
        season.year: {_stand_in(season, n): points for n, points in season.pick_points.items()}
        for season in league.seasons
    }

    def worth_under(rules: Rules, year: int) -> Worth | None:
        if totals := given.get(year):
            return worth_of_totals(measure, rules, totals, positions)
        worth = season_worth(measure, rules, year, stats, positions)
        if worth and measure == "points" and list(finished) == [year]:
            return _scaled_by_picks(worth, rules, held_drafts(league, kind), year)
        return worth

    @cache
    def judged(year: int) -> tuple[Worth, float] | None:
        """That season's worth, and the factor that brings it to today's rules."""
        rules = finished.get(year, today)
        then = now = worth_under(rules, year)
        if _what_counts(rules) != _what_counts(today):
            now = worth_under(today, year) or then
        return (then, now.unit / then.unit) if then and now else None

    board = _board(draft, today, measure, expected_keepers(league, draft))
    outcomes = []
    for held in held_drafts(league, kind):
        played = []
        for year in range(held.season, held.season + _seasons_counted(measure, kind)):
            if held.style == "auction" or year not in finished or not (season := judged(year)):
                break
            played.append(season)
        if not played:
            continue
        then = _board(held, finished[held.season], measure, sum(p.keeper for p in held.picks))
        depths = then.depth(np.array([pick.number for pick in held.picks], float)).tolist()
        for pick, depth in zip(held.picks, depths, strict=True):
            if pick.player:
                worth = sum(each.players.get(pick.player, 0) * factor for each, factor in played)
                place = pick.number * board.starters / then.starters
                outcomes.append(
                    PickOutcome(
                        held.season, pick.number, pick.keeper, place, depth, worth, len(played)
                    )
                )

    units = {y: found[0].unit * found[1] for y in stats_years(league) if (found := judged(y))}
    ranks = [found[0].free_agent_ranks for y in finished if given[y] and (found := judged(y))]
    return History(measure, kind, board, units, tuple(outcomes), ranks[-1] if ranks else {})


def _scaled_by_picks(worth: Worth, rules: Rules, drafts: Iterable[Draft], year: int) -> Worth:
    """Scale a season by its drafted players alone.

    A lone season leans on the prior, whose scale must be one that a file of picks gives too.
    """
    drafted = (p.player for held in drafts if held.season == year for p in held.picks if p.player)
    totals = {player: worth.players.get(player, 0.0) for player in drafted}
    fills_lineups = len(totals) >= rules.teams * len(rules.slots)
    return (fills_lineups and worth_of_totals("points", rules, totals, {})) or worth


def _by_pick(season: Season) -> Season:
    """Name each pick's player by the pick, where a file gave the picks' points."""
    if not season.pick_points:
        return season
    draft = season.drafts[0]
    picks = (
        replace(pick, player=_stand_in(season, pick.number))
        for pick in draft.picks
        if pick.number in season.pick_points or (pick.keeper and pick.name)
    )
    return replace(season, drafts=(replace(draft, picks=tuple(picks)),))


def _stand_in(season: Season, number: int) -> str:
    return f"{season.year} pick {number}"


def _seasons_counted(measure: Measure, kind: DraftKind) -> int:
    return SEASONS_COUNTED[kind] if measure == "value" else 1


def _board(draft: Draft, rules: Rules, measure: Measure, keepers: int) -> PickBoard:
    # The model of raw points goes by the bare pick number.
    kept = keepers if measure == "value" else 0
    return PickBoard(draft.teams, draft.size, draft.teams * len(rules.slots), kept)


def _finished(league: League) -> dict[int, Rules]:
    over = (s for s in league.seasons if s.status == "complete" or s is not league.current)
    return {season.year: season.rules for season in over}


def _what_counts(rules: Rules) -> tuple[object, ...]:
    """List the rules that bear on a player's worth."""
    scoring = sorted((stat, points) for stat, points in rules.scoring.items() if points)
    return rules.teams, sorted(rules.slots), rules.bench, rules.best_ball, rules.weeks, scoring


def _positions(league: League, players: Mapping[str, Player]) -> Positions:
    """Today's list, plus what the drafts say of players who have since left it or moved."""
    positions = {player.id: player.positions for player in players.values()}
    for pick in (p for season in league.seasons for draft in season.drafts for p in draft.picks):
        if pick.player and pick.position:
            known = positions.get(pick.player, ())
            positions[pick.player] = tuple(dict.fromkeys((*known, pick.position)))
    return positions
