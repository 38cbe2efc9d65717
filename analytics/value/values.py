"""Every player's one value in a league."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from analytics.league.market import Opinions
from analytics.league.nfl import Player
from analytics.league.slots import STREAMED
from analytics.players.calibration import Floats
from analytics.players.forecast import Forecast
from analytics.players.scaling import scoring_ratios
from analytics.season.state import SeasonState
from analytics.seeds import generator_for
from analytics.value.coefficients import ValueModel, shipped_value_model
from analytics.value.later import LATER_SEASONS, Ladder, LaterSeasons, PositionPool, later_seasons
from analytics.value.replacement import Replacement, replacement_levels
from analytics.value.sources import Sources, sources_of
from analytics.value.this_season import weekly_values

# "whole" is what the league's own kind makes a player worth.
Horizon = Literal["week", "season", "dynasty", "whole"]


class Value(NamedTuple):
    """One player's, in points over a free agent that reach a starting lineup. Never below 0."""

    # What is left of this week.
    week: float = 0.0
    # What is left of this season, this week included.
    season: float = 0.0
    # Each season after this one, undiscounted, whether or not the league would let him be held.
    seasons_ahead: tuple[float, ...] = (0.0,) * LATER_SEASONS
    # This season and all of those, discounted.
    dynasty: float = 0.0
    # What later seasons add in this league, discounted: nothing in a redraft league, and in a
    # keeper league what keeping him gains.
    later: float = 0.0

    @property
    def total(self) -> float:
        """His whole value in this league."""
        return round(self.season + self.later, 2)

    def over(self, horizon: Horizon) -> float:
        """Pick the figure for a horizon."""
        return self.total if horizon == "whole" else float(getattr(self, horizon))


@dataclass(frozen=True, eq=False)
class Values:
    """Build it with `values_of`. Any thread may read it."""

    state: SeasonState
    sources: Sources
    # By position.
    replacement: Mapping[str, Replacement]
    discount: float
    _values: Mapping[str, Value]
    _forecast: Forecast
    # By player, his position's ladder and the middle of his log rank in each later season.
    _careers: Mapping[str, tuple[Ladder, Floats]]

    def of(self, player: str) -> Value:
        """Look up a player's value. One who is unknown, or cannot start here, is worth nothing."""
        return self._values.get(player, _NOTHING)

    def ranked(self, horizon: Horizon = "whole", position: str | None = None) -> list[str]:
        """List players best first. Those of equal value are in the order of their points."""
        return list(self._order(horizon, position))

    def rank(
        self, player: str, horizon: Horizon = "whole", *, at_position: bool = False
    ) -> int | None:
        """Find a player's place, from 1, overall or at his position. None if he has no value."""
        if player not in self._values:
            return None
        position = self.state.players[player].position if at_position else None
        return self._order(horizon, position).index(player) + 1

    def points_by_week(self, player: str) -> dict[int, float]:
        """Give his expected points in each of the league's weeks left, with 0 for games missed."""
        column = self._columns.get(player)
        if column is None:
            return dict.fromkeys(self.state.weeks, 0.0)
        return dict(zip(self.state.weeks, self._forecast.means[:, column].tolist(), strict=True))

    def season_draws(self, player: str, simulations: int) -> Floats:
        """Draw how his `season` may turn out. He has the same luck whoever asks."""
        mean = self.of(player).season
        if not mean:
            return np.zeros(simulations)
        rng = generator_for("season's value", player)
        points, projected = np.empty((2, len(self.state.weeks), 1, simulations), np.float32)
        self.state.forecast([player]).fill(points, projected, rng)
        bars = self.replacement[_slotted(self.state.players[player], self.replacement)]
        starts = projected > bars.draw_bars(rng, (simulations,)).clip(0).astype(np.float32)
        gains = (starts * (points - np.float32(bars.free_agent)))[:, 0]
        gains[0] *= self.state.so_far.left.get(player, 1.0)
        totals: Floats = gains.sum(axis=0, dtype=float)
        return totals + (mean - float(totals.mean()))

    def later_draws(self, player: str, simulations: int) -> Floats:
        """Draw how his `later` may turn out. He has the same luck whoever asks."""
        mean = self.of(player).later
        if not mean:
            return np.zeros(simulations)
        ladder, log_ranks = self._careers[player]
        seasons = ladder.draw(log_ranks, generator_for("career", player), simulations)
        if self.state.rules.kind != "dynasty":
            return np.asarray(self.discount * (seasons[:, 0] - seasons[:, 0].mean()) + mean)
        totals: Floats = seasons @ self.discount ** np.arange(1, LATER_SEASONS + 1)
        return totals + (mean - float(totals.mean()))

    def draws(self, player: str, simulations: int) -> Floats:
        """Draw how his whole value may turn out. Their mean is his `total`."""
        return self.season_draws(player, simulations) + self.later_draws(player, simulations)

    @cached_property
    def _columns(self) -> dict[str, int]:
        return {outlook.id: column for column, outlook in enumerate(self._forecast.outlooks)}

    @cached_property
    def _orders(self) -> dict[tuple[Horizon, str | None], list[str]]:
        return {}

    def _order(self, horizon: Horizon, position: str | None = None) -> list[str]:
        if (horizon, position) not in self._orders:
            means = self._forecast.means[: 1 if horizon == "week" else None].sum(axis=0)
            points, players = (
                dict(zip(self._columns, means.tolist(), strict=True)),
                self.state.players,
            )
            self._orders[horizon, position] = sorted(
                (p for p in self._values if position in (None, players[p].position)),
                key=lambda p: (-self.of(p).over(horizon), -points.get(p, 0), p),
            )
        return self._orders[horizon, position]


