import json
import tracemalloc

import pytest

from storage.sources.sleeper import nfl
from storage.sources.sleeper.api import Sleeper

UNUSED = {f"unused_{number}": f"some words {number}" for number in range(50)}


class Answering:
    def __init__(self, reply):
        self.body = json.dumps(reply).encode()

    async def get(self, service, url, parse, attempts):
        return parse(self.body)


async def test_the_list_of_players_is_read_in_little_more_than_its_own_size():
    record = UNUSED | {"first_name": "Sam", "last_name": "Reed", "position": "WR", "team": None}
    service = Answering({str(number): record | {"espn_id": number} for number in range(2000)})
    await nfl.fetch_players(Sleeper(Answering({"1": record})), 2026)
    tracemalloc.start()
    try:
        players = await nfl.fetch_players(Sleeper(service), 2026)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert (len(players), players["7"].name, players["7"].espn_id) == (2000, "Sam Reed", 7)
    assert peak < 2 * len(service.body)


async def test_projections_keep_their_teams_and_drop_their_stubs():
    rows = [
        UNUSED | {"player_id": "1", "team": "OAK", "stats": {"rec": 4.5}, "player": UNUSED},
        UNUSED | {"player_id": "2", "team": None, "stats": {"adp_dd_ppr": 1000}},
    ]
    lines = await nfl.fetch_projections(Sleeper(Answering(rows)), 2026, 3)
    assert (lines.players, lines.column("rec"), lines.teams) == (("1",), {"1": 4.5}, {"1": "LV"})


@pytest.mark.parametrize("reply", [[1], {"1": 3}, {"1": {"last_name": []}}, "words"])
async def test_a_reply_of_another_shape_is_one_to_ask_again(reply):
    with pytest.raises(ValueError, match="validation error"):
        await nfl.fetch_players(Sleeper(Answering(reply)), 2026)
