"""Loading the compiled loops ahead of the first question."""

from dataclasses import replace

from analytics.league.history import Season, Team
from analytics.league.nfl import Player
from analytics.league.rules import Playoffs, Rules
from analytics.league.scoring import StatLines
from analytics.players.model import shipped_model
from analytics.season.odds import season_odds
from analytics.season.state import NflKnowledge, build_state


def compile_kernels() -> None:
    """Load the simulator's compiled loops, by playing a league of two."""
    players = {name: Player(name, name, ("QB",), name) for name in "ab"}
    rules = Rules(2, ("QB",), 0, {"pass_td": 4}, Playoffs(2, 3, (1,)))
    teams = tuple(Team(number, name, players=(name,)) for number, name in enumerate(players))
    projections = {1: StatLines.of({name: {"pass_td": 2} for name in players})}
    season = Season("", 2025, "", "in_season", rules, teams=teams)
    nfl = NflKnowledge(players, (), projections, {})
    for each in (rules, replace(rules, playoffs=Playoffs(0, 2, ()), guillotine=True)):
        season_odds(build_state(replace(season, rules=each), nfl, shipped_model()), 16)
