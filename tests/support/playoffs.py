"""The generated league's last season, set back into its playoffs."""

from testbed.asking import ask
from testbed.generated import LEAGUE


def connect_at_the_semifinals(app, service):
    """Connect that season before its semifinals, and return the teams that play in them."""
    past = service.replies[LEAGUE]["previous_league_id"]
    path = f"v1/league/{past}"
    service.replies[path]["status"] = "post_season"
    service.replies[path]["settings"] |= {"last_scored_leg": 15, "leg": 16}
    *bracket, _ = service.replies[f"{path}/winners_bracket"]
    semifinals = [game | {"w": None} for game in bracket[2:]]
    service.replies[f"{path}/winners_bracket"] = [*bracket[:2], *semifinals]
    for side in service.replies[f"{path}/matchups/16"]:
        side |= {"points": 0, "players_points": {}}
    ask(app, "admin connect", league=past)
    return {game[side] for game in semifinals for side in ("t1", "t2")}
