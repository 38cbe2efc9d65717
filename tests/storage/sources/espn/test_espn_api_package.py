"""The replies that we built ourselves, read by a client that has met the live service.

Its pins would hold back ours, so it is no dependency: `uv run --with espn-api pytest -k espn_api`.
"""

import pytest

from bot.commands.context import Context
from testbed.asking import ANN, ask
from testbed.generated_espn import ADDRESS, ESPN_LEAGUE_ID, add_trade, espn_id

football = pytest.importorskip("espn_api.football", reason="needs the espn-api package")


def test_the_package_reads_what_we_read(app, server, service, monkeypatch):
    root = f"{server.url}/apis/v3/games/"
    for name in ("FANTASY_BASE_ENDPOINT", "NEWS_BASE_ENDPOINT"):
        monkeypatch.setattr(f"espn_api.requests.espn_requests.{name}", root)
    add_trade(service.seasons[2026], 9)
    ask(app, "admin connect", league=ADDRESS)
    ours, theirs = Context(app, ANN).league.current, football.League(int(ESPN_LEAGUE_ID), 2026)

    for team, other in zip(ours.teams, theirs.teams, strict=True):
        assert (team.id, team.name, team.wins) == (other.team_id, other.team_name, other.wins)
        assert [*map(espn_id, team.players)] == [player.playerId for player in other.roster]
        starting = {player.playerId for player in other.roster if player.lineupSlot != "BE"}
        assert {espn_id(player) for player in team.starters if player} == starting
    assert [(p.name, p.team, p.keeper) for p in ours.drafts[0].picks] == [
        (p.playerName, p.team.team_id, p.keeper_status) for p in theirs.draft
    ]
    for (home, _), box in zip(ours.games(3), theirs.box_scores(3), strict=True):
        assert (home.team, home.points) == (box.home_team.team_id, box.home_score)
        points = {espn_id(player): value for player, value in home.player_points.items()}
        assert points == {player.playerId: player.points for player in box.home_lineup}
    moves = theirs.transactions(9, {"WAIVER", "TRADE_ACCEPT"}, True, fill_from="roster")
    arrivals = {(i.playerId, i.to_team_id) for move in moves for i in move.items if i.to_team_id}
    assert len(arrivals) == 5
    assert arrivals == {
        (espn_id(p), team) for m in ours.transactions if m.week == 9 for p, team in m.adds.items()
    }