_NOTHING = Value()


def values_of(
    state: SeasonState,
    opinions: Opinions,
    *,
    keepers: int | None = None,
    keeper_costs: Mapping[str, float] | None = None,
    today: date | None = None,
    fit: ValueModel | None = None,
) -> Values:
    """Value every player of a state that has been through `with_opinions` with these opinions.

    `keepers` is how many each team keeps, where the league's own rules overrule the platform's.
    `keeper_costs` is what it would cost, in points, to keep each player who may be kept for next
    season. Without it, anyone may be kept for nothing. `today` is by default the state's day.
    """
    fit, rules = fit or shipped_value_model(), state.rules
    today = today or (state.now.date() if state.now else None)
    # A league that stopped years ago is not valued by the market of a later season.
    sources = sources_of(
        opinions, state.weeks, today and min(today, date(state.season.year + 1, 9, 1))
    )
    replacement = replacement_levels(rules, state.outlooks.values())
    market = sources.dynasty.ranks if sources.dynasty else {}
    known = {o.id for o in state.outlooks.values() if o.level > 0 or o.this_week}
    pools: dict[str, list[Player]] = defaultdict(list)
    for listed in map(state.players.get, sorted(known | market.keys())):
        if listed and (position := _slotted(listed, replacement)):
            pools[position].append(listed)

    ids = [player.id for players in pools.values() for player in players]
    forecast = state.forecast(player for player in ids if player in known)
    weeks, ahead = np.zeros((len(state.weeks), len(ids))), np.zeros((LATER_SEASONS, len(ids)))
    positions = np.array([position for position, own in pools.items() for _ in own], str)
    forecast_columns = np.flatnonzero([player in known for player in ids])
    weeks[:, forecast_columns] = weekly_values(
        forecast, positions[forecast_columns], replacement, fit, state.weeks.start
    )
    careers: dict[str, tuple[Ladder, Floats]] = {}
    for position, found in _later(state, pools, replacement, sources, fit).items():
        ahead[:, positions == position] = found.worth
        for player, log_ranks in zip(pools[position], found.log_ranks.T, strict=True):
            careers[player.id] = found.ladder, log_ranks
    weeks[:1] *= [state.so_far.left.get(player, 1.0) for player in ids]

    # Rounded before they are added, so that `total` and `dynasty` agree in a dynasty league.
    season = weeks.sum(axis=0).round(2)
    held = (fit.discount ** np.arange(1, LATER_SEASONS + 1) @ ahead).round(2)
    later = held if rules.kind == "dynasty" else np.zeros(len(ids))
    if rules.kind == "keeper" or (keepers and rules.kind == "redraft"):
        costs = [0.0 if keeper_costs is None else keeper_costs.get(p, np.inf) for p in ids]
        later = fit.discount * _keeping(
            ahead[0] - costs, rules.teams * (keepers or rules.keepers or 1)
        )
    parts = np.vstack([weeks[:1].sum(axis=0), season, season + held, later, ahead]).round(2)
    values = {
        player: Value(week, rest, tuple(seasons), dynasty, counted)
        for player, (week, rest, dynasty, counted, *seasons) in zip(
            ids, parts.T.tolist(), strict=True
        )
    }
    return Values(state, sources, replacement, fit.discount, values, forecast, careers)


def _later(
    state: SeasonState,
    players: Mapping[str, list[Player]],
    replacement: Mapping[str, Replacement],
    sources: Sources,
    fit: ValueModel,
) -> dict[str, LaterSeasons]:
    """Kickers and defences have none, since nobody holds one for next year."""
    rules, market = state.rules, sources.dynasty.ranks if sources.dynasty else {}
    pools = {
        p: PositionPool.of(
            own, state.outlooks, market, state.season.year, replacement[p].free_agent
        )
        for p, own in players.items()
        if p not in STREAMED
    }
    ladders = {p: Ladder.of(rules, replacement[p], state.weeks.start) for p in pools}
    units = {p: scoring_ratios(state.model.of(p), rules.scoring)[0] for p in pools}
    return later_seasons(pools, ladders, units, fit, sources.dynasty_trust)


def _keeping(surplus: Floats, places: int) -> Floats:
    """A keeper gains only what he has over the best who would be kept in his place."""
    passed_over = np.sort(surplus)[::-1][places : places + 1].sum()
    gains: Floats = np.maximum(surplus - max(passed_over, 0), 0)
    return gains


def _slotted(player: Player, replacement: Mapping[str, Replacement]) -> str:
    """The first of his positions that the league starts, or "" if there is none."""
    for position in player.positions:
        if position in replacement:
            return position
    return ""
