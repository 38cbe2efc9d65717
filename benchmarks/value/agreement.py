"""Whether our best players in each recorded dynasty league are the market's too."""

from collections.abc import Iterable
from pathlib import Path

from benchmarks.figures import Figure, at_most
from benchmarks.value.data import OFFENCE
from bot.snapshot.values import league_values
from bot.snapshot.view import take_snapshot
from testbed.leagues import recorded_leagues

_BEST, _GOOD = 50, 150


def run(data: Path, season: int | None) -> Iterable[Figure]:
    with recorded_leagues(data, "dynasty") as leagues:
        for league in leagues:
            values = league_values(take_snapshot(league.app, league.entry))
            if values.sources.dynasty is None or season not in (None, values.state.season.year):
                continue
            players, ranks = values.state.players, values.sources.dynasty.ranks
            # The market ranks no defenders.
            ours = [player for player in values.ranked() if players[player].position in OFFENCE]
            theirs = sorted(ranks.keys() & players.keys(), key=lambda p: (ranks[p], p))
            for name, best, others in (("our", ours, theirs), ("the market's", theirs, ours)):
                strangers = set(best[:_BEST]).difference(others[:_GOOD])
                where = f"{league.name}: in {name} best {_BEST} and outside the other's {_GOOD}"
                yield at_most(where, len(strangers), 0)
