from analytics.league.nfl import WHOLE_SEASON, Player
from analytics.league.rules import Playoffs, Rules
from analytics.league.scoring import StatLines
from analytics.season.state import NflKnowledge
from analytics.trades.rewind import rewind_nfl


def test_on_a_seasons_eve_a_position_without_projections_still_plays():
    listed = {"passer": "QB", "retired": "QB", "tackler": "LB", "unknown": "LB"}
    players = {id_: Player(id_, id_, (position,), "KC") for id_, position in listed.items()}
    projections = {WHOLE_SEASON: StatLines.of({"passer": {"pass_td": 30}}, {"passer": "DET"})}
    last_season = [StatLines.of({"retired": {"pass_td": 1}, "tackler": {"idp_tkl": 9}})]
    rules = Rules(2, ("QB", "LB"), 0, {}, Playoffs(0, 2, ()))
    then = rewind_nfl(NflKnowledge(players, (), projections, {}, last_season), rules, unseen=[1])
    teams = {id_: player.team for id_, player in then.players.items()}
    assert teams == {"passer": "DET", "retired": None, "tackler": "DET", "unknown": None}
