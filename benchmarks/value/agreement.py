"""Whether our best players in each recorded dynasty league are the market's too."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from analytics.league.market import Opinions
from analytics.players.model import shipped_model
from analytics.season.state import build_state
from analytics.value.values import Values, values_of
from benchmarks.figures import Figure, at_most
from benchmarks.value.data import OFFENCE, market_file, rank_list
from bot.snapshot.season import read_nfl
from testbed.leagues import RecordedLeague, recorded_leagues

_BEST, _GOOD = 50, 150
# Sleeper's ADP for a player who has none.
_NO_ADP = 999


def run(data: Path, season: int | None) -> Iterable[Figure]:
    with recorded_leagues(data, "dynasty") as leagues:
        for league in leagues:
            values = league_values(data, league)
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


def league_values(data: Path, league: RecordedLeague) -> Values:
    """Value a league's current season, by the last market's list recorded before its next week."""
    season = league.league.current
    nfl = read_nfl(league.nfl, season)
    state = build_state(season, nfl, shipped_model())
    superflex = "SUPER_FLEX" in season.rules.slots
    rows = market_file(data, "dynasty_values")
    rows = rows[(rows["season"] == season.year) & (rows["week"] <= state.weeks.start)]
    rows = rows[rows["week"] == rows["week"].max()]
    market = rank_list(rows, "value_2qb" if superflex else "value_1qb", "sleeper_id")
    opinions = Opinions(market)
    if market and (lines := league.nfl.projections(season.year)):
        adp = lines.column("adp_dynasty_2qb" if superflex else "adp_dynasty_ppr")
        ranks = {player: pick for player, pick in adp.items() if pick < _NO_ADP}
        opinions = Opinions(market, dynasty_adp=replace(market, ranks=ranks))
    return values_of(state, opinions)
