"""A finished season's story: its best pick, pickup and trade, and the swings of its race."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from statistics import median

import numpy as np

from analytics.history.games import playoff_teams
from analytics.league.draft import Pick
from analytics.league.history import League, Season, Team, Transaction
from analytics.league.nfl import Player
from analytics.season.standings import Standings
from analytics.seeds import generator_for
from analytics.trades.completed import completed_trades
from analytics.trades.faab import starts_in
from analytics.trades.hindsight import TradeResults
from analytics.trades.past import main_draft
from analytics.trades.rewind import rewind

_FEWEST_STARTS = 5
# An auction whose dearest player cost less was entered without its real prices.
_DEAREST_AT_LEAST = 10
_SIMULATIONS = 2_000

# By team, then by the week before which they stood so.
OddsByWeek = Mapping[int, Mapping[int, float]]


@dataclass(frozen=True)
class Find:
    """A player whom a team drafted or picked up, and what he scored as its starter."""

    team: Team
    player: Player
    points: float
    starts: int
    # How he came.
    pick: Pick | None = None
    move: Transaction | None = None


@dataclass(frozen=True)
class WonTrade:
    """A trade, and the team that got most out of it."""

    team: Team
    move: Transaction
    # Starters' points over a free agent's that season, less those of the players it gave.
    gain: float


@dataclass(frozen=True)
class Swing:
    """The moment at which a team's playoff odds were furthest from how it ended."""

    team: Team
    week: int
    chance: float
    made_it: bool


def has_lineups(season: Season) -> bool:
    """Tell whether lineups are known for most of a season, as judging its moves takes."""
    known = {entry.week for entry in season.team_weeks if entry.player_points}
    return 2 * len(known) > len(season.rules.weeks)


class SeasonMoves:
    """Judges a season's picks, pickups and trades by the points that they put in lineups."""

    def __init__(self, league: League, season: Season, players: Mapping[str, Player]) -> None:
        self._league = League(league.platform, (season,))
        self._season, self._players = season, players
        self._teams = {team.id: team for team in season.teams}
        self._starts = {key: by for key, by in starts_in(season).items() if key[1] in players}
        self._free_agents = self._usual_pickups()

    def best_pick(self) -> Find | None:
        """Find the pick that most outdid its number or price. Keepers do not count."""
        draft = main_draft(self._season)
        picks = [
            (pick, pick.team, pick.player)
            for pick in (draft.picks if draft else ())
            if pick.team in self._teams and pick.player and not pick.keeper
            if pick.player in self._players
        ]
        if draft is None or len(picks) < 3:
            return None
        worths = np.array([self._worth(team, player) for _, team, player in picks])
        costs = np.log([pick.number for pick, *_ in picks])
        if draft.style == "auction":
            costs = np.array([pick.price or 0.0 for pick, *_ in picks])
            if costs.max() < _DEAREST_AT_LEAST:
                return None
        slope = np.cov(costs, worths)[0, 1] / max(costs.var(ddof=1), 1e-9)
        expected = np.maximum(worths.mean() + slope * (costs - costs.mean()), 0)
        # By ratio, or the year's best first-rounder would always win.
        pick, team, player = picks[int(np.argmax(worths / (expected + worths.std() + 1)))]
        return self._find(team, player, pick=pick)

    def best_pickup(self) -> Find | None:
        """Find the free agent who did most for the team that added him."""
        added: dict[tuple[int, str], Transaction] = {}
        for move in sorted(self._season.transactions, key=lambda move: move.time):
            for player, team in move.adds.items():
                added.setdefault((team, player), move)
        pickups = [
            (self._worth(team, player, move.week), team, player)
            for (team, player), move in added.items()
            if move.kind in ("waiver", "free_agent") and (team, player) in self._starts
        ]
        if not pickups:
            return None
        _, team, player = max(pickups)
        return self._find(team, player, move=added[team, player])

    def best_trade(self) -> WonTrade | None:
        """Find the trade from which one team gained most that season."""
        results, won = TradeResults(self._league, self._players), []
        for trade in completed_trades(self._league):
            gains, since = defaultdict[int | None, float](float), trade.move.week
            for player, giver, getter, _ in results.movements(trade):
                if player in self._players:
                    gains[getter] += self._worth(getter, player, since)
                    # He is missed wherever he goes next.
                    others = (team for team in self._teams if team != giver)
                    gains[giver] -= sum(self._worth(team, player, since) for team in others)
            won += [
                WonTrade(team, trade.move, gains[id_])
                for id_, team in self._teams.items()
                # A side that got no player has only been rid of a bad one.
                if gains[id_] >= 1 and id_ in trade.move.adds.values()
            ]
        return max(won, key=lambda each: each.gain, default=None)

    def _scores(self, team: int, player: str, since: int) -> list[float]:
        return [pts for week, pts in self._starts.get((team, player), {}).items() if week >= since]

    def _worth(self, team: int, player: str, since: int = 0) -> float:
        free = self._free_agents.get(self._players[player].position, 0.0)
        return sum(points - free for points in self._scores(team, player, since))

    def _find(
        self, team: int, player: str, pick: Pick | None = None, move: Transaction | None = None
    ) -> Find | None:
        since = move.week if move else 0
        if self._worth(team, player, since) <= 0:
            return None
        scores = self._scores(team, player, since)
        return Find(self._teams[team], self._players[player], sum(scores), len(scores), pick, move)

    def _usual_pickups(self) -> dict[str, float]:
        """Find the median start, by position, of players whom nobody held in the first week."""
        first = (e for e in self._season.team_weeks if e.week == self._season.rules.first_week)
        held = {player for entry in first for player in entry.player_points}
        everyone, pickups = defaultdict[str, list[float]](list), defaultdict[str, list[float]](list)
        for (_, player), by_week in self._starts.items():
            position = self._players[player].position
            everyone[position] += by_week.values()
            if player not in held:
                pickups[position] += by_week.values()
        return {
            position: median(
                pickups[position] if len(pickups[position]) >= _FEWEST_STARTS else all_
            )
            for position, all_ in everyone.items()
        }


def coin_flip_odds(season: Season) -> OddsByWeek:
    """Work out the playoff odds before each regular week, had every game left been a toss-up."""
    weeks = [week for week in season.rules.regular_weeks if season.games(week)]
    played = np.array([e.points for e in season.team_weeks if e.week in weeks and e.points])
    odds: dict[int, dict[int, float]] = {team.id: {} for team in season.teams}
    rng = generator_for("wrapped", season.id)
    for week in weeks if len(played) else ():
        standings = Standings.of(rewind(season, week))
        shape = len(season.teams), len(standings.weeks), _SIMULATIONS
        seeds = standings.settle(rng.choice(played.astype(np.float32), shape)).seed[0]
        for team, made in zip(season.teams, seeds < standings.places, strict=True):
            odds[team.id][week] = float(made.mean())
    return odds


def swings(season: Season, odds: OddsByWeek) -> list[Swing]:
    """Find the greatest comeback and the greatest collapse, the more unlikely first."""
    made, found = playoff_teams(season), []
    moments = [
        Swing(team, week, chance, team.id in made)
        for team in season.teams
        for week, chance in odds.get(team.id, {}).items()
    ]

    def surprise(swing: Swing) -> float:
        return abs(swing.made_it - swing.chance)

    for made_it in (True, False) if made else ():
        alike = [each for each in moments if each.made_it == made_it and surprise(each) > 0.6]
        found += sorted(alike, key=surprise)[-1:]
    return sorted(found, key=surprise, reverse=True)
